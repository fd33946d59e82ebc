/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/text.h"

#include "base/error.h"
#include "base/file.h"

#include <string.h>

guint text_number(const char *digits)
{
    guint64 number = g_ascii_strtoull(digits, NULL, 10);

    return (guint)MIN(number, G_MAXUINT);
}

gboolean text_has_control(const char *text)
{
    /* C0, DEL, and C1 as UTF-8 spells it. */
    return text_matches("[\\x01-\\x1f\\x7f]|\\xc2[\\x80-\\x9f]", text);
}

char *text_mask(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *masked = g_string_new(NULL);

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        gboolean hidden = c == 0xfffd || (g_unichar_iscntrl(c) && c != '\n');
        g_string_append_unichar(masked, hidden ? '?' : c);
    }
    return g_string_free(masked, FALSE);
}

char *text_shell_word(const char *text)
{
    return text_matches("^[\\w./][\\w@%+=:,./-]*$", text) ? g_strdup(text) : g_shell_quote(text);
}

char *text_read_file(const char *path, gsize limit, int status, GError **error)
{
    g_autoptr(File) file = file_open(path, error);
    g_autofree char *text = g_malloc(limit + 2);
    gsize length = 0;

    if (!file || !file_read(file, text, limit + 1, &length, error))
        return NULL;
    if (length > limit)
        return fail_null(error, status, "'%s' is too large for this use (over %zu KiB)", path,
                         limit / 1024);
    if (!g_utf8_validate_len(text, length, NULL))
        return fail_null(error, status,
                         "'%s' is not UTF-8 text; if it is the right file, save it as UTF-8", path);
    text[length] = '\0';
    return g_regex_replace_literal(text_regex("^\\xef\\xbb\\xbf|\\r(?=\\n)"), text, -1, 0, "", 0,
                                   error);
}
