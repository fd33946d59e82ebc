/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "cli/advice.h"

#include "base/list.h"
#include "base/text.h"
#include "host/system.h"
#include "plan/installer.h"

#include <string.h>
#include <unistd.h>

/* apt takes an argument for a file only if it starts with a slash or a dot. */
static char *path_word(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *anchored =
        g_strconcat(text_matches("^\\.{0,2}(/|$)", path) ? "" : "./", path, NULL);

    return text_shell_word(anchored);
}

static void add_install(const Packaging *packaging, const Plan *plan, GPtrArray *commands)
{
    const Target *target = packaging->plan.target;
    const Installer *installer =
        installer_named(target ? target->installer : system_installer(plan->format));
    const char *sudo = geteuid() == 0 ? "" : "sudo ";
    /* apt would take what follows a colon for an architecture, and install nothing. */
    gboolean from_inside = strchr(packaging->folder, ':') != NULL;
    g_autoptr(GString) paths = g_string_new(NULL);
    g_autoptr(GString) names = g_string_new(NULL);

    for_each (const Draft, draft, packaging->writer->drafts) {
        g_autofree char *word = path_word(from_inside ? "." : packaging->folder, draft->file_name);

        if (draft->plan == plan) {
            g_string_append_printf(paths, " %s", word);
            g_string_append_printf(names, " %s", draft->package->name);
        }
    }
    if (packaging->plans->len > 1)
        strings_add(commands, "# %s, as %s", plan_text(plan, "version"), format_name(plan->format));
    g_autofree char *folder = path_word(packaging->folder, NULL);
    g_autofree char *install = g_strconcat(sudo, installer->name, " install", installer->for_files,
                                           installer->for_replacing, paths->str, NULL);
    if (from_inside)
        strings_add(commands, "(cd %s && %s)", folder, install);
    else
        strings_add(commands, "%s", install);
    strings_add(commands, "%s%s%s", sudo, installer->hold, names->str);
}

GPtrArray *advice_install(const Packaging *packaging)
{
    GPtrArray *commands = strings_new();

    for_each (const Plan, plan, packaging->plans)
        add_install(packaging, plan, commands);
    return commands;
}

GPtrArray *advice_rebuild(const Packaging *packaging)
{
    GPtrArray *commands = strings_new();

    for_each (const Draft, draft, packaging->writer->drafts) {
        g_autofree char *word = path_word(packaging->folder, draft->file_name);
        g_autofree char *tree = g_strconcat(plan_text(draft->plan, "source"), "-",
                                            plan_text(draft->plan, "version"), NULL);

        if (g_str_has_suffix(draft->file_name, ".dsc"))
            strings_add(commands, "dpkg-source -x %s %s && (cd %s && dpkg-buildpackage -b -uc)",
                        word, tree, tree);
        else if (draft->plan->format == FORMAT_RPM)
            strings_add(commands, "rpmbuild --rebuild %s", word);
    }
    return commands;
}
