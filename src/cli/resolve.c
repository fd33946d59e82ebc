/* SPDX-License-Identifier: GPL-3.0-or-later */
/* cudnn-pack resolve: explains an error or a whole log, and prints the commands that fix it. */
#include "base/error.h"
#include "base/input.h"
#include "base/list.h"
#include "cli/choice.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/output.h"
#include "resolve/answer.h"

#include <string.h>
#include <unistd.h>

static char *target_name;
static gboolean is_elsewhere;

static const GOptionEntry options[] = {
    OPTION_VALUE("target", 0, &target_name, "DISTRO", "The distribution: debian11, el9, sles15..."),
    OPTION_FLAG("elsewhere", &is_elsewhere, "Another machine failed: do not read this one"),
    {0},
};

static const Syntax syntax = {
    .command = "resolve",
    .operands = "[TEXT...|FILE]",
    .max_operands = G_MAXUINT,
    .summary = "Explains a cuDNN error, or a whole log, and prints the commands that fix it.\n"
               "It changes nothing. With no argument it reads standard input.",
    .examples = "  apt-get install libcudnn8=8.3.2.44-1+cuda11.6 2>&1 | cudnn-pack resolve\n"
                "  cudnn-pack resolve libcudnn8=8.3.2.44-1+cuda11.6\n"
                "  cudnn-pack resolve build.log --elsewhere --cuda 11.8 --target ubuntu20.04",
    .tables = {choice_options, options},
};

static const char *const kind_names[] = {
    [SYMPTOM_WISH] = "wish",
    [SYMPTOM_NO_PACKAGE] = "no-package",
    [SYMPTOM_NO_FILE] = "no-file",
    [SYMPTOM_HELD] = "held",
    [SYMPTOM_NO_VERSION] = "no-version",
    [SYMPTOM_DEPENDENCY] = "dependency",
    [SYMPTOM_NO_LIBRARY] = "no-library",
    [SYMPTOM_NO_HEADER] = "no-header",
    [SYMPTOM_NEEDS_CUDA] = "needs-cuda",
    [SYMPTOM_NEEDS_LIBRARY] = "needs-library",
    [SYMPTOM_OLD_GLIBC] = "old-glibc",
    [SYMPTOM_STALE] = "stale",
    [SYMPTOM_MIXED] = "mixed",
    [SYMPTOM_DAMAGED] = "damaged",
};

static gboolean scan_file(const char *path, Scan *scan, GError **error)
{
    g_autoptr(Scanner) scanner = scanner_new();
    g_autoptr(File) file = file_open(path, error);

    if (file && isatty(file->fd))
        output_note("Paste the error, then press Enter and Ctrl-D.");
    g_autoptr(Input) input = file ? input_open(file, 1, error) : NULL;
    gboolean has_nul = FALSE;
    const void *data;
    for (gsize size = 1; size;) {
        if (!input || !input_next(input, &data, &size, error))
            return FALSE;
        scanner_feed(scanner, data, size);
        has_nul |= size && memchr(data, '\0', size);
    }
    *scan = *scanner_finish(scanner);
    if (has_nul && !scan->count)
        output_warning("%s is not UTF-8 text; if it is a log, save it as UTF-8", file->name);
    return TRUE;
}

static gboolean scan_operands(GStrv operands, Scan *scan, GError **error)
{
    g_autofree char *text = g_strjoinv(" ", operands);
    g_autoptr(Scanner) scanner = scanner_new();

    if (!*operands || g_str_equal(text, "-"))
        return scan_file("-", scan, error);
    scanner_feed(scanner, text, strlen(text));
    *scan = *scanner_finish(scanner);
    return scan->count || !g_file_test(text, G_FILE_TEST_EXISTS) || scan_file(text, scan, error);
}

static char *subject_of(const Symptom *symptom)
{
    const Request *request = &symptom->request;

    if (*request->name)
        return g_strjoin(*request->version ? " " : "", request->name, request->version, NULL);
    return g_strdup(*symptom->file ? symptom->file : "cuDNN");
}

