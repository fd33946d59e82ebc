/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads what a log gives away about the machine that wrote it. */
#include "base/text.h"
#include "resolve/scanner.h"

#include <string.h>

#define CONTAINER                                                                                  \
    "^(?:\\S+ +)?(?:#\\d+ (?:\\d+\\.\\d+ |\\[)|Step \\d+/\\d+ : |ERROR: failed to solve)"
#define ANSIBLE "(?:fatal|failed): \\[[^\\]]+\\]"
/* Never nvidia-smi's "CUDA Version: 12.2", which is only the highest that the driver allows. */
#define TOOLKIT                                                                                    \
    "(?:nvidia/cuda:|\\bCUDA_VERSION=|/usr/local/cuda-|Cuda compilation tools, release |"          \
    "\\bcuda-(?:toolkit|cudart|nvcc|libraries)(?:-dev|-devel)?-)([1-9]\\d?)[-.](\\d{1,2})\\b"
#define REPOSITORY "/compute/(?:cuda|machine-learning)/repos/(\\w{1,20})/(\\w+)"
#define IMAGE "nvidia/cuda:\\S*-((?:ubuntu|rockylinux|centos)[\\d.]{1,5})\\b"

static void note_cuda(Scanner *scanner, const char *line)
{
    g_auto(GStrv) group = text_match(TOOLKIT, line);
    g_autofree char *text = group ? g_strjoin(".", group[1], group[2], NULL) : NULL;
    Version *known = &scanner->scan.cuda, cuda;

    if (scanner->cuda_is_disputed || !text || !version_parse(text, &cuda))
        return;
    scanner->cuda_is_disputed = known->count && known->part[0] != cuda.part[0];
    if (scanner->cuda_is_disputed)
        *known = (Version){0};
    else if (!known->count)
        *known = cuda;
    else if (!version_agrees(known, &cuda))
        *known = version_prefix(known, 1);
}

static void note_platform(Scanner *scanner, const Platform *platform)
{
    const Platform **known = &scanner->scan.platform;

    if (!platform)
        return;
    scanner->platform_is_disputed |= *known && *known != platform;
    *known = scanner->platform_is_disputed ? NULL : platform;
}

static void note_distribution(Scanner *scanner, const char *name)
{
    char *known = scanner->scan.distribution;
    g_autofree char *plain = g_regex_replace_literal(text_regex("\\."), name, -1, 0, "", 0, NULL);

    scanner->distribution_is_disputed |= *known && !g_str_equal(known, plain);
    g_strlcpy(known, scanner->distribution_is_disputed ? "" : plain,
              sizeof scanner->scan.distribution);
}

void scan_clues(Scanner *scanner, const char *line)
{
    Scan *scan = &scanner->scan;

    if (!scan->in_container && scan_mentions(line, (const char *[]){"#", "Step ", "solve", NULL}))
        scan->in_container = text_matches(CONTAINER, line);
    if (!scan->by_ansible && strstr(line, ": ["))
        scan->by_ansible = text_matches(ANSIBLE, line);
    /* zypper's dependency errors are worded as dnf's are, but follow this line. */
    if (strstr(line, "Resolving package dependencies..."))
        scanner->asked_of = "zypper";
    if (scan_mentions(line, (const char *[]){"cuda-", "cuda:", "CUDA_VERSION", "Cuda ", NULL}))
        note_cuda(scanner, line);
    if (!scan_mentions(line, (const char *[]){"/repos/", "cuda:", NULL}))
        return;

    g_auto(GStrv) repository = text_match(REPOSITORY, line);
    g_auto(GStrv) image = text_match(IMAGE, line);
    if (repository || image)
        note_distribution(scanner, (repository ? repository : image)[1]);
    if (repository)
        note_platform(scanner, g_str_equal(repository[2], "arm64") ? &platform_jetson
                                                                   : platform_named(repository[2]));
}
