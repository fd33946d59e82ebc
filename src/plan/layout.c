/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which files each package holds, and where. */
#include "base/list.h"
#include "plan/planner.h"

#include <string.h>

#define LICENCE_POINTER                                                                            \
    "Copyright NVIDIA Corporation. All rights reserved.\n\n"                                       \
    "The archive that this package was made from has no licence text. The terms of use\n"          \
    "are at https://docs.nvidia.com/deeplearning/cudnn/sla/\n"
#define SAMPLES_NOTE                                                                               \
    "The samples' folder is read-only. To build one, work in a copy:\n\n"                          \
    "    cp -r %s ~/cudnn-samples\n"                                                               \
    "    cd ~/cudnn-samples/mnistCUDNN\n"                                                          \
    "    make && ./mnistCUDNN\n\n"                                                                 \
    "mnistCUDNN needs the CUDA toolkit, a GPU, and FreeImage (libfreeimage-dev or\n"               \
    "freeimage-devel). If it fails, run 'cudnn-pack doctor'.\n"

char *layout_header_path(const Planner *planner, const Piece *header)
{
    return g_strdup_printf("%s/cudnn%s_v%u.h", planner->include, header->part, planner->major);
}

char *layout_static_path(const Planner *planner, const Piece *library)
{
    return g_strdup_printf("%s/libcudnn%s_static_v%u.a", planner->lib, library->part,
                           planner->major);
}

char *layout_soname_path(const Planner *planner, const Piece *library)
{
    return g_strdup_printf("%s/%s", planner->lib, library->elf->soname);
}

static void add_member(Package *package, char *path, const Member *member, guint mode)
{
    package_add_file(package, (PackageFile){.path = path, .blob = member->blob, .mode = mode});
}

static void add_libraries(const Planner *planner, Package *package)
{
    Version release = version_prefix(&planner->build->version, 3);

    for_each (const Piece, library, planner->contents->libraries) {
        char *name = g_strdup_printf("libcudnn%s.so.%s", library->part, VERSION_TEXT(&release));

        /* Each world has its own custom for a library's mode. */
        add_member(package, g_build_filename(planner->lib, name, NULL), library->member,
                   planner->format == FORMAT_DEB ? 0644 : 0755);
        package_add_file(package, (PackageFile){.path = layout_soname_path(planner, library),
                                                .target = name,
                                                .mode = 0777});
    }
}

static void add_samples(const Planner *planner, Package *package)
{
    char *top = g_strdup_printf("/usr/src/cudnn_samples_v%u", planner->major);
    char *documents = g_strconcat("/usr/share/doc/", package->name, NULL);

    g_ptr_array_add(package->folders, top);
    g_ptr_array_add(package->folders, documents);
    for_each (const Member, sample, planner->contents->samples)
        add_member(package, g_strconcat(top, strchr(sample_path(sample), '/'), NULL), sample,
                   sample->executable ? 0755 : 0644);
    package_add_file(package, (PackageFile){.path = g_strconcat(documents, "/README", NULL),
                                            .text = g_strdup_printf(SAMPLES_NOTE, top),
                                            .mode = 0644,
                                            .kind = FILE_DOCUMENT});
}

static void add_licence(const Planner *planner, Package *package)
{
    const Member *licence = planner->contents->licence;
    gboolean deb = planner->format == FORMAT_DEB;
    g_autofree char *folder =
        g_build_filename("/usr/share", deb ? "doc" : "licenses", package->name, NULL);

    strings_add_once(package->folders, folder);
    package_add_file(package, (PackageFile){.path = g_build_filename(
                                                folder, deb ? "copyright" : "LICENSE", NULL),
                                            .blob = licence ? licence->blob : NULL,
                                            .text = licence ? NULL : g_strdup(LICENCE_POINTER),
                                            .mode = 0644,
                                            .kind = FILE_LICENCE});
}

/* What a spec's %files lists. The samples' own names stay out of it: rpm would expand them. */
static json_t *list_paths(const Package *package)
{
    json_t *paths = json_array();

    for_each (const PackageFile, file, package->files) {
        gboolean in_samples = g_str_has_prefix(file->path, "/usr/src/");

        if (!in_samples)
            json_array_append_new(paths, json_pack("{s:s, s:b, s:b, s:b}", "path", file->path, //
                                                   "is_folder", FALSE,                         //
                                                   "is_document", file->kind == FILE_DOCUMENT, //
                                                   "is_licence", file->kind == FILE_LICENCE));
    }
    for_each (const char, folder, package->folders)
        json_array_append_new(paths, json_pack("{s:s, s:b, s:b, s:b}", "path", folder, //
                                               "is_folder", !g_str_has_prefix(folder, "/usr/src/"),
                                               "is_document", FALSE, "is_licence", FALSE));
    return paths;
}

void layout_add(const Planner *planner, Role role, Package *package)
{
    if (role == ROLE_RUNTIME)
        add_libraries(planner, package);
    if (role == ROLE_SAMPLES)
        add_samples(planner, package);
    if (role == planner_headers_role(planner))
        for_each (const Piece, header, planner->contents->headers)
            add_member(package, layout_header_path(planner, header), header->member, 0644);
    if (role == planner_statics_role(planner) && !planner->options->no_static)
        for_each (const Piece, library, planner->contents->statics)
            add_member(package, layout_static_path(planner, library), library->member, 0644);
    add_licence(planner, package);
    json_object_set_new(package->variables, "paths", list_paths(package));
}
