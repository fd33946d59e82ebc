/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the errors of the loader, the compiler, cuDNN itself and the frameworks that use it. */
#include "base/text.h"
#include "resolve/scanner.h"

#define LIBRARY "(?<file>libcudnn(?:_[a-z_]+)?\\.so(?:\\.(?<major>[1-9]\\d?)(?:\\.\\d+){0,2})?)"
#define NOT_CUDNN "(?<file>lib(?!cudnn)[\\w+-]{1,24}\\.so[.\\d]{0,12})"
#define NUMBER "\\d{1,5}(?:(?:\\.|, )\\d{1,3}){0,2}"
#define LOADED "(?<loaded>" NUMBER ")"
#define WANTED "(?<wanted>" NUMBER ")"

/* Every rule needs one of these. */
static const char *const words[] = {
    "libcudnn.",   "libcudnn_",   "cudnn.h",      "cudnn_version.h", "-lcudnn",      "DNN version",
    "DNN Version", "DNN library", "CUDNN_STATUS", "Could not load",  "to overwrite", NULL};

/* The first that matches decides. */
static const struct {
    SymptomKind kind;
    const char *pattern;
} rules[] = {
    {SYMPTOM_STALE, "(?i)cuDNN version is too old\\. Update to v" WANTED ", was " LOADED},
    {SYMPTOM_STALE, "Loaded runtime CuDNN library: " LOADED ".* compiled with:? " WANTED},
    {SYMPTOM_STALE, "cuDNN version (?:incompatibility|mismatch): .* compiled +against \\(?" WANTED
                    "\\)? but [a-z ]+\\(?" LOADED},
    {SYMPTOM_STALE, "Found cuDNN version " LOADED ", but .* built against version " WANTED},
    {SYMPTOM_MIXED, "CUDNN_STATUS_(?:SUBLIBRARY_)?VERSION_MISMATCH(?! *[=,:])"},
    {SYMPTOM_MIXED,
     LIBRARY ": undefined symbol|version '?libcudnn\\w*\\.so\\.\\d+(?:' not found|$)"},
    {SYMPTOM_OLD_GLIBC, "'(?<file>GLIBC(?:XX)?_[\\d.]{1,12})' .*libcudnn"},
    {SYMPTOM_DAMAGED,
     LIBRARY "(?: is not a symbolic link|: (?:file too short|invalid ELF|wrong ELF class))"},
    {SYMPTOM_DAMAGED, "trying to overwrite '[^']*?(?<file>(?:lib)?cudnn[\\w.]{0,32})'"},
    /* cuDNN names the part that it was loading, and only then the file that is missing. */
    {SYMPTOM_NEEDS_LIBRARY,
     "Could not load (?:dynamic )?library '?libcudnn\\w*\\.so\\.(?<major>[1-9]\\d?)\\S* "
     "(?:Error|dlerror): " NOT_CUDNN ": "},
    {SYMPTOM_NEEDS_LIBRARY, "Could not load library (?<file>lib(?:cublas|cublasLt|nvrtc)\\.so"
                            "(?:\\.\\d{1,2}){0,2})"},
    {SYMPTOM_NO_LIBRARY,
     LIBRARY "(?:: cannot open shared|'? => not found|, needed by .* not found)"},
    {SYMPTOM_NO_LIBRARY, "(?:Could not load (?:dynamic )?library '?|Unable to load any of \\{|"
                         "Couldn't open CUDA library |nothing provides |  Requires: )" LIBRARY},
    /* glibc's message in any language: the name, what failed, and why. */
    {SYMPTOM_NO_LIBRARY, "(?:^|: )" LIBRARY ": [^:/]+: [^:/]+$"},
    {SYMPTOM_NO_HEADER, "(?:[a-z] ?: |[^ -~] ?: )(?<file>cudnn(?:_version)?\\.h) ?: \\S"},
    {SYMPTOM_NO_HEADER, "(?<file>cudnn(?:_version)?\\.h)(?:: No such file|' file not found)"},
    {SYMPTOM_NO_HEADER, "(?:cannot find|unable to find library) (?<file>-lcudnn)\\b"},
};

/* "7.1.2", "8, 3, 2", or CUDNN_VERSION: 7102, and from cuDNN 9, 90100. */
static Version read_version(const char *text)
{
    g_autofree char *dotted = g_regex_replace_literal(text_regex(", "), text, -1, 0, ".", 0, NULL);
    Version version = {0};

    version_parse(dotted, &version);
    guint number = version.part[0], unit = number < 10000 ? 1000 : 10000;
    return number < 1000 ? version
                         : (Version){{number / unit, number % unit / 100, number % 100}, 3};
}

static char *group(const GMatchInfo *match, const char *name)
{
    char *text = g_match_info_fetch_named(match, name);

    return text ? text : g_strdup("");
}

static Symptom read_match(SymptomKind kind, const GMatchInfo *match)
{
    g_autofree char *file = group(match, "file"), *major = group(match, "major");
    g_autofree char *loaded = group(match, "loaded"), *wanted = group(match, "wanted");
    g_auto(GStrv) cuda = text_match("^lib(?:cublas|cublasLt|nvrtc)\\.so\\.([1-9]\\d?)\\b", file);
    Version release = read_version(*wanted ? wanted : major);
    Symptom symptom = {.kind = kind, .loaded = read_version(loaded)};

    g_strlcpy(symptom.file, file, sizeof symptom.file);
    symptom.request.major = release.part[0];
    if (release.count > 1)
        g_strlcpy(symptom.request.pattern, VERSION_TEXT(&release), sizeof symptom.request.pattern);
    if (cuda && version_parse(cuda[1], &symptom.request.cuda))
        symptom.kind = SYMPTOM_NEEDS_CUDA;
    if (kind == SYMPTOM_NO_LIBRARY && !*major)
        symptom.kind = SYMPTOM_NO_HEADER;
    symptom.request.roles = ROLE_BIT(symptom.kind == SYMPTOM_NO_HEADER ? ROLE_DEV : ROLE_RUNTIME);
    return symptom;
}

gboolean scan_runtime(Scanner *scanner, const char *line)
{
    if (!scan_mentions(line, words))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autoptr(GMatchInfo) match = NULL;

        if (g_regex_match(text_regex(rules[i].pattern), line, 0, &match)) {
            scanner_add(scanner, read_match(rules[i].kind, match));
            return TRUE;
        }
    }
    return FALSE;
}
