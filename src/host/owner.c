/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "host/owner.h"

#include "base/list.h"
#include "base/text.h"
#include "host/root.h"

static Version version_in(const char *pattern, const char *text)
{
    g_auto(GStrv) found = text ? text_match(pattern, text) : NULL;
    Version version = {0};

    if (found)
        version_parse(found[1], &version);
    return version;
}

Version owner_cuda_label(const char *text)
{
    return version_in("(?:[+.]cuda|-cuda-|[-_]cu)(\\d\\d?(?:\\.\\d\\d?)?)(?!\\d)", text);
}

static Owner owner_new(OwnerKind kind, const char *name, const char *release)
{
    Owner owner = {kind, g_strdup(name), g_strdup(release), {{0}, 0}, {{0}, 0}};

    /* Other packages, such as torch, bundle a cuDNN under a version of their own. */
    if (text_matches("cudnn", name)) {
        owner.version = version_in("^(\\d+(?:\\.\\d+){2,3})", release);
        owner.cuda = owner_cuda_label(release);
        if (!owner.cuda.count)
            owner.cuda = owner_cuda_label(name);
    }
    return owner;
}

/* One folder can hold several cuDNN wheels, which are told apart by their major. */
static gboolean find_wheel(const char *root, const char *path, guint major, Owner *owner)
{
    g_auto(GStrv) place = text_match("^(.*)/(nvidia)/(?:cudnn|cu\\d+)/", path);

    if (!place)
        place = text_match("^(.*/(?:site|dist)-packages)/(\\w+)", path);
    if (!place)
        return FALSE;
    gboolean own_wheel = g_str_equal(place[2], "nvidia");
    g_autofree char *pattern = own_wheel ? g_strdup_printf("nvidia_cudnn*-%u.*.dist-info", major)
                                         : g_strconcat(place[2], "-*.dist-info", NULL);
    g_autoptr(GPtrArray) records = root_list(root, place[1], pattern);
    g_auto(GStrv) wheel =
        records->len == 1 ? text_match("/([^/-]+)-([^/]+)\\.dist-info$", records->pdata[0]) : NULL;

    *owner = owner_new(OWNER_PIP,
                       wheel       ? g_strdelimit(wheel[1], "_", '-')
                       : own_wheel ? "nvidia-cudnn"
                                   : place[2],
                       wheel ? wheel[2] : NULL);
    return TRUE;
}

static gboolean find_conda_package(const char *root, const char *path, guint major, Owner *owner)
{
    g_auto(GStrv) place = text_match("^(.*?)(?:/targets/[^/]+)?/(?:lib|include)/[^/]+$", path);
    g_autofree char *pattern = g_strdup_printf("conda-meta/*cudnn-%u.*.json", major);
    g_autoptr(GPtrArray) records = place ? root_glob(root, place[1], pattern) : strings_new();

    for_each (const char, record, records) {
        g_auto(GStrv) package = text_match("/([^/]+)-([^/-]+)-[^/-]+\\.json$", record);
        g_autofree char *text = root_read(root, record);

        if (!package)
            continue;
        *owner = owner_new(OWNER_CONDA, package[1], package[2]);
        owner->cuda = version_in("\"(?:cudatoolkit|cuda-version) [>=]*(\\d+)", text);
        return TRUE;
    }
    return FALSE;
}

Owner owner_find(const PackageState *packages, const char *path, guint major)
{
    const char *name = package_state_owner(packages, path);
    const HostPackage *package = name ? package_state_find(packages, name) : NULL;
    Owner owner = {OWNER_HAND};

    if (name)
        return owner_new(OWNER_PACKAGE, name, package ? package->installed : NULL);
    if (!find_wheel(packages->root, path, major, &owner))
        find_conda_package(packages->root, path, major, &owner);
    return owner;
}

const char *owner_kind_name(OwnerKind kind)
{
    static const char *const names[] = {"manual", "package", "pip", "conda"};

    return names[kind];
}

char *owner_describe(const Owner *owner)
{
    static const char *const titles[] = {"copied by hand", "package ", "pip package ",
                                         "conda package "};

    return g_strconcat(titles[owner->kind], owner->name, NULL);
}

void owner_clear(Owner *owner)
{
    g_clear_pointer(&owner->name, g_free);
    g_clear_pointer(&owner->release, g_free);
}
