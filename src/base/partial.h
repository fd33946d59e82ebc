/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A staged file that outlasts the process as PATH.part, so that a later run can finish it. */
#pragma once

#include "base/file.h"

typedef struct {
    File *file; /* writing goes on at its end, and file_commit gives it its path */
    int lock;   /* held until after that rename */
} Partial;

/* Waits while another process has it. */
Partial *partial_open(const char *path, GError **error);

/* Leaves PATH.part behind only if there is something in it. */
void partial_free(Partial *partial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Partial, partial_free)
