/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "host/loader.h"

#include "base/list.h"
#include "base/process.h"
#include "base/text.h"
#include "host/machine.h"
#include "host/root.h"

static const struct {
    const Platform *platform;
    const char *interpreter;
} machines[] = {
    {&platform_x86_64, "/lib64/ld-linux-x86-64.so.2"},
    {&platform_sbsa, "/lib/ld-linux-aarch64.so.1"},
    {&platform_ppc64le, "/lib64/ld64.so.2"},
};

/* This machine's, unless the system has a loader only for another. */
static const Platform *find_platform(const char *root)
{
    const Platform *own = machine_platform();
    const Platform *found = NULL;

    for (gsize i = 0; !root_is_host(root) && i < G_N_ELEMENTS(machines); i++)
        if (root_test(root, machines[i].interpreter, G_FILE_TEST_EXISTS) &&
            (!found || own->machine == machines[i].platform->machine))
            found = machines[i].platform;
    if (found == &platform_sbsa && root_test(root, "/etc/nv_tegra_release", G_FILE_TEST_EXISTS))
        return &platform_jetson;
    return found ? found : own;
}

static void read_configuration(Loader *loader, const char *path, GPtrArray *seen)
{
    g_autofree char *file = root_resolve(loader->root, path);

    if (!file || strings_contain(seen, file))
        return;
    strings_add_once(seen, file);
    g_autofree char *text = root_read(loader->root, file);
    g_autofree char *folder = g_path_get_dirname(path);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) row = text_match("^\\s*(?:include\\s+([^#]*?)|(/[^#]*?))\\s*(?:#|$)", *line);
        g_auto(GStrv) patterns = g_strsplit_set(row ? row[1] : "", " \t", -1);

        if (row && *row[2])
            root_add_folder(loader->root, loader->configured, row[2]);
        for (char **pattern = patterns; *pattern; pattern++) {
            g_autoptr(GPtrArray) files =
                root_glob(loader->root, **pattern == '/' ? "/" : folder, *pattern);

            for_each (const char, included, files)
                read_configuration(loader, included, seen);
        }
    }
}

/* NULL if there is no cache to read. Entries for special CPUs are left out. */
static GPtrArray *read_cache(const char *root)
{
    g_autofree char *file = root_locate(root, "/etc/ld.so.cache");
    g_autofree char *listing =
        file && g_file_test(file, G_FILE_TEST_IS_REGULAR)
            ? process_run((const char *[]){"/sbin/ldconfig", "-p", "-C", file, NULL}, NULL, NULL)
            : NULL;

    if (!listing)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    GPtrArray *cache = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (char **line = lines; *line; line++) {
        GStrv row = text_match("^\\t(\\S+) \\((?![^)]*hwcap)[^)]*64[^)]*\\) => (/.*)", *line);

        if (row)
            g_ptr_array_add(cache, row);
    }
    return cache;
}

Loader *loader_new(const char *root)
{
    Loader *loader = g_new0(Loader, 1);
    const Platform *platform = find_platform(root);
    g_autofree char *multiarch = g_strconcat("/usr/lib/", platform->triplet, NULL);
    g_autoptr(GPtrArray) variable = root_getenv_path(root, VIA_VARIABLE);
    g_autoptr(GPtrArray) seen = strings_new();

    *loader = (Loader){
        .root = root,
        .platform = platform,
        .multiarch = root_test(root, multiarch, G_FILE_TEST_IS_DIR),
        .variable = strings_new(),
        .cache = read_cache(root),
        .defaults = strings_new(),
        .configured = strings_new(),
        .libraries =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)library_free),
    };
    for_each (const char, folder, variable)
        root_add_folder(root, loader->variable, folder);
    const char *const *defaults =
        loader->multiarch
            ? (const char *[]){multiarch + sizeof "usr", multiarch, "/lib", "/usr/lib", NULL}
            : (const char *[]){"/lib64", "/usr/lib64", NULL};
    read_configuration(loader, "/etc/ld.so.conf", seen);
    for (; *defaults; defaults++) {
        root_add_folder(root, loader->defaults, *defaults);
        root_add_folder(root, loader->configured, *defaults);
    }
    root_add_folder(root, loader->configured, "/lib");
    root_add_folder(root, loader->configured, "/usr/lib");
    return loader;
}

