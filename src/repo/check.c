/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "repo/check.h"

#include "base/list.h"
#include "base/progress.h"
#include "base/signals.h"
#include "repo/index.h"
#include "repo/rpm-file.h"
#include "repo/tree.h"
#include "repo/verifier.h"

#include <string.h>

typedef struct {
    const Repo *repo;
    const Verifier *verifier; /* NULL for an unsigned repository */
    json_t *findings;
    GHashTable *digests; /* of the files read so far, so that each is read once */
} Check;

/* Notes a file as looked at. Its first problem stands. Returns whether it has none. */
static gboolean note(const Check *check, const char *path, const char *problem)
{
    if (!json_is_string(json_object_get(check->findings, path)))
        json_object_set_new(check->findings, path, json_text(problem));
    return !json_is_string(json_object_get(check->findings, path));
}

static gboolean note_error(const Check *check, const char *path, const GError *error)
{
    return note(check, path,
                !error                              ? NULL
                : tree_has(check->repo->root, path) ? error->message
                                                    : "missing");
}

static gboolean check_file(const char *path, const char *sha256, void *data)
{
    const Check *check = data;
    g_autoptr(GError) error = NULL;
    DigestValue actual;

    if (!g_hash_table_contains(check->digests, path)) {
        if (!tree_digest(check->repo->root, path, &actual, &error))
            return note_error(check, path, error);
        g_hash_table_insert(check->digests, g_strdup(path), g_strdup(actual.hex));
    }
    gboolean same = g_strcmp0(g_hash_table_lookup(check->digests, path), sha256) == 0;
    return note(check, path, same ? NULL : "damaged: its SHA-256 is not the published one");
}

static void check_entry(Check *check, const Entry *entry)
{
    g_autoptr(GPtrArray) paths = repo_entry_paths(check->repo, entry);

    for_each (const char, path, paths) {
        g_autofree char *file = g_build_filename(check->repo->root, path, NULL);
        g_autoptr(GError) error = NULL;

        if (check_file(path, entry->sha256, check) && check->verifier &&
            entry->format == FORMAT_RPM)
            rpm_file_verify_signed(file, check->repo->keys, &error);
        note_error(check, path, error);
    }
}

static void check_signatures(const Check *check, const Index *index, const char *text)
{
    for (gsize i = 0; check->verifier && index->kind->signatures[i].name; i++) {
        g_autofree char *path =
            g_build_filename(index->folder, index->kind->signatures[i].name, NULL);
        g_autoptr(GError) error = NULL;
        g_autofree char *signature = tree_read(check->repo->root, path, &error);

        if (signature)
            verifier_check(check->verifier, text, signature, index->kind->signatures[i].kind,
                           &error);
        note_error(check, path, error);
    }
}

static void check_index(Check *check, const Index *index)
{
    const Repo *repo = check->repo;
    g_autofree char *top = g_build_filename(index->folder, index->kind->top, NULL);
    g_autoptr(GError) error = NULL;
    const char *path;
    json_t *digest;

    /* While a change is unfinished, the index being served may be the one before, or none. */
    if (repo->finished)
        json_object_foreach (index_files(index, repo), path, digest)
            check_file(path, json_string_value(digest), check);
    else if (!tree_has(repo->root, index->folder))
        return;

    g_autofree char *text = tree_read(repo->root, top, &error);
    /* Signatures and digests that disagree with a damaged top are not at fault. */
    if (!note_error(check, top, error))
        return;
    check_signatures(check, index, text);
    index->kind->walk(index, repo->root, check_file, check, &error);
    note_error(check, top, error);
}

json_t *repo_check(const Repo *repo, GError **error)
{
    g_autoptr(Verifier) verifier = repo->subkey ? verifier_new(repo->keys, FALSE, error) : NULL;
    g_autoptr(json_t) findings = json_object();
    g_autoptr(GHashTable) digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) indexes = indexes_of(repo);
    g_autofree char *keys = repo_keys_text(repo);
    Check check = {repo, verifier, findings, digests};
    guint64 total = 0;

    if (repo->subkey && !verifier)
        return NULL;
    for_each (const Entry, entry, repo->entries)
        total += entry->size;
    progress_begin("Checking", total);
    if (repo->subkey && repo->finished)
        check_file(REPO_KEYS, digest_of(DIGEST_SHA256, keys, strlen(keys)).hex, &check);
    for_each (const Index, index, indexes)
        check_index(&check, index);
    for_each (const Entry, entry, repo->entries)
        check_entry(&check, entry);
    progress_end();
    return signals_check(error) ? g_steal_pointer(&findings) : NULL;
}
