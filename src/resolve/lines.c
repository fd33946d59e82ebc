/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "resolve/lines.h"

#include "base/text.h"

#include <string.h>

#define PIECE 4096
/* More than any one message needs, so that each lies whole in some piece. */
#define OVERLAP 1024

struct Lines {
    LineFunc *take;
    void *data;
    guint64 number;
    GString *raw; /* since the last newline */
};

/* Terminal codes, also as JSON and `cat -v` spell them, or with their escape byte lost. */
#define COLOUR "(?:\\x1b|\\\\+(?:u001[bB]|x1[bB]|033)|\\^\\[)\\[[\\d;?]*[A-Za-z]|\\[\\d[\\d;]{0,9}m"
#define BREAK "\\\\+[nr]|\", ?\""
#define ESCAPE "\\\\+(?:u([[:xdigit:]]{4})|[t\"'/])"

static gboolean unescape(const GMatchInfo *match, GString *result, G_GNUC_UNUSED void *unused)
{
    g_autofree char *all = g_match_info_fetch(match, 0);
    g_autofree char *code = g_match_info_fetch(match, 1);
    char last = all[strlen(all) - 1];

    if (code && *code)
        g_string_append_unichar(result, MAX((gunichar)g_ascii_strtoull(code, NULL, 16), ' '));
    else
        g_string_append_c(result, last == 't' ? ' ' : last);
    return FALSE;
}

static void append_plain(GString *line, gunichar c)
{
    GUnicodeType type = g_unichar_type(c);

    if (c == 0xff1a) /* the wide colon brings its own space */
        g_string_append(line, ": ");
    else if (c == '\n' || type == G_UNICODE_CONTROL || type == G_UNICODE_SPACE_SEPARATOR)
        g_string_append_c(line, c == '\n' ? '\n' : ' ');
    else if (c < 0x80)
        g_string_append_c(line, c == '"' || c == '`' ? '\'' : (char)c);
    /* In Latin-1, apt's quotation marks are invalid UTF-8. */
    else if (c == 0xfffd || type == G_UNICODE_INITIAL_PUNCTUATION ||
             type == G_UNICODE_FINAL_PUNCTUATION || type == G_UNICODE_OPEN_PUNCTUATION ||
             type == G_UNICODE_CLOSE_PUNCTUATION)
        g_string_append_c(line, '\'');
    else if (type != G_UNICODE_FORMAT)
        g_string_append_unichar(line, c);
}

/* The scripts of Asia set a package's name among their own words with no space. */
static gboolean is_word_break(gunichar a, gunichar b)
{
    return a >= 0x900 && b < 0x80 && g_ascii_isalnum(b) && g_unichar_isalpha(a);
}

static char *decode(const char *raw)
{
    if (!strpbrk(raw, "\\[\""))
        return g_strdup(raw);
    g_autofree char *bare = g_regex_replace_literal(text_regex(COLOUR), raw, -1, 0, "", 0, NULL);
    g_autofree char *broken =
        g_regex_replace_literal(text_regex(BREAK), bare, -1, 0, "\n", 0, NULL);
    return g_regex_replace_eval(text_regex(ESCAPE), broken, -1, 0, 0, unescape, NULL, NULL);
}

static void emit(const Lines *lines, const char *raw)
{
    g_autofree char *decoded = decode(raw);
    g_autofree char *valid = g_utf8_make_valid(decoded, -1);
    g_autoptr(GString) plain = g_string_sized_new(strlen(valid));

    gunichar previous = 0;

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);

        if (is_word_break(previous, c) || is_word_break(c, previous))
            g_string_append_c(plain, ' ');
        append_plain(plain, c);
        previous = c;
    }
    for (char *rest = plain->str, *line; (line = strsep(&rest, "\n"));)
        if (*g_strchomp(line))
            lines->take(line, lines->number, lines->data);
}

/* Pieces begin and end at spaces, since half a version would read as another one. */
static void emit_piece(Lines *lines)
{
    char *text = lines->raw->str;
    char *end = strrchr(text, ' ');
    const char *next = strchr(text + PIECE - OVERLAP, ' ');

    if (end) {
        *end = '\0';
        emit(lines, text);
        *end = ' ';
    }
    g_string_erase(lines->raw, 0, next ? next - text : PIECE - OVERLAP);
}

void lines_finish(Lines *lines)
{
    emit(lines, lines->raw->str);
    g_string_truncate(lines->raw, 0);
}

void lines_feed(Lines *lines, const void *bytes, gsize size)
{
    for (const char *at = bytes; size--; at++) {
        if (*at == '\n' || *at == '\r') {
            lines_finish(lines);
            lines->number += *at == '\n';
        } else if (*at) { /* a NUL would end the line early */
            g_string_append_c(lines->raw, *at);
        }
        if (lines->raw->len >= PIECE)
            emit_piece(lines);
    }
}

Lines *lines_new(LineFunc *take, void *data)
{
    Lines *lines = g_new(Lines, 1);

    *lines = (Lines){.take = take, .data = data, .number = 1, .raw = g_string_new(NULL)};
    return lines;
}

void lines_free(Lines *lines)
{
    g_string_free(lines->raw, TRUE);
    g_free(lines);
}
