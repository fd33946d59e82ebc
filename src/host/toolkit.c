/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "host/toolkit.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "host/root.h"

/* Where a toolkit states its version, best first. The groups are X and Y, or the one number
 * 1000 X + 10 Y. Without a pattern for the contents, the file's name tells. */
static const struct {
    const char *files, *pattern;
} witnesses[] = {
    {"version.json", "\"cuda\"\\s*:\\s*\\{[^}]*\"version\"\\s*:\\s*\"(\\d{1,2})\\.(\\d{1,2})"},
    {"version.txt", "CUDA Version (\\d{1,2})\\.(\\d{1,2})"},
    {"include/cuda.h", "(?m)^#\\s*define\\s+CUDA_VERSION\\s+(\\d{4,5})\\b()"},
    {"targets/*/include/cuda.h", "(?m)^#\\s*define\\s+CUDA_VERSION\\s+(\\d{4,5})\\b()"},
    {"lib*/libcudart.so.*.*.*", NULL},
    {"lib/*-linux-gnu/libcudart.so.*.*.*", NULL},
    {"targets/*/lib/libcudart.so.*.*.*", NULL},
};

/* Debian and Ubuntu spread theirs over /usr. */
static const char *const usual_places[] = {"usr/local/cuda-*", "opt/cuda", "opt/cuda-*", "usr"};

gboolean toolkit_has_files(const char *root, const char *folder)
{
    static const char *const patterns[] = {"bin/nvcc", "lib*/libcudart.so*", "lib*/libcublas*.so*"};

    for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(GPtrArray) files = root_glob(root, folder, patterns[i]);

        if (files->len)
            return TRUE;
    }
    return FALSE;
}

Version toolkit_version(const char *root, const char *folder)
{
    for (gsize i = 0; i < G_N_ELEMENTS(witnesses); i++) {
        g_autoptr(GPtrArray) files = root_glob(root, folder, witnesses[i].files);

        for_each (const char, file, files) {
            g_auto(GStrv) groups =
                witnesses[i].pattern ? root_match(root, file, witnesses[i].pattern)
                                     : text_match("\\.so\\.(\\d{1,2})\\.(\\d{1,2})\\.\\d+$", file);
            if (!groups)
                continue;
            guint x = text_number(groups[1]);
            guint y = text_number(groups[2]);
            return *groups[2] ? (Version){{x, y}, 2} : (Version){{x / 1000, x % 1000 / 10}, 2};
        }
    }

    /* Removing a toolkit leaves its folder behind, so the name alone proves nothing. */
    g_autofree char *path = root_resolve(root, folder);
    g_auto(GStrv) name = path ? text_match("/cuda-(\\d{1,2}\\.\\d{1,2})[.\\d]*$", path) : NULL;
    Version version = {0};
    if (name && toolkit_has_files(root, folder))
        version_parse(name[1], &version);
    return version;
}

char *toolkit_of_nvcc(const char *root)
{
    g_autofree char *nvcc = root_find_program(root, "nvcc");
    g_autofree char *home = nvcc ? root_resolve(root, nvcc) : NULL;
    g_auto(GStrv) above = home ? text_match("^(.+)/bin/nvcc$", home) : NULL;

    return above ? g_strdup(above[1]) : NULL;
}

static void toolkit_free(void *data)
{
    Toolkit *toolkit = data;

    g_free(toolkit->path);
    g_free(toolkit);
}

static void add(GPtrArray *toolkits, const char *root, const char *folder, const char *chosen_by)
{
    g_autofree char *path = folder ? root_resolve(root, folder) : NULL;

    for_each (const Toolkit, known, toolkits)
        if (g_strcmp0(known->path, path) == 0)
            return;
    Version version = path ? toolkit_version(root, path) : (Version){0};
    if (!version.count)
        return;
    Toolkit *toolkit = g_new(Toolkit, 1);
    *toolkit = (Toolkit){g_steal_pointer(&path), version, chosen_by};
    g_ptr_array_add(toolkits, toolkit);
}

GPtrArray *toolkits_find(const char *root)
{
    GPtrArray *toolkits = g_ptr_array_new_with_free_func(toolkit_free);
    g_autofree char *compilers = toolkit_of_nvcc(root);

    add(toolkits, root, root_getenv(root, "CUDA_HOME"), "CUDA_HOME");
    add(toolkits, root, root_getenv(root, "CUDA_PATH"), "CUDA_PATH");
    add(toolkits, root, compilers, "nvcc on PATH");
    add(toolkits, root, TOOLKIT_LINK, TOOLKIT_LINK);
    for (gsize i = 0; i < G_N_ELEMENTS(usual_places); i++) {
        g_autoptr(GPtrArray) folders = root_glob(root, "/", usual_places[i]);

        for_each (const char, folder, folders)
            add(toolkits, root, folder, NULL);
    }
    return toolkits;
}

const Toolkit *toolkits_current(const GPtrArray *toolkits)
{
    const Toolkit *first = toolkits->len ? toolkits->pdata[0] : NULL;

    if (first && !first->chosen_by)
        for_each (const Toolkit, other, toolkits)
            if (version_compare(&other->version, &first->version) != 0)
                return NULL;
    return first;
}

gboolean toolkit_host_version(Version *version, GError **error)
{
    g_autoptr(GPtrArray) toolkits = toolkits_find("/");
    g_autoptr(GPtrArray) names = strings_new();
    const Toolkit *current = toolkits_current(toolkits);

    if (current) {
        *version = current->version;
        return TRUE;
    }
    if (toolkits->len == 0)
        return fail(error, STATUS_ENVIRONMENT,
                    "cannot find a CUDA toolkit through CUDA_HOME, nvcc on PATH or " TOOLKIT_LINK
                    "; give its version as --cuda X.Y");
    for_each (const Toolkit, toolkit, toolkits)
        strings_add(names, "%s in %s", VERSION_TEXT(&toolkit->version), toolkit->path);
    g_autofree char *list = strings_join(names, ", ");
    return fail(error, STATUS_ENVIRONMENT,
                "cannot tell which CUDA toolkit is in use (%s); give its version as --cuda X.Y",
                list);
}
