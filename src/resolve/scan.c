/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Passes each line to the scanner's parts, and keeps one symptom for each problem. */
#include "resolve/scanner.h"

#include <string.h>

static gboolean is_from_installer(const Symptom *symptom)
{
    return symptom->kind <= SYMPTOM_LAST_OF_INSTALLERS;
}

static gboolean is_versioned(const Request *request)
{
    return *request->version || request->flaws;
}

static gboolean are_of_one_family(const Request *a, const Request *b)
{
    return a->major == b->major && version_agrees(&a->cuda, &b->cuda);
}

static gboolean is_same_problem(const Symptom *known, const Symptom *symptom)
{
    const Request *a = &known->request, *b = &symptom->request;

    if (!is_from_installer(known) || !is_from_installer(symptom))
        return known->kind == symptom->kind && (!a->major || !b->major || are_of_one_family(a, b));
    return are_of_one_family(a, b) &&
           (!is_versioned(a) || !is_versioned(b) || g_str_equal(a->pattern, b->pattern));
}

static void merge(Symptom *known, Symptom *symptom)
{
    guint roles = known->request.roles | symptom->request.roles;

    if (symptom->kind > known->kind) {
        Symptom earlier = *known;
        *known = *symptom;
        *symptom = earlier;
    }
    /* yum names the needy package on a line of its own. */
    if (known->kind == SYMPTOM_DEPENDENCY && symptom->kind == SYMPTOM_NO_PACKAGE)
        known->within_family |= roles != known->request.roles;
    if (!is_versioned(&known->request) && is_versioned(&symptom->request))
        known->request = symptom->request;
    known->request.roles = roles;
}

/* An error names one package, and often no version. The command had the rest. */
static void complete_from_command(const Scanner *scanner, Request *request)
{
    for (guint i = 0; i < scanner->asked_count; i++) {
        const Request *asked = &scanner->asked[i];
        guint roles = request->roles | asked->roles;

        if (asked->major != request->major)
            continue;
        if (!is_versioned(request) && *asked->version && !(asked->flaws & FLAW_UNEXPANDED))
            request_set_version(request, asked->version);
        request->roles = roles;
    }
}

void scanner_add(Scanner *scanner, Symptom symptom)
{
    Scan *scan = &scanner->scan;

    symptom.line = scanner->line;
    if (is_from_installer(&symptom))
        complete_from_command(scanner, &symptom.request);
    for (guint i = 0; i < scan->count; i++)
        if (is_same_problem(&scan->symptoms[i], &symptom)) {
            merge(&scan->symptoms[i], &symptom);
            return;
        }
    if (scan->count < SCAN_MAX_SYMPTOMS)
        scan->symptoms[scan->count++] = symptom;
    else
        scan->has_more = TRUE;
}

gboolean scan_mentions(const char *line, const char *const *words)
{
    for (; *words; words++)
        if (strstr(line, *words))
            return TRUE;
    return FALSE;
}

static void take_line(const char *line, guint64 number, void *data)
{
    Scanner *scanner = data;

    scanner->line = number;
    scan_clues(scanner, line);
    if (scan_runtime(scanner, line) || scan_installer(scanner, line))
        scanner->has_output = TRUE;
    else
        scan_command(scanner, line);
}

Scanner *scanner_new(void)
{
    Scanner *scanner = g_new0(Scanner, 1);

    scanner->lines = lines_new(take_line, scanner);
    return scanner;
}

void scanner_feed(Scanner *scanner, const void *bytes, gsize size)
{
    lines_feed(scanner->lines, bytes, size);
}

const Scan *scanner_finish(Scanner *scanner)
{
    lines_finish(scanner->lines);
    /* In a log, a command that met no error has succeeded. Alone, it is a wish. */
    for (guint i = 0; !scanner->has_output && i < scanner->asked_count; i++)
        scanner_add(scanner, (Symptom){.kind = SYMPTOM_WISH, .request = scanner->asked[i]});
    if (!scanner->scan.installer)
        scanner->scan.installer = scanner->asked_of;
    return &scanner->scan;
}

void scanner_free(Scanner *scanner)
{
    lines_free(scanner->lines);
    g_free(scanner);
}
