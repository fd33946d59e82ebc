/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "host/alternatives.h"

#include "base/list.h"
#include "host/root.h"

/* Debian's, Red Hat's and SUSE's. */
static const char *const folders[] = {"/var/lib/dpkg/alternatives", "/var/lib/alternatives",
                                      "/var/lib/rpm/alternatives"};

/* The mode, the master's link, each follower's name and link, and an empty line. Then for each
 * choice the master's target, a priority, and each follower's target. */
static gboolean parse(Group *group, char **lines)
{
    guint count = g_strv_length(lines);
    guint at = 2;

    if (count < at || !g_strv_contains((const char *[]){"auto", "manual", NULL}, lines[0]))
        return FALSE;
    group->is_manual = g_str_equal(lines[0], "manual");
    strings_add(group->names, ALTERNATIVES_GROUP);
    strings_add(group->links, "%s", lines[1]);
    for (; at + 1 < count && *lines[at]; at += 2) {
        strings_add(group->names, "%s", lines[at]);
        strings_add(group->links, "%s", lines[at + 1]);
    }
    for (at++; at < count && *lines[at]; at += group->names->len + 1) {
        if (*lines[at] != '/' || at + group->names->len + 1 >= count)
            return FALSE;
        GPtrArray *targets = strings_new();
        for (guint i = 0; i < group->names->len; i++)
            strings_add(targets, "%s", lines[i ? at + 1 + i : at]);
        g_ptr_array_add(group->choices, targets);
    }
    return TRUE;
}

Group *group_read(const char *root)
{
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *file = g_build_filename(folders[i], ALTERNATIVES_GROUP, NULL);
        g_autofree char *text = root_read(root, file);

        if (!text)
            continue;
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        Group *group = g_new(Group, 1);
        *group = (Group){root_entry(root, file), FALSE, strings_new(), strings_new(),
                         g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
        if (!parse(group, lines))
            g_ptr_array_set_size(group->choices, 0);
        return group;
    }
    return NULL;
}

void group_free(Group *group)
{
    g_free(group->file);
    g_ptr_array_unref(group->names);
    g_ptr_array_unref(group->links);
    g_ptr_array_unref(group->choices);
    g_free(group);
}
