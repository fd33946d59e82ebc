/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The files of data/, debian-templates/ and specs/, as built into the program. */
#pragma once

#include <glib.h>

/* The text at a path such as "/data/catalogue.tsv", or NULL. It is never freed. */
const char *resource_text(const char *path);
/* The names in a folder such as "/specs". */
GStrv resource_list(const char *folder);
/* The rows of a tab-separated table, each a GStrv, without comment lines. */
GPtrArray *resource_table(const char *path, guint columns);
