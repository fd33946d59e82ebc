/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Relations as people type them, spelled for each format. */
#include "../fixture.h"

#include "base/error.h"
#include "base/list.h"
#include "plan/relation.h"

static void test_spelling(void)
{
    /* The option, what was typed, and the result for deb and for rpm. NULL is a refusal. */
    static const char *const cases[][4] = {
        {"--depends", " zlib1g ", "zlib1g", "zlib1g"},
        {"--depends", "ab(>=1:2.0~rc1-3)", "ab (>= 1:2.0~rc1-3)", "ab >= 1:2.0~rc1-3"},
        {"--depends", "ab < 2", "ab (<< 2)", "ab < 2"},
        {"--conflicts", "ab (>> 2)", "ab (>> 2)", "ab > 2"},
        {"--provides", "ab==2", "ab (= 2)", "ab = 2"},
        {"--depends", "ab|cd (<= 2)", "ab | cd (<= 2)", NULL},
        {"--depends", "libcuda.so.1()(64bit)", NULL, "libcuda.so.1()(64bit)"},
        {"--depends", "/bin/sh", NULL, "/bin/sh"},
        {"--depends", "Ab_c = v2", NULL, "Ab_c = v2"},
        {"--depends", "ab = 1-2-3", "ab (= 1-2-3)", NULL},
        {"--depends", "/bin/sh = 1", NULL, NULL},
        {"--provides", "ab >= 2", NULL, NULL},
        {"--conflicts", "ab | cd", NULL, NULL},
        {"--depends", "ab |", NULL, NULL},
        {"--depends", "ab, cd", NULL, NULL},
        {"--depends", "ab (>= 1", NULL, NULL},
        {"--depends", "ab => 1", NULL, NULL},
        {"--depends", "ab = 1-", NULL, NULL},
        {"--depends", "ab\nEssential: yes", NULL, NULL},
        {"--depends", "%(id)", NULL, NULL},
        {"--depends", "ab = ${binary:Version}", NULL, NULL},
        {"--depends", "libcublas\xff", NULL, NULL},
        {"--depends", "ab = 1\xc3\xaa", NULL, NULL},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (Format format = FORMAT_DEB; format <= FORMAT_RPM; format++) {
            g_autoptr(GPtrArray) relations = strings_new();
            g_autoptr(GError) error = NULL;
            gboolean accepted = relation_parse(format, cases[i][0], cases[i][1], relations, &error);

            g_assert_cmpstr(accepted ? relations->pdata[0] : NULL, ==, cases[i][2 + format]);
            if (!accepted)
                fixture_assert_error(error, STATUS_USAGE, cases[i][0]);
        }
    }
}

int main(int argc, char **argv)
{
    fixture_init(&argc, &argv);
    g_test_add_func("/relation/spelling", test_spelling);
    return g_test_run();
}
