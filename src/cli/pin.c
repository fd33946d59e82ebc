/* SPDX-License-Identifier: GPL-3.0-or-later */
/* cudnn-pack pin: prints the settings that hold a host at the given packages. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/output.h"
#include "repo/client.h"

static const Syntax syntax = {
    .command = "pin",
    .operands = "PACKAGE...",
    .min_operands = 1,
    .max_operands = G_MAXUINT,
    .summary = "Prints the apt preferences, or the dnf commands, that hold a host at exactly\n"
               "these package files.",
    .examples = "  cudnn-pack pin out/*.deb | sudo tee /etc/apt/preferences.d/cudnn\n"
                "  cudnn-pack pin out/*.rpm | sudo sh",
};

gboolean command_pin(char **argv, GError **error)
{
    g_auto(GStrv) operands = options_parse(&syntax, argv, error);
    g_autoptr(GPtrArray) entries = entries_new();
    g_autoptr(json_t) packages = json_array();

    if (!operands)
        return FALSE;
    for (GStrv path = operands; *path; path++) {
        Entry *entry = entry_identify(*path, error);

        if (!entry)
            return FALSE;
        g_ptr_array_add(entries, entry);
        json_array_append_new(packages,
                              json_pack("{s:s, s:s, s:s}", "format", format_name(entry->format),
                                        "name", entry->name, "version", entry->version));
    }
    g_autofree char *text = client_pin(entries, error);
    if (text && output_wants_json)
        output_json(json_pack("{s:O, s:s+}", "packages", packages, "text", text, "\n"));
    else if (text)
        output_line("%s", text);
    return text != NULL;
}
