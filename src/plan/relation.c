/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plan/relation.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"

#define COMPARISON "(<<|<=|==|>=|>>|<|=|>)\\s*([^\\s()]+)"
#define RELATION "^(.+?)\\s*(?:\\(\\s*" COMPARISON "\\s*\\)|" COMPARISON ")?$"

/* Nothing that passes these means anything to a spec file, a control file or a shell. */
static const struct {
    const char *name, *version;
} grammars[] = {
    [FORMAT_DEB] = {"^[a-z0-9][a-z0-9+.-]+$", "^(\\d{1,9}:)?\\d[A-Za-z0-9.+~-]*(?<!-)$"},
    [FORMAT_RPM] = {"^[\\w/][\\w.+/-]*(\\([\\w.+:/-]*\\))*$",
                    "^(\\d{1,9}:)?(?!.*\\.\\.)[\\w.+~]+(-[\\w.+~]+)?$"},
};

char *relation_format(Format format, const char *name, const char *comparison, const char *version)
{
    if (!version || !*version)
        return g_strdup(name);
    if (format == FORMAT_RPM)
        return g_strdup_printf("%s %s %s", name, comparison, version);
    gboolean strict = g_str_equal(comparison, "<") || g_str_equal(comparison, ">");
    return g_strdup_printf("%s (%s%s %s)", name, comparison, strict ? comparison : "", version);
}

static char *parse_one(Format format, const char *option, const char *text, GError **error)
{
    g_auto(GStrv) field = text_match(RELATION, text);

    if (!field || !text_matches(grammars[format].name, field[1]))
        return fail_null(error, STATUS_USAGE,
                         "%s takes NAME or 'NAME (>= VERSION)', with a name that %s allows, not "
                         "'%s'",
                         option, format_name(format), text);
    char *comparison = *field[2] ? field[2] : field[4];
    const char *version = *field[2] ? field[3] : field[5];
    if (*version && comparison[1] == comparison[0])
        comparison[1] = '\0';
    if (*version && !text_matches(grammars[format].version, version))
        return fail_null(error, STATUS_USAGE, "%s: '%s' is not a version that %s allows", option,
                         version, format_name(format));
    if (*version && g_str_equal(option, "--provides") && *comparison != '=')
        return fail_null(error, STATUS_USAGE, "--provides takes only '=' before a version");
    if (*version && *field[1] == '/')
        return fail_null(error, STATUS_USAGE, "%s: the file '%s' can have no version", option,
                         field[1]);
    return relation_format(format, field[1], comparison, version);
}

gboolean relation_parse(Format format, const char *option, const char *text, GPtrArray *relations,
                        GError **error)
{
    g_auto(GStrv) words = g_strsplit(text, "|", -1);
    g_autoptr(GPtrArray) choices = strings_new();

    if (g_strv_length(words) > 1 && (format == FORMAT_RPM || !g_str_equal(option, "--depends")))
        return fail(error, STATUS_USAGE,
                    "%s: a choice such as '%s' is possible only in --depends, for deb", option,
                    text);
    for (GStrv word = words; *word; word++) {
        char *choice = parse_one(format, option, g_strstrip(*word), error);

        if (!choice)
            return FALSE;
        g_ptr_array_add(choices, choice);
    }
    g_autofree char *relation = strings_join(choices, " | ");
    strings_add_once(relations, relation);
    return TRUE;
}
