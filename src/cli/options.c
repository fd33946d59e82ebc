/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "cli/options.h"

#include "base/error.h"
#include "base/list.h"
#include "base/progress.h"
#include "base/text.h"
#include "cli/output.h"

static gboolean settle_value(const GOptionEntry *entry, char **slot, GError **error)
{
    char *value = *slot;

    if (!value)
        return TRUE;
    if (text_has_control(value))
        return fail(error, STATUS_USAGE, "the value of --%s has a control character; remove it",
                    entry->long_name);
    if (!*value)
        return fail(error, STATUS_USAGE, "the value of --%s is empty; is a shell variable unset?",
                    entry->long_name);
    if (g_str_has_prefix(value, "--"))
        return fail(error, STATUS_USAGE,
                    "--%s has no value before '%s'; is a shell variable unset?", entry->long_name,
                    value);
    /* The shell leaves it alone in --output=~/packages. */
    if (text_matches("^~(/|$)", value)) {
        *slot = g_build_filename(g_get_home_dir(), value + 1, NULL);
        g_free(value);
    }
    return TRUE;
}

static gboolean settle_values(const GOptionEntry *table, GError **error)
{
    for (const GOptionEntry *entry = table; entry->long_name; entry++) {
        if (entry->arg == G_OPTION_ARG_FILENAME && !settle_value(entry, entry->arg_data, error))
            return FALSE;
        if (entry->arg != G_OPTION_ARG_FILENAME_ARRAY)
            continue;
        for (GStrv value = *(GStrv *)entry->arg_data; value && *value; value++)
            if (!settle_value(entry, value, error))
                return FALSE;
    }
    return TRUE;
}

static void print_help(const Syntax *syntax, GOptionContext *context)
{
    g_autofree char *name = g_strconcat("cudnn-pack ", syntax->command, NULL);

    g_set_prgname(name);
    g_option_context_set_summary(context, syntax->summary);
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    output_line("%sExamples:\n%s", help, syntax->examples);
}

GStrv options_parse(const Syntax *syntax, char **argv, GError **error)
{
    g_auto(GStrv) arguments = g_strdupv(argv);
    g_auto(GStrv) operands = NULL;
    gboolean wants_help = FALSE;
    const GOptionEntry common[] = {
        OPTION_FLAG("json", &output_wants_json, "Print the result as one JSON document"),
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &output_is_quiet, "No progress or notes", NULL},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", NULL},
        OPTION_LIST(G_OPTION_REMAINING, &operands, syntax->operands, NULL),
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GError) cause = NULL;

    g_option_context_set_help_enabled(context, FALSE);
    for (const GOptionEntry *const *table = syntax->tables; *table; table++)
        g_option_context_add_main_entries(context, *table, NULL);
    g_option_context_add_main_entries(context, common, NULL);
    if (!g_option_context_parse_strv(context, &arguments, &cause))
        return fail_null(error, STATUS_USAGE, "%s; see 'cudnn-pack %s --help'", cause->message,
                         syntax->command);
    if (wants_help) {
        print_help(syntax, context);
        return fail_null(error, STATUS_OK, "help shown");
    }
    for (const GOptionEntry *const *table = syntax->tables; *table; table++)
        if (!settle_values(*table, error))
            return NULL;

    guint count = operands ? g_strv_length(operands) : 0;
    if (count < syntax->min_operands)
        return fail_null(error, STATUS_USAGE,
                         "too few arguments; usage: cudnn-pack %s [OPTION...] %s", syntax->command,
                         syntax->operands);
    if (count > syntax->max_operands)
        return fail_null(error, STATUS_USAGE,
                         "too many arguments, from '%s' on; usage: cudnn-pack %s [OPTION...] %s",
                         operands[syntax->max_operands], syntax->command, syntax->operands);
    if (!output_is_quiet)
        progress_enable();
    return operands ? g_steal_pointer(&operands) : g_new0(char *, 1);
}

gboolean option_number(const char *option, const char *text, guint min, guint max, guint *value,
                       GError **error)
{
    guint64 number = *value;

    if (text && !g_ascii_string_to_unsigned(text, 10, min, max, &number, NULL))
        return fail(error, STATUS_USAGE, "%s takes a whole number from %u to %u, not '%s'", option,
                    min, max, text);
    *value = (guint)number;
    return TRUE;
}

gboolean option_version(const char *option, const char *text, guint min_parts, guint max_parts,
                        const char *shape, Version *version, GError **error)
{
    return !text ||
           (version_parse(text, version) && version->count >= min_parts &&
            version->count <= max_parts) ||
           fail(error, STATUS_USAGE, "%s takes %s, not '%s'", option, shape, text);
}

GPtrArray *option_words(char *const *values)
{
    GPtrArray *words = strings_new();

    for (; values && *values; values++) {
        g_auto(GStrv) parts = g_strsplit(*values, ",", -1);

        for (GStrv part = parts; *part; part++)
            strings_add_once(words, g_strstrip(*part));
    }
    return words;
}
