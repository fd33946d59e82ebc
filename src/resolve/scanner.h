/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the parts of the scanner share. Each part reads lines as lines.h gives them. */
#pragma once

#include "resolve/lines.h"
#include "resolve/scan.h"

struct Scanner {
    Scan scan;
    Lines *lines;
    guint64 line;

    /* The cuDNN packages of the last install command, and its program. */
    Request asked[SCAN_MAX_SYMPTOMS];
    guint asked_count;
    const char *asked_of;
    gboolean command_goes_on; /* its last line ended with a backslash */
    gboolean has_output;      /* some line is neither a command nor a list of packages */

    gboolean cuda_is_disputed, platform_is_disputed, distribution_is_disputed;
};

/* Notes a symptom of the current line, or merges it with an earlier one of the same problem. */
void scanner_add(Scanner *scanner, Symptom symptom);

/* Whether the line has any of the words. This spares most lines of a log the patterns. */
gboolean scan_mentions(const char *line, const char *const *words);

/* These two return whether the line was theirs. */
gboolean scan_runtime(Scanner *scanner, const char *line);
gboolean scan_installer(Scanner *scanner, const char *line);
void scan_command(Scanner *scanner, const char *line);
void scan_clues(Scanner *scanner, const char *line);

gboolean scan_is_command(const char *line);
