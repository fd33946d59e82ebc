/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "resolve/request.h"

#include "base/text.h"
#include "release/builds.h"

#include <string.h>

#define ROLE "(?:-(devel|dev|static|headers|samples))?"
#define VARIABLE "\\$\\{?\\w+\\}?"
/* In libcudnn9-cuda-12-9.3.0.75, the 9 is not CUDA's minor. */
#define CUDA "(-cuda-?(?:\\d{1,2}(?:[-.]\\d{1,2}(?![.\\d]))?|[xX](?:-[yY])?|" VARIABLE ")?)?"
#define VALUE "[^\\s',;()\\\\&|]*"
#define REQUEST                                                                                    \
    "(?<![\\w.+${-])((?:nvidia-|(lib))?cudnn([1-9]\\d?)?" ROLE CUDA ROLE ")(?::[a-z]\\w+)?"        \
    "(?:(==?| = (?=\\d)|[-_](?=[\\d$]|-\\d)(?!\\S*(?:linux|windows)))(" VALUE ")|"                 \
    "(?:\\.(?:x86_64|aarch64|ppc64le))?(?![\\w/-]|\\.\\w))"
enum { NAME = 1, LIB, MAJOR, ROLE_BEFORE, CUDA_PART, ROLE_AFTER, JOINT, VALUE_PART };

#define FILE_SUFFIX                                                                                \
    "(?:[._](?:amd64|arm64|ppc64el|x86_64|aarch64|ppc64le))?(?:\\.deb|\\.rpm)?[.:]?$"
/* Any part may be missing. */
#define LABELLED "^(?:0:)?v?([^-+]*?)(?:-([\\d*]{1,4}))?(?:([+.-]|%2[bB])((?:cuda)+)-?(.*))$"
#define UNLABELLED "^(?:0:)?v?([^-+]*)(?:-([\\d*]{1,4}))?(?:([+.])()(.*))?$"
enum { RELEASE = 1, REVISION, SEPARATOR, WORD, LABEL };

static void copy_tamed(char *to, gsize size, const char *text)
{
    g_strlcpy(to, text, size);
    g_strcanon(to, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._+-*?~:%${}", '?');
}

/* What is wrong with a part that should have been numbers. */
static Flaw flaw_of(const char *part)
{
    if (!*part)
        return FLAW_UNSET;
    if (strchr(part, '$') || strstr(part, "{{"))
        return FLAW_UNEXPANDED;
    return text_matches("(?i)^[\\dxyz.-]+$", part) && strpbrk(part, "xyzXYZ") ? FLAW_PLACEHOLDER
                                                                              : FLAW_SHAPE;
}

static void read_cuda(Request *request, const char *text)
{
    g_auto(GStrv) known = text_match("^([1-9]\\d?)(?:[-.](\\d{1,2}))?(?!\\d)", text);

    if (known)
        request->cuda =
            (Version){{text_number(known[1]), text_number(known[2])}, *known[2] ? 2 : 1};
    if (!text_matches("^(?:\\d{1,2}(?:[-.]\\d{1,2})?|[\\d.]*[*?][\\d.*?]*)$", text))
        request->flaws |= flaw_of(text);
}

static void read_release(Request *request, const char *text)
{
    if (builds_pattern_is_valid(text))
        g_strlcpy(request->pattern, text, sizeof request->pattern);
    if (!*request->pattern || strpbrk(text, "xX"))
        request->flaws |= flaw_of(text);

    /* Where name and version disagree, the version was the more deliberate. */
    g_auto(GStrv) major = text_match("^([1-9]\\d?)(?:\\.|$)", request->pattern);
    if (major)
        request->major = text_number(major[1]);
    /* 8.x.x.x asks for nothing that libcudnn8 does not. */
    if (text_matches("^(?:\\d+|[*xX])(?:\\.[*xX])*$", request->pattern))
        *request->pattern = '\0';
}

void request_set_version(Request *request, const char *version)
{
    g_autofree char *bare =
        g_regex_replace_literal(text_regex(FILE_SUFFIX), version, -1, 0, "", 0, NULL);

    copy_tamed(request->version, sizeof request->version, bare);
    g_auto(GStrv) labelled = text_match(LABELLED, request->version);
    g_auto(GStrv) unlabelled = text_match(UNLABELLED, request->version);
    GStrv part = labelled ? labelled : unlabelled;
    if (!part) {
        request->flaws |= flaw_of(request->version);
        return;
    }
    read_release(request, part[RELEASE]);
    request->revision = text_number(part[REVISION]);
    if (!*part[SEPARATOR])
        return;
    request->has_label = TRUE;
    request->spelt_rpm |= *part[SEPARATOR] == '.';
    request->spelt_deb |= *part[SEPARATOR] == '+';
    if (*part[LABEL] != '*')
        read_cuda(request, part[LABEL]);
    if (request->cuda.count && (!g_str_equal(part[WORD], "cuda") || *part[SEPARATOR] == '-'))
        request->flaws |= FLAW_SHAPE;
}

static Role role_of(char *const *group, const Version *cuda)
{
    const char *word = *group[ROLE_BEFORE] ? group[ROLE_BEFORE] : group[ROLE_AFTER];

    for (Role role = ROLE_HEADERS; role <= ROLE_SAMPLES; role++)
        if (g_str_has_prefix(word, role_name(role)))
            return role;
    return *group[LIB] ? ROLE_RUNTIME : cuda->count > 1 ? ROLE_LABEL : ROLE_META;
}

const char *request_find(const char *text, Request *request, const char **start)
{
    g_autoptr(GMatchInfo) match = NULL;
    int from, to;

    if (!g_regex_match(text_regex(REQUEST), text, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, &from, &to))
        return NULL;
    g_auto(GStrv) group = text_match(REQUEST, text);
    *request = (Request){
        .major = text_number(group[MAJOR]),
        .spelt_deb = text_matches("-dev\\b", group[NAME]),
        .spelt_rpm = text_matches("-devel", group[NAME]),
        .joint = *group[JOINT],
    };
    copy_tamed(request->name, sizeof request->name, group[NAME]);
    if (*group[CUDA_PART]) {
        const char *cuda = group[CUDA_PART] + strlen("-cuda");
        read_cuda(request, cuda + (*cuda == '-'));
    }
    request->roles = ROLE_BIT(role_of(group, &request->cuda));
    if (*group[JOINT])
        request_set_version(request, group[VALUE_PART]);
    if (start)
        *start = text + from;
    return text + to;
}

Version request_release(const Request *request)
{
    g_auto(GStrv) known = text_match("^\\d+(?:\\.\\d+)*", request->pattern);
    Version release = {{request->major}, request->major > 0};

    if (known)
        version_parse(known[0], &release);
    return release;
}
