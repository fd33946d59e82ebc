/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the errors of apt, dpkg, dnf, yum, zypper and rpm. Mostly by their shape, since they come
 * in any language: a line counts if it has an error's label or a form that only errors have. */
#include "base/text.h"
#include "resolve/scanner.h"

#include <string.h>

/* apt 2 never translates its "E:". apt 3 and dnf spell the word out. */
#define LABEL                                                                                        \
    "^.*(?<![\\w-])(?:(E)|(Error|ERROR)|(Błąd|Chyba|Eraro|Eroare|Erreur|Erro|Errore|Errorea|"      \
    "Erôr|Fehler|Feil|Fejl|Fel|Fout|Gabim|Galat|Greška|Hata|Hiba|Kamalian|Keralatan|Klaida|Virhe|" \
    "Грешка|Ошибка|Помилка|Қате|خطأ|შეცდომა|ભૂલ|ਗਲਤੀ|දෝෂය|エラー|错误|錯誤|오류)) ?: +(.*)"
enum { APT_LABEL = 1, ENGLISH_LABEL, FOREIGN_LABEL, MESSAGE };

/* Errors that have no label, or that lose it when they are quoted. */
static const struct {
    const char *pattern, *installer;
} phrases[] = {
    {"(?:Unable to locate package|Couldn't find any package|No package matching|"
     "no available installation candidate|Package \\S+ has no installation candidate|"
     "Version \\S+ for \\S+ was not found|Unsupported file|Failed to fetch|cannot access "
     "archive).*",
     "apt-get"},
    {"(?:No match for argument|Unable to find a match|filtered out by .* for argument).*", "dnf"},
    {"No package \\S+ available.*", "yum"},
    {"(?:No provider of '|Package '[^']+' not found|'[^']+' not found in package names).*",
     "zypper"},
    /* In any language, only zypper puts a name with deb's label in one pair of quotes. */
    {"'[a-z\\d-]+=[^ ']*\\+cuda[\\d.]+'[^':{}]*(?:\\.|。)$", "zypper"},
};

/* What is needed is the first group; the rest of the line follows. A listing of dependencies has
 * a comma or nothing after each, where an error has words. */
#define NAME "(?:lib)?cudnn[\\w-]*"
static const struct {
    const char *pattern, *installer;
} dependencies[] = {
    {"(" NAME ")(?::\\w+)? \\(([<=>]+) ([^\\s)]+)\\)(?:;| [^\\s,|])(.*)", "apt-get"},
    {"(?:\\S : | {4})[^\\s:][^:]{0,48}(?<! ): (" NAME ")(?::\\w+)?()() (?!lib)[^\\s,|(\\d<=>](.*)",
     "apt-get"},
    {" depends on (" NAME ")()(); (.*)", "apt-get"},
    {"(" NAME ")(?:\\([\\w-]+\\))? ([<=>]+) (\\d[^\\s,']*)(.*\\.(?:x86_64|aarch64|ppc64le|noarch))",
     "dnf"},
    {"\\.(?:x86_64|aarch64|ppc64le|noarch) \\S+ (" NAME
     ")(?:\\([\\w-]+\\))? ([<=>]+) (\\d[^\\s,']*)()",
     "dnf"},
    {"  Requires: (" NAME ")(?:\\([\\w-]+\\))? ([<=>]+) (\\d\\S*)()$", "yum"},
};
enum { NEEDED = 1, OPERATOR, BOUND, REST };

/* Nothing but an error has a quoted version and a quoted name with no brackets between them. */
#define QUOTED_VERSION "' ?\\d[^\\s']*-\\d[^\\s']* ?'"
#define QUOTED_NAME "' ?" NAME " ?'"
#define QUOTED_PAIR                                                                                \
    "^[^'(]*(?:'[a-z][^']*)?(?:" QUOTED_VERSION "[^'(:=,]{1,40}" QUOTED_NAME "|" QUOTED_NAME       \
    "[^'(:=,]{1,40}" QUOTED_VERSION ")[^(]*$"

static void blame(Scanner *scanner, const char *installer)
{
    if (!scanner->scan.installer)
        scanner->scan.installer = installer;
}

/* libsolv's messages are the same under dnf and zypper. */
static const char *rpm_installer(const Scanner *scanner)
{
    return g_strcmp0(scanner->asked_of, "zypper") == 0 ? "zypper" : "dnf";
}

static void add_dependency(Scanner *scanner, const char *line, char *const *group)
{
    Symptom symptom = {.kind = SYMPTOM_DEPENDENCY};
    g_auto(GStrv) rival = text_match("(?<![\\w.-])\\d+(?:\\.\\d+){2,3}-\\d[\\w.+]*", group[REST]);

    if (*group[OPERATOR] == '<' || !request_find(group[NEEDED], &symptom.request, NULL))
        return;
    if (g_str_equal(group[OPERATOR], "=")) {
        symptom.rival = symptom.request;
        request_set_version(&symptom.request, group[BOUND]);
        if (rival)
            request_set_version(&symptom.rival, rival[0]);
    }
    guint needed = symptom.request.roles;
    for (Request other; (line = request_find(line, &other, NULL));)
        if (other.major == symptom.request.major)
            symptom.request.roles |= other.roles;
    symptom.within_family = symptom.request.roles != needed;
    scanner_add(scanner, symptom);
}

