/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/json.h"

#include "base/list.h"

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *json_text_take(char *text)
{
    json_t *value = json_text(text);

    g_free(text);
    return value;
}

json_t *json_texts(const GPtrArray *strings)
{
    json_t *array = json_array();

    for_each (const char, text, strings)
        json_array_append_new(array, json_text(text));
    return array;
}

json_t *json_version(const Version *version)
{
    return json_text(version->count ? VERSION_TEXT(version) : NULL);
}
