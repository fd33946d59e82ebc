/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads what was asked for: an install command, a list of packages, or "cuDNN 8.3 for CUDA 11.6".
 */
#include "base/text.h"
#include "resolve/scanner.h"

#include <string.h>

#define COMMAND                                                                                    \
    "(?<![\\w-])(?:(apt|apt-get|aptitude)|(dnf5?|microdnf)|(yum)|(zypper))"                        \
    "(?: +-\\S+(?: +[^\\s=-]*[=:]\\S+)?){0,32} +(?:install|in|reinstall|downgrade)(?: |$)"
#define RELEASE_WISH                                                                               \
    "(?i)^ *(?:(?:lib)?cudnn\\d{0,2} +)?v?(\\d[\\w.*+-]*)(?:,? +(?:(?:for|on|with) +)?cuda *"      \
    "(\\d{1,2}(?:\\.\\d{1,2})?))?$"

static const char *const installers[] = {"apt-get", "dnf", "yum", "zypper"};

gboolean scan_is_command(const char *line)
{
    return scan_mentions(line, (const char *[]){"apt", "dnf", "yum", "zypper", NULL}) &&
           text_matches(COMMAND, line);
}

static const char *installer_of(const char *line)
{
    g_auto(GStrv) groups = text_match(COMMAND, line);

    for (gsize i = 0; groups && i < G_N_ELEMENTS(installers); i++)
        if (*groups[i + 1])
            return installers[i];
    return NULL;
}

static void ask(Scanner *scanner, const Request *request)
{
    if (scanner->asked_count < G_N_ELEMENTS(scanner->asked))
        scanner->asked[scanner->asked_count++] = *request;
}

static void ask_all(Scanner *scanner, const char *text)
{
    for (Request request; (text = request_find(text, &request, NULL));)
        ask(scanner, &request);
}

static gboolean is_package_list(const char *line)
{
    Request request;

    for (const char *start, *end; *(line += strspn(line, " ',\\")); line = end)
        if (!(end = request_find(line, &request, &start)) || start != line)
            return FALSE;
    return TRUE;
}

static gboolean read_release_wish(Scanner *scanner, const char *line)
{
    g_auto(GStrv) groups = text_match(RELEASE_WISH, line);
    Request request = {.name = "cuDNN", .roles = ROLE_BIT(ROLE_DEV)};

    /* Any number will not do. */
    if (!groups || !text_matches("(?i)cud|^ *v?[5-9](?:\\.\\d+){3}", line))
        return FALSE;
    request_set_version(&request, groups[1]);
    version_parse(groups[2], &request.cuda);
    ask(scanner, &request);
    return TRUE;
}

void scan_command(Scanner *scanner, const char *line)
{
    if (!scanner->command_goes_on && scan_is_command(line)) {
        scanner->asked_count = 0;
        scanner->asked_of = installer_of(line);
    } else if (!scanner->command_goes_on) {
        if (!scanner->has_output && is_package_list(line))
            ask_all(scanner, line);
        else if (!g_str_has_suffix(line, "\\")) /* the install may be further on in this command */
            scanner->has_output = scanner->has_output || !read_release_wish(scanner, line);
        return;
    }
    ask_all(scanner, line);
    scanner->command_goes_on = g_str_has_suffix(line, "\\");
}
