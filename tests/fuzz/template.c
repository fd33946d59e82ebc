/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The template language. A NUL in the input starts a second template, "part". */
#include "target.h"

#include "write/template.h"

#define VARIABLES                                                                                  \
    "{\"name\": \"{{name}}\", \"major\": 8, \"deb\": true, \"rpm\": false, \"none\": null, "       \
    "\"empty\": [], \"depends\": [\"a\", \"b\"], \"paths\": [{\"path\": \"/p\"}, {\"path\": 1}]}"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autoptr(GHashTable) templates = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(json_t) variables = json_loads(VARIABLES, 0, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = fuzz_text(data, size);
    gsize used = MIN(strlen(text) + 1, size);
    g_autofree char *part = fuzz_text(data + used, size - used);

    g_hash_table_insert(templates, "main", text);
    g_hash_table_insert(templates, "part", part);
    g_autofree char *result = template_render(templates, "main", variables, NULL, &error);
    assert_outcome(result, error, STATUS_USAGE);
    if (!strstr(text, "{{"))
        g_assert_cmpstr(result, ==, text);
    return 0;
}
