/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plan/target.h"

#include "base/error.h"
#include "base/list.h"
#include "base/resource.h"
#include "base/text.h"

static const GPtrArray *all_targets(void)
{
    static GPtrArray *targets, *rows;

    if (targets)
        return targets;
    targets = g_ptr_array_new();
    rows = resource_table("/data/distributions.tsv", 6);
    for_each (char *, row, rows) {
        Target *target = g_new(Target, 1);

        *target = (Target){.name = row[0],
                           .format = g_str_equal(row[1], "deb") ? FORMAT_DEB : FORMAT_RPM,
                           .installer = row[2],
                           .reads_zstd = g_str_equal(row[4], "yes"),
                           .has_weak_relations = g_str_equal(row[5], "yes")};
        version_parse(row[3], &target->glibc);
        g_ptr_array_add(targets, target);
    }
    return targets;
}

static char *plain_spelling(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_auto(GStrv) el =
        text_match("^(?:el|rhel|centos|rocky|alma|ol)(?:linux)?\\W?(\\d+)(?:\\.\\d+)?$", lower);

    return el ? g_strconcat("el", el[1], NULL)
              : g_regex_replace_literal(text_regex("[-.: ]|sp"), lower, -1, 0, "", 0, NULL);
}

const Target *target_named(const char *name, GError **error)
{
    g_autofree char *wanted = plain_spelling(name);
    g_autoptr(GPtrArray) names = strings_new();

    for_each (const Target, target, all_targets()) {
        g_autofree char *known = plain_spelling(target->name);

        if (g_str_equal(known, wanted))
            return target;
        strings_add_once(names, target->name);
    }
    g_autofree char *list = strings_join(names, ", ");
    return fail_null(error, STATUS_USAGE, "--target does not know '%s'; it takes %s", name, list);
}
