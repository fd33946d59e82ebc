/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "repo/repo.h"

#include "base/error.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "repo/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOCK_FILE ".lock"

static gboolean take_lock(Repo *repo, RepoAccess access, RepoNotify notify, GError **error)
{
    g_autofree char *path = g_build_filename(repo->root, LOCK_FILE, NULL);
    gboolean reading = access == REPO_READ;
    int kind = reading ? LOCK_SH : LOCK_EX;
    struct stat status;

    if (access == REPO_CREATE && !folder_make(repo->root, error))
        return FALSE;
    repo->lock = open(path, O_CLOEXEC | (reading ? O_RDONLY : O_RDWR | O_CREAT), 0666);
    /* A mirror has no lock, and no writer to fear. */
    if (repo->lock < 0)
        return reading || fail_errno(error, "cannot write '%s'", path);
    int result = flock(repo->lock, kind | LOCK_NB);
    if (result < 0 && errno == EWOULDBLOCK) {
        notify("Waiting for another cudnn-pack to finish with '%s'...", repo->root);
        result = flock(repo->lock, kind);
    }
    gboolean held = (result == 0 && fstat(repo->lock, &status) == 0) ||
                    (signals_check(error) && fail_errno(error, "cannot lock '%s'", path));
    if (held && status.st_nlink > 0)
        return TRUE;
    close(repo->lock);
    repo->lock = -1;
    /* Whoever held it failed to start a repository, and took the lock file away: see repo_free. */
    return held && take_lock(repo, access, notify, error);
}

/* Whoever may read the folder, or write to it as its group, may do so with what goes into it.
 * Otherwise one publish under a strict umask would hide the indexes from the web server. */
static void widen_umask(const char *root)
{
    struct stat status;

    if (stat(root, &status) == 0)
        umask(umask(0) & ~(status.st_mode & 0775));
}

static json_t *majors_to_json(guint64 majors)
{
    json_t *array = json_array();

    for_each_cuda (major, majors)
        json_array_append_new(array, json_integer(major));
    return array;
}

static json_t *to_json(const Repo *repo)
{
    json_t *keys = json_array(), *entries = json_array();

    for_each (const Key, key, repo->keys)
        json_array_append_new(keys, key_to_json(key));
    for_each (const Entry, entry, repo->entries)
        json_array_append_new(entries, entry_to_json(entry));
    return json_pack("{s:i, s:b, s:s*, s:o, s:{s:o, s:o}, s:o, s:o, s:o}",          //
                     "format", REPO_FORMAT, "finished", repo->finished,             //
                     "signer", repo->subkey, "keys", keys,                          //
                     "cuda", "deb", majors_to_json(repo->majors[FORMAT_DEB]),       //
                     "rpm", majors_to_json(repo->majors[FORMAT_RPM]),               //
                     "packages", entries, "indexes", json_deep_copy(repo->indexes), //
                     "retired", json_deep_copy(repo->retired));
}

static gboolean from_json(Repo *repo, json_t *record)
{
    json_t *keys, *majors[FORMATS], *entries, *indexes, *retired, *item;
    const char *subkey = NULL;
    size_t i;

    if (json_unpack(record, "{s:b, s?s, s:o, s:{s:o, s:o}, s:o, s:o, s:o}", "finished",
                    &repo->finished, "signer", &subkey, "keys", &keys, "cuda", "deb",
                    &majors[FORMAT_DEB], "rpm", &majors[FORMAT_RPM], "packages", &entries,
                    "indexes", &indexes, "retired", &retired) < 0 ||
        !json_is_array(entries) || json_object_update(repo->indexes, indexes) < 0 ||
        json_object_update(repo->retired, retired) < 0)
        return FALSE;
    repo->subkey = g_strdup(subkey);
    for (Format format = 0; format < FORMATS; format++)
        json_array_foreach (majors[format], i, item)
            repo->majors[format] |= CUDA_BIT((guint)json_integer_value(item) % CUDA_LIMIT);
    json_array_foreach (keys, i, item)
        g_ptr_array_add(repo->keys, key_from_json(item));
    json_array_foreach (entries, i, item)
        g_ptr_array_add(repo->entries, entry_from_json(item));
    return !g_ptr_array_find(repo->keys, NULL, NULL) &&
           !g_ptr_array_find(repo->entries, NULL, NULL) &&
           (subkey ? repo_key(repo, subkey) != NULL : repo->keys->len == 0);
}

static gboolean load(Repo *repo, RepoAccess access, GError **error)
{
    g_autofree char *text = tree_read(repo->root, REPO_RECORD, error);

    if (!text)
        return FALSE;
    repo->saved = json_loads(text, 0, NULL);
    json_int_t format = json_integer_value(json_object_get(repo->saved, "format"));
    if (format > REPO_FORMAT)
        return fail(error, STATUS_INCOMPATIBLE,
                    "'%s' has repository format %" JSON_INTEGER_FORMAT
                    ", and this cudnn-pack knows only %d; use a newer cudnn-pack",
                    repo->root, format, REPO_FORMAT);
    return (format == REPO_FORMAT && from_json(repo, repo->saved)) ||
           fail(error, access == REPO_READ ? STATUS_PROBLEM : STATUS_ENVIRONMENT,
                "'%s/%s' is damaged; restore it, or add the packages to a new folder", repo->root,
                REPO_RECORD);
}

