/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A yum repository. createrepo_c makes it from the metadata being served and the new packages. */
#include "base/error.h"
#include "base/list.h"
#include "base/process.h"
#include "repo/index.h"
#include "repo/tree.h"

#include <string.h>
#include <unistd.h>

/* repomd.xml and primary.xml name a file alike: a checksum element, then a location. */
typedef struct {
    const char *root, *base;
    IndexVisit visit;
    void *data;
    GString *checksum;
    gboolean in_top;
} Walk;

static gboolean walk_file(Walk *walk, const char *path, GError **error);

static void start_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                          const char **names, const char **values, void *data, GError **error)
{
    const Walk *walk = data;

    for (gsize i = 0; g_str_equal(element, "location") && names[i]; i++) {
        if (!g_str_equal(names[i], "href"))
            continue;
        g_autofree char *path = g_build_filename(walk->base, values[i], NULL);
        Walk inner = *walk;

        inner.in_top = FALSE;
        if (walk->visit(path, walk->checksum->str, walk->data) && walk->in_top)
            walk_file(&inner, path, error);
        return;
    }
}

static void keep_text(GMarkupParseContext *context, const char *text, gsize length, void *data,
                      G_GNUC_UNUSED GError **error)
{
    const Walk *walk = data;

    if (g_str_equal(g_markup_parse_context_get_element(context), "checksum"))
        g_string_append_len(g_string_truncate(walk->checksum, 0), text, (gssize)length);
}

static gboolean walk_file(Walk *walk, const char *path, GError **error)
{
    static const GMarkupParser parser = {.start_element = start_element, .text = keep_text};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, walk, NULL);
    g_autofree char *text = tree_read(walk->root, path, error);

    return text && g_markup_parse_context_parse(context, text, -1, error) &&
           g_markup_parse_context_end_parse(context, error);
}

static gboolean walk(const Index *index, const char *root, IndexVisit visit, void *data,
                     GError **error)
{
    g_autofree char *base = g_path_get_dirname(index->folder);
    g_autofree char *top = g_build_filename(index->folder, "repomd.xml", NULL);
    g_autoptr(GString) checksum = g_string_new(NULL);

    return walk_file(&(Walk){root, base, visit, data, checksum, TRUE}, top, error);
}

/* Links the packages, staged or served, into one tree, and lists them for createrepo_c. */
static gboolean lay_out(const Index *index, const Stage *stage, const char *view, const char *base,
                        GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);

    for_each (const Entry, entry, index->entries) {
        g_autofree char *path = entry_path(entry, index->cuda);
        g_autofree char *file =
            g_build_filename(tree_has(stage->path, path) ? stage->path : stage->root, path, NULL);
        g_autofree char *target = g_canonicalize_filename(file, NULL);
        g_autofree char *link = tree_make_way(view, path, error);

        if (!link || (symlink(target, link) < 0 && !fail_errno(error, "cannot write '%s'", link)))
            return FALSE;
        g_string_append_printf(list, "%s\n", path + strlen(base) + 1);
    }
    g_autofree char *list_path = g_build_filename(base, "list", NULL);
    return tree_write_text(view, list_path, list->str, error);
}

static gboolean run_createrepo(const Index *index, const Repo *repo, const char *view,
                               const char *base, GError **error)
{
    g_autofree char *folder = g_build_filename(view, base, NULL);
    g_autofree char *relative = g_build_filename(repo->root, base, NULL);
    g_autofree char *served = g_canonicalize_filename(relative, NULL);
    g_autofree char *link = g_build_filename(folder, "served", NULL);
    /* gzip, because EL7's yum reads nothing else. A path never has other contents, so what the
     * served metadata says of one still holds, unless that metadata has been changed. */
    const char *const argv[] = {"createrepo_c",
                                ".",
                                "--quiet",
                                "--error-exit-val",
                                "--no-database",
                                "--general-compress-type=gz",
                                "--checksum=sha256",
                                "--workers=2",
                                "--pkglist=list",
                                index_is_intact(index, repo) ? "--update" : NULL,
                                "--update-md-path=served",
                                "--skip-stat",
                                NULL};

    if (!process_require(argv[0], "createrepo-c (createrepo_c on Fedora and EL)", error))
        return FALSE;
    if (symlink(served, link) < 0)
        return fail_errno(error, "cannot write '%s'", link);
    g_autoptr(GError) cause = NULL;
    g_autofree char *output = process_run(argv, folder, &cause);
    /* It does not say why a write failed. */
    return output || fail(error, STATUS_ENVIRONMENT, "%s; is the disk full?", cause->message);
}

typedef struct {
    const Stage *stage;
    const char *view;
    GHashTable *packages; /* path -> digest, as the new metadata has them */
    GError *error;
} Collection;

static gboolean collect(const char *path, const char *sha256, void *data)
{
    Collection *collection = data;
    g_autofree char *source = g_build_filename(collection->view, path, NULL);

    if (entry_is_path(path))
        return g_hash_table_insert(collection->packages, g_strdup(path), g_strdup(sha256));
    return !collection->error &&
           tree_copy(collection->stage->path, path, source, sha256, &collection->error);
}

/* Takes the metadata into the stage, and reads it back on the way: createrepo_c does not report
 * every failed write, nor every package that it left out. */
static gboolean adopt(const Index *index, const Stage *stage, const char *view, GError **error)
{
    g_autoptr(GHashTable) packages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Collection collection = {stage, view, packages, NULL};
    g_autoptr(GError) cause = NULL;
    g_autofree char *top = g_build_filename(index->folder, "repomd.xml", NULL);

    if (collect(top, NULL, &collection))
        walk(index, view, collect, &collection, &cause);
    if (collection.error) {
        g_propagate_error(error, collection.error);
        return FALSE;
    }
    if (cause)
        return fail(error, STATUS_ENVIRONMENT,
                    "cannot read back what createrepo_c wrote (%s); is the disk full?",
                    cause->message);
    for_each (const Entry, entry, index->entries) {
        g_autofree char *path = entry_path(entry, index->cuda);

        if (g_strcmp0(g_hash_table_lookup(packages, path), entry->sha256) != 0)
            return fail(error, STATUS_ENVIRONMENT,
                        "createrepo_c did not find '%s' as it was added; add that package again, "
                        "or remove it",
                        path);
    }
    return TRUE;
}

static gboolean build(const Index *index, const Repo *repo, const Stage *stage, GError **error)
{
    g_autofree char *view = g_build_filename(stage->path, "view", NULL);
    g_autofree char *base = g_path_get_dirname(index->folder);

    return lay_out(index, stage, view, base, error) &&
           run_createrepo(index, repo, view, base, error) && adopt(index, stage, view, error);
}

const IndexKind index_yum = {
    .top = "repomd.xml",
    .signatures = {{"repomd.xml.asc", SIGNATURE_DETACHED}},
    .front = "repomd\\.xml(\\.asc)?$",
    .build = build,
    .walk = walk,
};
