/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "write/template.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

#define DEPTH_LIMIT 32
/* Bytes read and written in all. Nested loops and partials multiply them. */
#define WORK_LIMIT ((gsize)16 << 20)

typedef struct Scope {
    json_t *value;
    const struct Scope *outer;
} Scope;

typedef struct {
    GHashTable *templates;
    GString *output;
    gsize work;
    guint depth;
} Renderer;

typedef struct {
    const char *name, *text, *at;
} Cursor;

typedef struct {
    char kind; /* one of #^/>!, or NUL for a variable */
    char *name;
    const char *start; /* where the text before it ends */
    gboolean alone;    /* on its line, which then leaves no trace */
} Tag;

static gboolean render_block(Renderer *renderer, Cursor *cursor, const Scope *scope,
                             const char *section, GError **error);

G_GNUC_PRINTF(3, 4)
static gboolean fail_at(const Cursor *cursor, GError **error, const char *format, ...)
{
    va_list arguments;
    guint line = 1;

    for (const char *at = cursor->text; at + 1 < cursor->at; at++)
        line += *at == '\n';
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(error, STATUS_USAGE, "template '%s', line %u: %s", cursor->name, line, cause);
}

/* Reads the tag that starts at tag->start, and moves the cursor past it. */
static gboolean read_tag(Cursor *cursor, Tag *tag, GError **error)
{
    const char *end = strstr(tag->start + 2, "}}");
    g_autofree char *inside = end ? g_strndup(tag->start + 2, (gsize)(end - tag->start - 2)) : NULL;
    g_auto(GStrv) field = end ? text_match("^ *(?|(!)()|([#^/>]?) *([\\w.-]+) *$)", inside) : NULL;

    cursor->at = field ? end + 2 : tag->start + 2;
    if (!field)
        return fail_at(cursor, error, "'{{' starts no tag; write {{name}}");
    tag->kind = *field[1];
    tag->name = g_strdup(field[2]);

    const char *before = tag->start, *after = cursor->at + strspn(cursor->at, " \t");
    while (before > cursor->text && (before[-1] == ' ' || before[-1] == '\t'))
        before--;
    tag->alone =
        tag->kind && (before == cursor->text || before[-1] == '\n') && (!*after || *after == '\n');
    if (tag->alone) {
        tag->start = before;
        cursor->at = after + (*after != '\0');
    }
    return TRUE;
}

static json_t *look_up(const Cursor *cursor, const Scope *scope, const char *name, GError **error)
{
    if (g_str_equal(name, "."))
        return scope->value;
    for (; scope; scope = scope->outer)
        if (json_object_get(scope->value, name))
            return json_object_get(scope->value, name);
    fail_at(cursor, error, "there is no variable '%s' here", name);
    return NULL;
}

static gboolean append_value(GString *output, json_t *value)
{
    if (json_is_string(value))
        g_string_append(output, json_string_value(value));
    else if (json_is_integer(value))
        g_string_append_printf(output, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (!json_is_array(value))
        return FALSE;
    for (gsize i = 0; i < json_array_size(value); i++)
        if (!append_value(g_string_append(output, i ? ", " : ""), json_array_get(value, i)))
            return FALSE;
    return TRUE;
}

static gboolean is_true(json_t *value)
{
    return json_is_string(value)  ? json_string_length(value) > 0
           : json_is_array(value) ? json_array_size(value) > 0
                                  : value && !json_is_false(value) && !json_is_null(value);
}

static gboolean render_section(Renderer *renderer, Cursor *cursor, const Scope *scope,
                               const Tag *tag, GError **error)
{
    json_t *value = scope ? look_up(cursor, scope, tag->name, error) : NULL;
    const char *body = cursor->at;

    if (scope && !value)
        return FALSE;
    if (tag->kind == '^' || !is_true(value))
        return render_block(renderer, cursor, tag->kind == '^' && !is_true(value) ? scope : NULL,
                            tag->name, error);
    for (gsize i = 0; i < MAX(json_array_size(value), 1); i++) {
        const Scope inner = {json_is_array(value) ? json_array_get(value, i) : value, scope};

        cursor->at = body;
        if (!render_block(renderer, cursor, &inner, tag->name, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean render_partial(Renderer *renderer, const Cursor *cursor, const Scope *scope,
                               const Tag *tag, GError **error)
{
    const char *text = g_hash_table_lookup(renderer->templates, tag->name);
    GString *output = renderer->output;
    gsize before = output->len;

    if (!text)
        return fail_at(cursor, error, "there is no template '%s'", tag->name);
    if (!render_block(renderer, &(Cursor){tag->name, text, text}, scope, NULL, error))
        return FALSE;
    if (!tag->alone && output->len > before && output->str[output->len - 1] == '\n')
        g_string_truncate(output, output->len - 1);
    return TRUE;
}

static gboolean render_tag(Renderer *renderer, Cursor *cursor, const Scope *scope, const Tag *tag,
                           GError **error)
{
    if (tag->kind == '#' || tag->kind == '^')
        return render_section(renderer, cursor, scope, tag, error);
    if (tag->kind == '!' || !scope)
        return TRUE;
    if (tag->kind == '>')
        return render_partial(renderer, cursor, scope, tag, error);
    json_t *value = look_up(cursor, scope, tag->name, error);
    return value && (append_value(renderer->output, value) ||
                     fail_at(cursor, error, "'%s' is not text; use it as {{#%s}}...{{/%s}}",
                             tag->name, tag->name, tag->name));
}

/* Goes on to the end of the section, or of the text. With no scope it only skips. */
static gboolean render_block(Renderer *renderer, Cursor *cursor, const Scope *scope,
                             const char *section, GError **error)
{
    if (++renderer->depth > DEPTH_LIMIT)
        return fail_at(cursor, error, "sections and templates nest more than %d deep", DEPTH_LIMIT);
    for (;;) {
        const char *from = cursor->at;
        Tag tag = {.start = strstr(from, "{{")};

        if (!tag.start)
            tag.start = cursor->at = from + strlen(from);
        else if (!read_tag(cursor, &tag, error))
            return FALSE;
        g_autofree char *name = tag.name;
        if (scope)
            g_string_append_len(renderer->output, from, tag.start - from);
        renderer->work += (gsize)(cursor->at - from);
        if (renderer->work + renderer->output->len > WORK_LIMIT)
            return fail_at(cursor, error, "it expands to more than 16 MiB");
        if (name && tag.kind != '/') {
            if (!render_tag(renderer, cursor, scope, &tag, error))
                return FALSE;
            continue;
        }
        renderer->depth--;
        if (g_strcmp0(name, section) == 0)
            return TRUE;
        return section ? fail_at(cursor, error, "{{/%s}} is missing", section)
                       : fail_at(cursor, error, "{{/%s}} closes nothing", name);
    }
}

char *template_render(GHashTable *templates, const char *name, json_t *outer, json_t *inner,
                      GError **error)
{
    g_autoptr(GString) output = g_string_new(NULL);
    const char *text = g_hash_table_lookup(templates, name);
    const Scope top = {outer, NULL}, scope = {inner, &top};

    if (!render_block(&(Renderer){.templates = templates, .output = output},
                      &(Cursor){name, text, text}, inner ? &scope : &top, NULL, error))
        return NULL;
    return g_string_free(g_steal_pointer(&output), FALSE);
}
