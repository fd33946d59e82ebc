/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turns plans into files: all of them whole, or none. */
#pragma once

#include "write/draft.h"

typedef struct {
    const WriteOptions *options;
    Spool *spool;
    GPtrArray *drafts;   /* of Draft, in the order of the plans */
    GPtrArray *payloads; /* each once, however many drafts share it */
} Writer;

/* Renders every template, and so finds their mistakes, but compresses nothing. Borrows both. */
Writer *writer_new(const GPtrArray *plans, const WriteOptions *options, GError **error);
/* Whether the files may go into the folder, and will fit as far as is known. Comes before the run.
 */
gboolean writer_check(const Writer *writer, const char *folder, GError **error);
gboolean writer_run(Writer *writer, const char *folder, GError **error);

void writer_free(Writer *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Writer, writer_free)
