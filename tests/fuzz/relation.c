/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Relations: what is accepted is harmless ASCII, and reads back as itself. */
#include "target.h"

#include "plan/relation.h"

static void check(Format format, const char *option, const char *text)
{
    g_autoptr(GPtrArray) relations = strings_new();
    g_autoptr(GError) error = NULL;
    gboolean accepted = relation_parse(format, option, text, relations, &error);

    assert_outcome(accepted, error, STATUS_USAGE);
    if (!accepted)
        return;
    const char *relation = relations->pdata[0];
    for (const char *at = relation; *at; at++)
        g_assert_true(g_ascii_isalnum(*at) || strchr(" ()<=>|_.+-~:/", *at));
    g_assert_true(relation_parse(format, option, relation, relations, NULL));
    g_assert_cmpuint(relations->len, ==, 1);
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autofree char *text = fuzz_text(data, size);

    for (Format format = FORMAT_DEB; format <= FORMAT_RPM; format++) {
        check(format, "--depends", text);
        check(format, "--provides", text);
    }
    return 0;
}
