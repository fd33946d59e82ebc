/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The way from a tarball to files in a folder, which build and source share. */
#pragma once

#include "plan/plan.h"
#include "write/writer.h"

/* -o, --templates and --dry-run. */
extern const GOptionEntry packaging_options[];

typedef struct {
    PlanOptions plan;
    WriteOptions write;
    ReleaseRequest request;
    const char *folder;
    gboolean is_dry_run;
    GPtrArray *warnings;
    /* Set by packaging_run. */
    Release *release;
    GPtrArray *plans;
    Writer *writer;
} Packaging;

/* Reads these options and the recipe's. Whether or not that works, packaging must be cleared. */
gboolean packaging_init(Packaging *packaging, GError **error);
/* Checks all that can be checked before the tarball is read, and then opens it. */
File *packaging_open(Packaging *packaging, const char *path, GError **error);
gboolean packaging_run(Packaging *packaging, File *tarball, GError **error);

char *packaging_path(const Packaging *packaging, const Draft *draft);
/* Prints what was made. The commands, a list of strings, say what to do with it. */
void packaging_report(const Packaging *packaging, const char *heading, const GPtrArray *commands);

void packaging_clear(Packaging *packaging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Packaging, packaging_clear)
