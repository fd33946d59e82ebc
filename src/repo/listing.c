/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "repo/listing.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "repo/tree.h"

#include <fnmatch.h>
#include <string.h>

static gboolean is_stored(const Repo *repo, const Entry *entry)
{
    g_autoptr(GPtrArray) paths = repo_entry_paths(repo, entry);

    for_each (const char, path, paths)
        if (!tree_matches(repo->root, path, entry->sha256))
            return FALSE;
    return TRUE;
}

const Entry *listing_add(Repo *repo, Entry *entry, GError **error)
{
    g_autoptr(Entry) offered = entry;
    guint place = 0;

    while (place < repo->entries->len && entry_compare(repo->entries->pdata[place], entry) < 0)
        place++;
    const Entry *listed = place < repo->entries->len ? repo->entries->pdata[place] : NULL;
    if (listed && entry_compare(listed, entry) == 0) {
        /* The signed copy of an rpm is the same package too. */
        if (!g_str_equal(entry->sha256, listed->original_sha256) &&
            !g_str_equal(entry->sha256, listed->sha256))
            return fail_null(error, STATUS_INCOMPATIBLE,
                             "'%s' and '%s' have different bytes for %s %s (%s); hosts would not "
                             "see a change, so build it with a higher --revision",
                             entry->source, listed->source ? listed->source : repo->root,
                             entry->name, entry->version, entry->arch);
        if (listed->source || is_stored(repo, listed))
            return listed;
        g_free(entry->original_sha256);
        entry->original_sha256 = g_strdup(listed->original_sha256);
        g_ptr_array_remove_index(repo->entries, place);
    }
    g_ptr_array_insert(repo->entries, (int)place, g_steal_pointer(&offered));
    if (entry->cuda)
        repo->majors[entry->format] |= CUDA_BIT(entry->cuda);
    return entry;
}

/* Whether the pattern matches the text as either format spells it. */
static gboolean matches_spelling(const char *pattern, const char *text, const char *either,
                                 const char *deb, const char *rpm)
{
    g_autofree char *as_deb =
        g_regex_replace_literal(text_regex(either), text, -1, 0, deb, 0, NULL);
    g_autofree char *as_rpm =
        g_regex_replace_literal(text_regex(either), text, -1, 0, rpm, 0, NULL);

    return fnmatch(pattern, as_deb, 0) == 0 || fnmatch(pattern, as_rpm, 0) == 0;
}

gboolean listing_remove(Repo *repo, const char *wish, const Format *only, GPtrArray *removed)
{
    g_auto(GStrv) parts = g_strsplit(wish, "=", 2);
    guint before = removed->len;

    for (guint i = 0; parts[0] && i < repo->entries->len;) {
        const Entry *entry = repo->entries->pdata[i];

        if ((!only || entry->format == *only) &&
            matches_spelling(parts[0], entry->name, "-dev(el)?(?=-|$)", "-dev", "-devel") &&
            (!parts[1] || matches_spelling(parts[1], entry->version, "[+.]cuda", "+cuda", ".cuda")))
            g_ptr_array_add(removed, g_ptr_array_steal_index(repo->entries, i));
        else
            i++;
    }
    return removed->len > before;
}

gboolean listing_strands_dnf_hosts(const Repo *repo, const GPtrArray *removed)
{
    for_each (const Entry, gone, removed) {
        gboolean safe = gone->format != FORMAT_RPM || !strstr(gone->version, ".cuda");

        for_each (const Entry, entry, repo->entries)
            safe |= g_str_equal(entry->name, gone->name) && g_str_equal(entry->arch, gone->arch) &&
                    entry->cuda == gone->cuda && entry_compare(entry, gone) > 0;
        if (!safe)
            return TRUE;
    }
    return FALSE;
}

void listing_keep(Repo *repo, guint releases, GPtrArray *removed)
{
    g_autoptr(GHashTable) kept =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    int place = (int)removed->len;

    /* Backwards, the newest version of each name comes first. */
    for (guint i = repo->entries->len; i-- > 0;) {
        const Entry *entry = repo->entries->pdata[i];
        g_autofree char *release = g_strndup(entry->version, strcspn(entry->version, "-"));
        g_autofree char *group =
            g_strdup_printf("%u %s %s %u", entry->format, entry->name, entry->arch, entry->cuda);
        GPtrArray *newest = g_hash_table_lookup(kept, group);

        if (!newest)
            g_hash_table_insert(kept, g_strdup(group), newest = strings_new());
        if (newest->len < releases)
            strings_add_once(newest, release);
        if (!strings_contain(newest, release))
            g_ptr_array_insert(removed, place, g_ptr_array_steal_index(repo->entries, i));
    }
}