Library *loader_library(Loader *loader, const char *path)
{
    g_autofree char *file = root_resolve(loader->root, path);
    Library *library = file ? g_hash_table_lookup(loader->libraries, file) : NULL;

    if (!library && file && root_test(loader->root, file, G_FILE_TEST_IS_REGULAR)) {
        library = library_open(loader->root, file);
        g_hash_table_insert(loader->libraries, library->path, library);
    }
    return library;
}

gboolean loader_searches(const Loader *loader, const char *folder)
{
    return strings_contain(loader->variable, folder) || strings_contain(loader->configured, folder);
}

/* The loader passes over what it cannot open and what is for another machine, but a file that
 * is no library at all ends the search. */
static Pick try_path(Loader *loader, const char *path, const char *via)
{
    Library *library = loader_library(loader, path);

    if (!library || library->unreadable ||
        (library->elf && library->elf->machine != loader->platform->machine))
        return (Pick){0};
    return (Pick){root_entry(loader->root, path), library, via};
}

Pick loader_search(Loader *loader, const GPtrArray *folders, const char *name, const char *via)
{
    for_each (const char, folder, folders) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        Pick pick = try_path(loader, path, via);

        if (pick.path)
            return pick;
    }
    return (Pick){0};
}

static Pick search_own_path(Loader *loader, const Pick *by, const char *list, const char *name)
{
    g_autofree char *origin = g_path_get_dirname(by->path);
    g_autofree char *expanded = g_regex_replace_literal(text_regex("\\$(?:ORIGIN\\b|\\{ORIGIN\\})"),
                                                        list, -1, 0, origin, 0, NULL);
    g_auto(GStrv) entries = g_strsplit(expanded, ":", -1);
    g_autoptr(GPtrArray) folders = strings_new();

    for (char **entry = entries; *entry; entry++)
        if (**entry == '/')
            root_add_folder(loader->root, folders, *entry);
    return loader_search(loader, folders, name, "the library's own path");
}

static Pick search_cache(Loader *loader, const char *name)
{
    /* An image is often shipped without a cache, which is made when it starts. */
    if (!loader->cache)
        return root_is_host(loader->root)
                   ? (Pick){0}
                   : loader_search(loader, loader->configured, name, "ld.so.conf");
    for_each (char *const, row, loader->cache) {
        Pick pick = g_str_equal(row[1], name) ? try_path(loader, row[2], VIA_CACHE) : (Pick){0};

        /* Only the first entry counts, even if its file is gone. */
        if (pick.path || (g_str_equal(row[1], name) && !loader_library(loader, row[2])))
            return pick;
    }
    return (Pick){0};
}

/* The order is that of ld.so(8). */
Pick loader_find(Loader *loader, const char *name, const Pick *by)
{
    const ElfFacts *elf = by ? by->library->elf : NULL;
    Pick pick = {0};

    if (elf && elf->rpath && !elf->runpath)
        pick = search_own_path(loader, by, elf->rpath, name);
    if (!pick.path)
        pick = loader_search(loader, loader->variable, name, VIA_VARIABLE);
    if (!pick.path && elf && elf->runpath)
        pick = search_own_path(loader, by, elf->runpath, name);
    if (!pick.path)
        pick = search_cache(loader, name);
    return pick.path ? pick : loader_search(loader, loader->defaults, name, "the default folders");
}

void pick_clear(Pick *pick)
{
    g_clear_pointer(&pick->path, g_free);
}

void loader_free(Loader *loader)
{
    g_ptr_array_unref(loader->variable);
    g_clear_pointer(&loader->cache, g_ptr_array_unref);
    g_ptr_array_unref(loader->defaults);
    g_ptr_array_unref(loader->configured);
    g_hash_table_unref(loader->libraries);
    g_free(loader);
}