static gboolean read_dependency(Scanner *scanner, const char *line)
{
    /* yum narrates every dependency that it meets. */
    for (gsize i = 0; !strstr(line, "--> ") && i < G_N_ELEMENTS(dependencies); i++) {
        g_auto(GStrv) group = text_match(dependencies[i].pattern, line);
        const char *installer = dependencies[i].installer;

        if (!group)
            continue;
        blame(scanner, g_str_equal(installer, "dnf") ? rpm_installer(scanner) : installer);
        add_dependency(scanner, line, group);
        return TRUE;
    }
    return FALSE;
}

/* The version in a message about one package: quoted, whatever it is, or bare if it looks right. */
static char *find_version(const char *message, const char *start, const char *end)
{
    g_autofree char *others = g_strdup_printf("%.*s\n%s", (int)(start - message), message, end);
    /* The package goes, and with it its own quotes. */
    g_autofree char *rest =
        g_regex_replace_literal(text_regex("' ?\\n ?'"), others, -1, 0, " ", 0, NULL);
    g_auto(GStrv) found = text_match("' ?([!-&(-~]*) ?'(?![a-z])", rest);

    if (!found)
        found = text_match("(?<!\\S)([\\d.x*]*-\\d[!-~]*|\\d+\\.[\\dx*][!-~]*)", rest);
    return found ? g_strdup(found[1]) : NULL;
}

static SymptomKind kind_of(const char *message)
{
    if (text_matches("conflicts with file|overwrite|needs to be reinstalled", message))
        return SYMPTOM_DAMAGED;
    return text_matches("cudnn\\S*\\.(?:deb|rpm)\\b", message) ? SYMPTOM_NO_FILE
                                                               : SYMPTOM_NO_PACKAGE;
}

/* is_sure: the message is an installer's, so that even the bare word "cudnn" is a package. */
static gboolean read_message(Scanner *scanner, const char *message, gboolean is_sure)
{
    Symptom symptom = {.kind = kind_of(message)};
    Request *request = &symptom.request;
    gboolean found = FALSE;

    for (const char *start, *end = message; (end = request_find(end, request, &start));) {
        Symptom own = symptom;

        if (!is_sure && !request->major)
            continue;
        g_autofree char *version = find_version(message, start, end);
        if (own.kind == SYMPTOM_NO_PACKAGE && !found && version && !*request->version &&
            !request_find(end, &(Request){0}, NULL)) {
            own.kind = SYMPTOM_NO_VERSION;
            request_set_version(&own.request, version);
            blame(scanner, "apt-get");
        }
        scanner_add(scanner, own);
        found = TRUE;
    }
    return found;
}

static gboolean read_phrase(Scanner *scanner, const char *line)
{
    for (gsize i = 0; i < G_N_ELEMENTS(phrases); i++) {
        g_auto(GStrv) group = text_match(phrases[i].pattern, line);

        if (group && read_message(scanner, group[0], TRUE)) {
            blame(scanner, phrases[i].installer);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean read_labelled(Scanner *scanner, const char *line)
{
    g_auto(GStrv) group = strchr(line, ':') ? text_match(LABEL, line) : NULL;

    /* Docker repeats the command that failed, for whatever reason it did. */
    if (!group || scan_is_command(group[MESSAGE]) ||
        !read_message(scanner, group[MESSAGE], !*group[ENGLISH_LABEL]))
        return FALSE;
    if (*group[FOREIGN_LABEL] && text_matches("^[^:]+:(?: \\S+)+$", group[MESSAGE]))
        blame(scanner, "dnf");
    else if (!*group[ENGLISH_LABEL])
        blame(scanner, "apt-get");
    return TRUE;
}

/* This error names no package, so it is cuDNN's only if the command was. */
static gboolean read_refusal(Scanner *scanner, const char *line)
{
    if (!scanner->asked_count || !strstr(line, " -y ") ||
        !text_matches("(?:E|Error): .* -y .*--allow-(?:downgrades|change-held)", line) ||
        scan_is_command(line))
        return FALSE;
    scanner_add(scanner, (Symptom){.kind = SYMPTOM_HELD, .request = scanner->asked[0]});
    return TRUE;
}

gboolean scan_installer(Scanner *scanner, const char *line)
{
    if (!strstr(line, "cudnn"))
        return read_refusal(scanner, line);
    if (!request_find(line, &(Request){0}, NULL))
        return FALSE;
    return read_dependency(scanner, line) || read_phrase(scanner, line) ||
           read_labelled(scanner, line) ||
           (text_matches(QUOTED_PAIR, line) && read_message(scanner, line, FALSE));
}
