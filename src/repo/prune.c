/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "repo/prune.h"

#include "base/error.h"
#include "base/list.h"
#include "repo/tree.h"

#include <unistd.h>

GPtrArray *prune_find(const Repo *repo, guint hours, GError **error)
{
    static const char *const folders[] = {"apt", "yum"};
    gint64 limit = (g_get_real_time() - hours * G_TIME_SPAN_HOUR) / G_USEC_PER_SEC;
    g_autoptr(GHashTable) named = repo_named_paths(repo);
    g_autoptr(GPtrArray) unused = strings_new();

    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autoptr(GPtrArray) paths = tree_list(repo->root, folders[i], error);

        if (!paths)
            return NULL;
        for_each (const char, path, paths) {
            json_t *retired = json_object_get(repo->retired, path);
            json_int_t time = json_integer_value(retired);
            /* A package that the record never knew is from a run that was killed. */
            gboolean due = retired ? time && time <= limit : entry_is_path(path);

            if (due && !g_hash_table_contains(named, path))
                g_ptr_array_add(unused, g_strdup(path));
        }
    }
    return g_steal_pointer(&unused);
}

gboolean prune_delete(Repo *repo, const GPtrArray *paths, GError **error)
{
    const char *retired;
    json_t *time;
    void *next;

    for_each (const char, path, paths) {
        g_autofree char *file = g_build_filename(repo->root, path, NULL);
        g_autofree char *folder = g_path_get_dirname(file);

        if (unlink(file) < 0)
            return fail_errno(error, "cannot delete '%s'", file);
        if (entry_is_path(path))
            rmdir(folder);
    }
    json_object_foreach_safe (repo->retired, next, retired, time)
        if (!tree_has(repo->root, retired))
            json_object_del(repo->retired, retired);
    return repo_save(repo, error);
}