static json_t *describe_answer(const Answer *answer)
{
    json_t *fixes = json_array();

    for_each (const Fix, fix, answer->fixes)
        json_array_append_new(
            fixes, json_pack("{s:s, s:s, s:o, s:o?}", "kind", fix->kind, "title", fix->title,
                             "commands", json_texts(fix->commands), "tarball",
                             fix->tarball.platform ? choice_describe(&fix->tarball) : NULL));
    return json_pack("{s:s, s:I, s:o, s:o, s:o, s:o, s:o}",                  //
                     "kind", kind_names[answer->symptom->kind],              //
                     "line", (json_int_t)answer->symptom->line,              //
                     "subject", json_text_take(subject_of(answer->symptom)), //
                     "causes", json_texts(answer->causes),                   //
                     "from_host", json_texts(answer->host_facts),            //
                     "fixes", fixes,                                         //
                     "notes", json_texts(answer->notes));
}

static json_t *describe(const GPtrArray *answers, const Situation *situation, gboolean has_more)
{
    json_t *problems = json_array();

    for_each (const Answer, answer, answers)
        json_array_append_new(problems, describe_answer(answer));
    return json_pack("{s:o, s:b, s:s?, s:o, s:o}", "problems", problems, "more", has_more, //
                     "installer", situation ? situation->installer->name : NULL,           //
                     "from_log", situation ? json_texts(situation->log_facts) : json_array(),
                     "from_host", situation ? json_texts(situation->host_facts) : json_array());
}

static void print_sentences(const char *lead, const GPtrArray *sentences)
{
    for_each (const char, sentence, sentences)
        output_line("%s%s", lead, sentence);
}

static void print_fix(const Fix *fix, guint number)
{
    output_line("\nFix %u. %s:", number, fix->title);
    if (fix->tarball.platform) {
        g_autofree char *path = archive_name_path(&fix->tarball);
        output_line(NVIDIA_DOWNLOADS "/%s", path);
    }
    output_line("%s", "");
    print_sentences("    ", fix->commands);
}

static void print_answer(const Answer *answer, const Situation *situation, gboolean is_first)
{
    g_autofree char *subject = subject_of(answer->symptom);
    guint number = 0;

    if (answer->symptom->kind == SYMPTOM_WISH)
        output_line("%sWanted: %s", is_first ? "" : "\n\n", subject);
    else
        output_line("%sProblem: %s (line %" G_GUINT64_FORMAT ")", is_first ? "" : "\n\n", subject,
                    answer->symptom->line);
    print_sentences("", answer->causes);
    if (answer->host_facts->len ||
        (is_first && situation->log_facts->len + situation->host_facts->len))
        output_line("%s", "");
    if (is_first) {
        print_sentences("From the log: ", situation->log_facts);
        print_sentences("From this machine: ", situation->host_facts);
    }
    print_sentences("From this machine: ", answer->host_facts);
    for_each (const Fix, fix, answer->fixes)
        print_fix(fix, ++number);
    if (answer->notes->len)
        output_line("%s", "");
    print_sentences("Note: ", answer->notes);
}

gboolean command_resolve(char **argv, GError **error)
{
    g_auto(GStrv) operands = options_parse(&syntax, argv, error);
    Given given = {.elsewhere = is_elsewhere};
    Scan scan;

    if (!operands || !choice_read(&given.cuda, &given.platform, error) ||
        (target_name && !(given.target = target_named(target_name, error))) ||
        !scan_operands(operands, &scan, error))
        return FALSE;

    g_autoptr(Situation) situation = scan.count ? situation_new(&scan, &given) : NULL;
    g_autoptr(GPtrArray) answers = g_ptr_array_new_with_free_func((GDestroyNotify)answer_free);
    gboolean has_way_out = FALSE;
    for (guint i = 0; situation && i < scan.count; i++) {
        Answer *answer = answer_new(&scan.symptoms[i], situation);

        g_ptr_array_add(answers, answer);
        has_way_out |= answer->fixes->len > 0;
        if (!output_wants_json)
            print_answer(answer, situation, i == 0);
    }
    if (output_wants_json)
        output_json(describe(answers, situation, scan.has_more));
    if (situation && situation->state)
        output_warnings(situation->state->warnings);
    if (scan.has_more)
        output_warning("there are more problems than these first %d", SCAN_MAX_SYMPTOMS);
    if (!scan.count)
        return fail(error, STATUS_PROBLEM,
                    "found no cuDNN problem in this text; errors go to standard error, so pipe a "
                    "command with 2>&1, or name a package, or try 'cudnn-pack doctor'");
    return has_way_out || fail(error, STATUS_PROBLEM, "no known build of cuDNN fixes this");
}
