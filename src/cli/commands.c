/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "cli/commands.h"

#include "cli/output.h"

const Command *commands_find(const Command *table, const char *name)
{
    for (; table->name; table++)
        if (g_str_equal(table->name, name))
            return table;
    return NULL;
}

void commands_print(const Command *table)
{
    for (; table->name; table++)
        output_line("  %-9s %s", table->name, table->summary);
}
