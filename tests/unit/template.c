/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The template language. */
#include "../fixture.h"

#include "base/error.h"
#include "write/template.h"

#define OUTER                                                                                      \
    "{\"name\": \"outer\", \"major\": 8, \"yes\": true, \"no\": false, \"null\": null, "           \
    "\"blank\": \"\", \"zero\": 0, \"none\": [], \"list\": [\"a\", \"b\"], "                       \
    "\"sly\": \"{{major}} <&>\", \"map\": {\"key\": \"k\"}, "                                      \
    "\"rows\": [{\"name\": \"row\"}, {\"major\": 9}]}"

static char *render(const char *text, GError **error)
{
    g_autoptr(GHashTable) templates = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(json_t) outer = json_loads(OUTER, 0, NULL);
    g_autoptr(json_t) inner = json_pack("{s:s}", "name", "inner");

    g_hash_table_insert(templates, "main", (char *)text);
    g_hash_table_insert(templates, "part", "<{{name}}>\n");
    g_hash_table_insert(templates, "broken", "\n\n{{typo}}\n");
    return template_render(templates, "main", outer, inner, error);
}

static void test_results(void)
{
    static const char *const cases[][2] = {
        {"", ""},
        {"${a} }} { {\n", "${a} }} { {\n"},
        {"{{name}} {{ major }} {{list}}.{{none}}", "inner 8 a, b."},
        {"{{sly}}", "{{major}} <&>"},
        {"{{#yes}}1{{/yes}}{{#zero}}2{{/zero}}{{#name}}{{.}}{{/name}}{{^yes}}3{{/yes}}", "12inner"},
        {"{{#no}}1{{/no}}{{#null}}2{{/null}}{{#blank}}3{{/blank}}{{#none}}4{{/none}}", ""},
        {"{{^no}}1{{/no}}{{^null}}2{{/null}}{{^blank}}3{{/blank}}{{^none}}4{{/none}}", "1234"},
        {"{{#list}}{{.}}{{#list}}{{.}}{{/list}} {{/list}}", "aab bab "},
        {"{{#rows}}{{name}}{{major}} {{/rows}}{{#map}}{{key}}{{/map}}", "row8 inner9 k"},
        {"{{#no}}{{typo}}{{#typo}}{{>typo}}{{/typo}}{{/no}}", ""},
        {"a\n  {{#list}} \n {{.}}\n\t{{/list}}\n{{! note }}\nb", "a\n a\n b\nb"},
        {"a {{! a\nnote }} b\n {{blank}}\n", "a  b\n \n"},
        {"{{>part}}\n{{#rows}}{{> part }},{{/rows}}", "<inner>\n<row>,<inner>,"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *result = render(cases[i][0], NULL);

        g_assert_cmpstr(result, ==, cases[i][1]);
    }
}

static void assert_mistake(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(render(text, &error));
    fixture_assert_error(error, STATUS_USAGE, message);
}

static void test_mistakes(void)
{
    assert_mistake("a\n{{typo}}\n", "template 'main', line 2: there is no variable 'typo'");
    assert_mistake("{{#typo}}\n{{/typo}}\n", "line 1: there is no variable 'typo'");
    assert_mistake("{{#map}}{{/map}}{{key}}", "no variable 'key'");
    assert_mistake("{{>broken}}", "template 'broken', line 3");
    assert_mistake("{{>typo}}", "there is no template 'typo'");
    assert_mistake("{{name", "starts no tag");
    assert_mistake("{{{name}}}", "starts no tag");
    assert_mistake("{{yes}}", "'yes' is not text");
    assert_mistake("{{rows}}", "'rows' is not text");
    assert_mistake("{{#yes}}", "{{/yes}} is missing");
    assert_mistake("{{#no}}{{#yes}}{{/no}}{{/yes}}", "{{/yes}} is missing");
    assert_mistake("{{/yes}}", "closes nothing");
}

static void test_limits(void)
{
    g_autofree char *filler = g_strnfill(4096, 'x');
    g_autoptr(GString) loops = g_string_new(filler);

    assert_mistake("{{>main}}", "nest more than 32 deep");
    for (int depth = 0; depth < 30; depth++)
        g_string_append(g_string_prepend(loops, "{{#list}}"), "{{/list}}");
    assert_mistake(loops->str, "more than 16 MiB");
}

int main(int argc, char **argv)
{
    fixture_init(&argc, &argv);
    g_test_add_func("/template/results", test_results);
    g_test_add_func("/template/mistakes", test_mistakes);
    g_test_add_func("/template/limits", test_limits);
    return g_test_run();
}
