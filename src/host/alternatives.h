/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The libcudnn group, read from the file that dpkg's and Red Hat's programs keep alike. */
#pragma once

#include <glib.h>

#define ALTERNATIVES_GROUP "libcudnn"
#define ALTERNATIVES_LINKS "/etc/alternatives"

/* In each list the master comes first, and its followers in one order. */
typedef struct {
    char *file;
    gboolean is_manual;
    GPtrArray *names, *links;
    GPtrArray *choices; /* of lists of targets, with "" for none. Empty if the file is damaged */
} Group;

/* NULL if there is no such group. */
Group *group_read(const char *root);

void group_free(Group *group);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Group, group_free)
