/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "repo/publish.h"

#include "base/error.h"
#include "base/folder.h"
#include "base/list.h"
#include "base/progress.h"
#include "repo/index.h"
#include "repo/rpm-file.h"
#include "repo/tree.h"
#include "repo/trust.h"

#include <stdio.h>
#include <sys/stat.h>

/* The indexes that are out of date, as a list that borrows them. */
static GPtrArray *stale_among(const GPtrArray *indexes, const Repo *repo)
{
    GPtrArray *stale = g_ptr_array_new();

    for_each (Index, index, indexes)
        if (!index_is_current(index, repo))
            g_ptr_array_add(stale, index);
    return stale;
}

static gboolean needs_signing(const Repo *repo, const Entry *entry)
{
    return entry->format == FORMAT_RPM && g_strcmp0(entry->signer, repo->subkey) != 0;
}

/* Only when there is something to sign, so that pruning files takes no key. */
static gboolean open_signer(Repo *repo, const GPtrArray *indexes, GError **error)
{
    if (repo->signer || !repo->subkey)
        return TRUE;
    g_autoptr(GPtrArray) stale = stale_among(indexes, repo);
    gboolean needed = stale->len > 0;
    for_each (const Entry, entry, repo->entries)
        needed |= needs_signing(repo, entry);
    return !needed || trust_sign_with(repo, NULL, error);
}

static gboolean stage_signed(const Repo *repo, const Stage *stage, Entry *entry, const char *source,
                             GError **error)
{
    g_autofree char *copy = g_build_filename(stage->path, "signing.rpm", NULL);
    DigestValue sha256;
    struct stat status;

    if (!tree_copy(stage->path, "signing.rpm", source, entry->sha256, error) ||
        !rpm_file_sign(copy, repo->signer, error) ||
        !rpm_file_verify_signed(copy, repo->keys, error) ||
        !tree_digest(stage->path, "signing.rpm", &sha256, error))
        return FALSE;
    g_free(entry->sha256);
    entry->sha256 = g_strdup(sha256.hex);
    g_free(entry->signer);
    entry->signer = g_strdup(repo->subkey);

    g_autofree char *path = entry_path(entry, 0);
    g_autofree char *target = tree_make_way(stage->path, path, error);
    if (!target)
        return FALSE;
    if (stat(copy, &status) < 0 || rename(copy, target) < 0)
        return fail_errno(error, "cannot write '%s'", target);
    entry->size = (guint64)status.st_size;
    return TRUE;
}

/* Stages what the repository lacks of this entry, and adds those paths to staged. */
static gboolean stage_entry(const Repo *repo, const Stage *stage, Entry *entry, GPtrArray *staged,
                            GError **error)
{
    g_autofree char *path = entry_path(entry, 0);
    g_autofree char *served = g_build_filename(repo->root, path, NULL);
    gboolean signing = needs_signing(repo, entry), fresh = signing || entry->source;
    const char *source = entry->source ? entry->source : served;

    if (signing ? !stage_signed(repo, stage, entry, source, error)
                : fresh && !tree_copy(stage->path, path, source, entry->sha256, error))
        return FALSE;

    g_autoptr(GPtrArray) paths = repo_entry_paths(repo, entry);
    g_autofree char *first =
        g_build_filename(fresh ? stage->path : repo->root, paths->pdata[0], NULL);
    for (guint i = fresh ? 0 : 1; i < paths->len; i++) {
        if (!fresh && tree_has(repo->root, paths->pdata[i]))
            continue;
        if (i > 0 && !tree_copy(stage->path, paths->pdata[i], first, entry->sha256, error))
            return FALSE;
        g_ptr_array_add(staged, g_strdup(paths->pdata[i]));
    }
    return TRUE;
}

static GPtrArray *stage_entries(const Repo *repo, const Stage *stage, GError **error)
{
    g_autoptr(GPtrArray) staged = strings_new();
    guint64 to_copy = 0, to_sign = 0;
    gboolean done = TRUE;

    for_each (const Entry, entry, repo->entries) {
        to_copy += entry->source || needs_signing(repo, entry) ? entry->size : 0;
        to_sign += needs_signing(repo, entry) ? entry->size : 0;
    }
    if (!folder_check_room(repo->root, to_copy, error))
        return NULL;
    progress_begin("Storing", to_copy + to_sign);
    for_each (Entry, entry, repo->entries)
        done = done && stage_entry(repo, stage, entry, staged, error);
    progress_end();
    return done && index_apt_describe(repo, stage, error) ? g_steal_pointer(&staged) : NULL;
}

/* Enters the files that go out of use. When that was, is not known until the switch is done. */
static void retire(Repo *repo)
{
    g_autoptr(GHashTable) named = repo_named_paths(repo);
    GHashTableIter iterator;
    void *path;

    for (g_hash_table_iter_init(&iterator, repo->named_before);
         g_hash_table_iter_next(&iterator, &path, NULL);)
        json_object_set_new(repo->retired, path, json_integer(0));
    for (g_hash_table_iter_init(&iterator, named); g_hash_table_iter_next(&iterator, &path, NULL);)
        json_object_del(repo->retired, path);
}

static gboolean finish(Repo *repo, GError **error)
{
    const char *path;
    json_t *time;

    json_object_foreach (repo->retired, path, time)
        if (json_integer_value(time) == 0)
            json_object_set_new(repo->retired, path,
                                json_integer(g_get_real_time() / G_USEC_PER_SEC));
    repo->finished = TRUE;
    return repo_save(repo, error);
}

static gboolean commit(Repo *repo, const Stage *stage, const GPtrArray *packages,
                       const GPtrArray *indexes, GError **error)
{
    g_autofree char *keys = repo_keys_text(repo);
    g_autofree char *served_keys = tree_read(repo->root, REPO_KEYS, NULL);
    gboolean new_keys = repo->subkey && g_strcmp0(keys, served_keys) != 0;

    for_each (const char, path, packages)
        if (!stage_move(stage, path, error))
            return FALSE;
    retire(repo);
    if (indexes->len || new_keys) {
        repo->finished = FALSE;
        if (!repo_save(repo, error))
            return FALSE;
    }
    if (new_keys && !tree_write_text(repo->root, REPO_KEYS, keys, error))
        return FALSE;
    for_each (const Index, index, indexes)
        if (!stage_switch(stage, index->folder, index->kind->front, error))
            return FALSE;
    return finish(repo, error);
}

gboolean repo_publish(Repo *repo, GError **error)
{
    g_autoptr(GPtrArray) indexes = indexes_of(repo);
    g_autoptr(Stage) stage =
        open_signer(repo, indexes, error) ? stage_new(repo->root, error) : NULL;
    g_autoptr(GPtrArray) packages = stage ? stage_entries(repo, stage, error) : NULL;

    if (!packages)
        return FALSE;
    g_autoptr(GPtrArray) stale = stale_among(indexes, repo);
    for_each (const Index, index, stale)
        if (!index_build(index, repo, stage, error))
            return FALSE;
    if (commit(repo, stage, packages, stale, error))
        return TRUE;
    g_prefix_error(error, "the change is not complete, so run the command again: ");
    return FALSE;
}
