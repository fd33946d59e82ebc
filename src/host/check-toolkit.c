/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether /usr/local/cuda, which makefiles and frameworks assume, is the toolkit in use. */
#include "host/check.h"

/* The newest that has a folder of its own. */
static const Toolkit *find_substitute(const Survey *survey)
{
    const Toolkit *best = NULL;

    for_each (const Toolkit, toolkit, survey->toolkits) {
        if (g_str_equal(toolkit->path, "/usr"))
            continue;
        if (toolkit->chosen_by)
            return toolkit;
        if (!best || version_compare(&toolkit->version, &best->version) > 0)
            best = toolkit;
    }
    return best;
}

static void offer_link(Finding *finding, const Survey *survey, const char *toolkit)
{
    g_autofree char *target = root_link(survey->root, TOOLKIT_LINK);
    g_autofree char *group = root_read(survey->root, "/var/lib/dpkg/alternatives/cuda", NULL);
    g_auto(GStrv) lines = g_strsplit(group ? group : "", "\n", -1);

    if (target && g_str_has_suffix(target, "/alternatives/cuda") &&
        g_strv_contains((const char *const *)lines, toolkit)) {
        remedy_run(finding, survey, "update-alternatives", "--set", "cuda", toolkit, NULL);
        return;
    }
    if (!target)
        remedy_move_one(finding, survey, TOOLKIT_LINK);
    remedy_run(finding, survey, "ln", "-sfnT", toolkit, TOOLKIT_LINK, NULL);
}

static void report_no_toolkit(GPtrArray *findings, const Survey *survey, const char *state)
{
    const Toolkit *substitute = find_substitute(survey);
    Finding *finding = findings_add(findings, PROBLEM, "toolkit-link",
                                    TOOLKIT_LINK " %s, and builds look for CUDA there.", state);

    finding_add_file(finding, TOOLKIT_LINK);
    if (substitute) {
        finding_advise(finding, "Point it to CUDA %s.", VERSION_TEXT(&substitute->version));
        offer_link(finding, survey, substitute->path);
    } else {
        finding_advise(finding, "Move it away, or install a CUDA toolkit there.");
        remedy_move_one(finding, survey, TOOLKIT_LINK);
    }
}

/* An environment's own nvcc, or one that CUDA_HOME names as well, was chosen on purpose. */
static gboolean is_deliberate(const Survey *survey, const char *toolkit)
{
    const char *home = root_getenv(survey->root, "CUDA_HOME");
    g_autofree char *records = g_build_filename(toolkit, "conda-meta", NULL);

    return (home && root_same(survey->root, home, toolkit)) ||
           root_test(survey->root, records, G_FILE_TEST_IS_DIR);
}

static void compare_with_nvcc(GPtrArray *findings, const Survey *survey, const char *linked)
{
    g_autofree char *other = toolkit_of_nvcc(survey->root);
    Version own = toolkit_version(survey->root, linked);
    Version version = other ? toolkit_version(survey->root, other) : own;

    if (version_agrees(&own, &version))
        return;
    g_autofree char *nvcc = g_build_filename(other, "bin/nvcc", NULL);
    Finding *finding = findings_add(
        findings, !is_deliberate(survey, other), "toolkit-mismatch",
        TOOLKIT_LINK " is CUDA %s, but the nvcc on PATH is CUDA %s. A build that uses both mixes "
                     "one's headers with the other's compiler.",
        VERSION_TEXT(&own), VERSION_TEXT(&version));
    finding_add_file(finding, linked);
    finding_add_file(finding, nvcc);
    if (root_test(survey->root, TOOLKIT_LINK "/bin/nvcc", G_FILE_TEST_IS_REGULAR)) {
        finding_advise(finding, "Put the nvcc of CUDA %s first, also in your shell's profile.",
                       VERSION_TEXT(&own));
        strings_add(finding->commands, "export PATH=" TOOLKIT_LINK "/bin:\"$PATH\"");
    } else {
        g_autofree char *word = text_shell_word(other);

        finding_advise(finding, "Tell builds where the compiler's toolkit is.");
        strings_add(finding->commands, "export CUDA_HOME=%s CUDA_PATH=%s", word, word);
    }
}

void check_toolkit(GPtrArray *findings, const Survey *survey)
{
    g_autofree char *target = root_link(survey->root, TOOLKIT_LINK);
    g_autofree char *folder = root_resolve(survey->root, TOOLKIT_LINK);

    if (target && !folder)
        report_no_toolkit(findings, survey, "is a link that leads nowhere");
    else if (!folder || !root_can_list(survey->root, folder))
        return;
    else if (!toolkit_version(survey->root, folder).count &&
             !toolkit_has_files(survey->root, folder))
        report_no_toolkit(findings, survey, "holds no CUDA toolkit");
    else
        compare_with_nvcc(findings, survey, folder);
}
