/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Classification: paths, links and names, in both orders. The input's first line is the file's
 * name, and its first byte picks the stand-in to start from. Each further line is an edit:
 *
 *     - TEXT            leave out the members whose path has that text
 *     f PATH TEXT       add a copy of the first member, of any stand-in, whose path has that text
 *     x PATH TEXT       the same, executable
 *     s PATH TARGET     add a symbolic link; h, a hard link */
#include "target.h"

#include "../fixture.h"

static const char *const standins[] = {"7.6.5.32 10.2", "8.3.2.44 11.5", "9.10.2.21 12",
                                       "8.9.7.29 12 --samples", "8.9.7.29 12 --arch sbsa"};

static const GPtrArray *members_of(gsize index)
{
    return fixture_release(standins[index % G_N_ELEMENTS(standins)])->unpacked->members;
}

static const Blob *find_blob(const char *text)
{
    for (gsize i = 0; i < G_N_ELEMENTS(standins); i++)
        for_each (const Member, member, members_of(i))
            if (strstr(member->path, text))
                return member->blob;
    return find_blob("");
}

static void edit(GPtrArray *members, const char *line)
{
    g_auto(GStrv) word = g_strsplit(line, " ", 3);

    if (g_strv_length(word) == 2 && *line == '-')
        for (guint i = members->len; i-- > 0;)
            if (strstr(((Member *)members->pdata[i])->path, word[1]))
                g_ptr_array_remove_index(members, i);
    g_autoptr(Member) member = g_strv_length(word) == 3 ? member_new(word[1], NULL) : NULL;
    if (!member || member_is_litter(member))
        return;
    member->executable = *line == 'x';
    if (*line != 's' && *line != 'h')
        member->blob = find_blob(word[2]);
    if (member->blob || member_set_link(member, word[2], *line == 's', NULL))
        g_ptr_array_add(members, g_steal_pointer(&member));
}

static char *outcome(char **lines, gboolean reversed)
{
    GPtrArray *members = members_new();
    g_autoptr(GError) error = NULL;

    for_each (const Member, member, members_of((guint8)lines[0][0]))
        g_ptr_array_add(members, fixture_member_copy(member));
    for (char **line = lines + 1; *line; line++)
        edit(members, *line);
    for (guint i = 0; reversed && i < members->len; i++)
        g_ptr_array_insert(members, 0, g_ptr_array_steal_index(members, i));
    g_autoptr(Release) release = fixture_release_of(members, lines[0], &error);
    assert_outcome(release, error, STATUS_UNUSABLE);
    return release ? fixture_describe(release) : NULL;
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    if (!*lines)
        return 0;
    g_autofree char *forwards = outcome(lines, FALSE);
    g_autofree char *backwards = outcome(lines, TRUE);
    g_assert_cmpstr(forwards, ==, backwards);
    return 0;
}