/* The record is written before any index, so an index without one is not ours to replace. */
static gboolean check_unclaimed(const Repo *repo, GError **error)
{
    g_autoptr(GPtrArray) paths = tree_list(repo->root, "yum", error);
    gboolean claimed = tree_has(repo->root, "apt/dists");

    if (!paths)
        return FALSE;
    for_each (const char, path, paths)
        claimed |= text_matches("/repodata/", path);
    return !claimed || fail(error, STATUS_INCOMPATIBLE,
                            "'%s' has indexes but no %s; restore that file, or use a new folder",
                            repo->root, REPO_RECORD);
}

Repo *repo_open(const char *root, RepoAccess access, RepoNotify notify, GError **error)
{
    g_autoptr(Repo) repo = g_new(Repo, 1);

    *repo = (Repo){.root = g_strdup(root),
                   .warnings = strings_new(),
                   .entries = entries_new(),
                   .keys = g_ptr_array_new_with_free_func((GDestroyNotify)key_free),
                   .indexes = json_object(),
                   .retired = json_object(),
                   .finished = TRUE,
                   .lock = -1,
                   .made_root = !g_file_test(root, G_FILE_TEST_EXISTS)};
    if (!*root)
        return fail_null(error, STATUS_USAGE,
                         "the repository's folder is empty text; is a shell variable unset?");
    if (access != REPO_CREATE && !tree_has(root, REPO_RECORD))
        return fail_null(error, STATUS_ENVIRONMENT,
                         "'%s' is not a repository: it has no readable %s; 'cudnn-pack repo add' "
                         "starts one",
                         root, REPO_RECORD);
    if (access >= REPO_WRITE)
        widen_umask(root);
    if (access != REPO_PEEK && !take_lock(repo, access, notify, error))
        return NULL;
    gboolean is_new = access == REPO_CREATE && !tree_has(root, REPO_RECORD);
    if (is_new ? !check_unclaimed(repo, error) : !load(repo, access, error))
        return NULL;
    repo->named_before = repo_named_paths(repo);
    return g_steal_pointer(&repo);
}

gboolean repo_save(Repo *repo, GError **error)
{
    g_autoptr(json_t) record = to_json(repo);

    if (json_equal(record, repo->saved))
        return TRUE;
    g_autofree char *text = json_dumps(record, JSON_INDENT(1));
    if (!tree_write_text(repo->root, REPO_RECORD, text, error))
        return FALSE;
    json_decref(repo->saved);
    repo->saved = g_steal_pointer(&record);
    return TRUE;
}

GPtrArray *repo_entry_paths(const Repo *repo, const Entry *entry)
{
    GPtrArray *paths = strings_new();

    g_ptr_array_add(paths, entry_path(entry, 0));
    if (entry->format == FORMAT_RPM && !entry->cuda)
        for_each_cuda (major, repo->majors[FORMAT_RPM])
            g_ptr_array_add(paths, entry_path(entry, major));
    return paths;
}

GHashTable *repo_named_paths(const Repo *repo)
{
    GHashTable *named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *folder, *file;
    json_t *index, *digest;

    for_each (const Entry, entry, repo->entries) {
        g_autoptr(GPtrArray) paths = repo_entry_paths(repo, entry);

        for_each (const char, path, paths)
            g_hash_table_add(named, g_strdup(path));
    }
    json_object_foreach (repo->indexes, folder, index)
        json_object_foreach (json_object_get(index, "files"), file, digest)
            g_hash_table_add(named, g_strdup(file));
    return named;
}

Key *repo_key(const Repo *repo, const char *name)
{
    for_each (Key, key, repo->keys)
        if (key_is_named(key, name))
            return key;
    return NULL;
}

char *repo_keys_text(const Repo *repo)
{
    GString *text = g_string_new(NULL);

    for_each (const Key, key, repo->keys)
        g_string_append(text, key->armor);
    return g_string_free(text, FALSE);
}

void repo_free(Repo *repo)
{
    g_autofree char *lock_path = g_build_filename(repo->root, LOCK_FILE, NULL);

    /* A first add that failed leaves no trace. */
    if (repo->lock >= 0 && !tree_has(repo->root, REPO_RECORD) && unlink(lock_path) == 0 &&
        repo->made_root)
        rmdir(repo->root);
    if (repo->lock >= 0)
        close(repo->lock);
    g_free(repo->root);
    g_ptr_array_unref(repo->warnings);
    g_ptr_array_unref(repo->entries);
    g_ptr_array_unref(repo->keys);
    g_free(repo->subkey);
    json_decref(repo->indexes);
    json_decref(repo->retired);
    json_decref(repo->saved);
    g_clear_pointer(&repo->named_before, g_hash_table_unref);
    signer_free(repo->signer);
    g_free(repo);
}
