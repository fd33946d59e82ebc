/* SPDX-License-Identifier: GPL-3.0-or-later */
/* cudnn-pack repo check: names every damaged or missing file. */
#include "base/error.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/repo.h"
#include "repo/check.h"

static const Syntax syntax = {
    .command = "repo check",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Verifies every digest and signature, and names each damaged or missing file.",
    .examples = "  cudnn-pack repo check /srv/cudnn",
};

gboolean command_repo_check(char **argv, GError **error)
{
    g_auto(GStrv) operands = options_parse(&syntax, argv, error);
    g_autoptr(Repo) repo = operands ? repo_open(operands[0], REPO_READ, output_note, error) : NULL;
    g_autoptr(json_t) findings = repo ? repo_check(repo, error) : NULL;
    g_autoptr(json_t) problems = json_array();
    const char *path;
    json_t *problem;

    if (!findings)
        return FALSE;
    json_object_foreach (findings, path, problem) {
        if (json_is_null(problem))
            continue;
        json_array_append_new(problems, json_pack("{s:s, s:O}", "path", path, "problem", problem));
        if (!output_wants_json)
            output_line("%s: %s", path, json_string_value(problem));
    }

    const char *key = repo->subkey ? repo_key(repo, repo->subkey)->fingerprint : NULL;
    size_t files = json_object_size(findings), bad = json_array_size(problems);
    if (output_wants_json)
        output_json(json_pack("{s:I, s:s?, s:b, s:O}", "files", (json_int_t)files, "key", key,
                              "finished", repo->finished, "problems", problems));
    else if (!bad)
        output_line("%zu files are sound, and %s%s", files, key ? "signed with " : "unsigned",
                    key ? key : "");
    if (!repo->finished)
        output_warning("the last change was interrupted; run that command again to complete it");
    return !bad || fail(error, STATUS_PROBLEM,
                        "problems with %zu of %zu files; 'cudnn-pack repo add' with the original "
                        "packages puts back both packages and indexes",
                        bad, files);
}
