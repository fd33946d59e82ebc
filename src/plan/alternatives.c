/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The links that two majors would share. Their names are NVIDIA's, because update-alternatives
 * refuses a second name for one link. */
#include "base/list.h"
#include "plan/planner.h"

/* Takes over the three strings. */
static void add_follower(json_t *followers, char *name, char *link, char *target)
{
    json_array_append_new(followers, json_pack("{s:o, s:o, s:o}", "name", json_text_take(name),
                                               "link", json_text_take(link), //
                                               "target", json_text_take(target)));
}

/* From 9.10, NVIDIA's debs have their headers under that spelling. */
static gboolean has_multiarch_headers(const Planner *planner)
{
    return planner->format == FORMAT_DEB && planner_makes(planner, ROLE_HEADERS);
}

/* Static libraries are listed even with --no-static: the script looks for each target. */
static json_t *list_followers(const Planner *planner)
{
    const Contents *contents = planner->contents;
    json_t *followers = json_array();

    for_each (const Piece, header, contents->headers) {
        if (*header->part)
            add_follower(followers, g_strdup_printf("cudnn%s_h", header->part),
                         g_strdup_printf("/usr/include/cudnn%s.h", header->part),
                         layout_header_path(planner, header));
        if (has_multiarch_headers(planner))
            add_follower(followers, g_strdup_printf("cudnn%s_h_multiarch", header->part),
                         g_strdup_printf("%s/cudnn%s.h", planner->include, header->part),
                         layout_header_path(planner, header));
    }
    for_each (const Piece, library, contents->libraries)
        add_follower(followers, g_strdup_printf("libcudnn%s_so", library->part),
                     g_strdup_printf("%s/libcudnn%s.so", planner->lib, library->part),
                     layout_soname_path(planner, library));
    for_each (const Piece, library, contents->statics)
        add_follower(followers, g_strdup_printf("libcudnn%s_stlib", library->part),
                     g_strdup_printf("%s/libcudnn%s_static.a", planner->lib, library->part),
                     layout_static_path(planner, library));
    return followers;
}

static json_t *describe_group(const Planner *planner, Role role)
{
    const Piece *header = pieces_find(planner->contents->headers, "");
    const Piece *library = pieces_find(planner->contents->libraries, "");
    guint priority = planner->options->priority ? planner->options->priority : 10 * planner->major;
    char *dev = naming_package(planner->build, planner->format, ROLE_DEV, NULL);

    return json_pack("{s:o, s:o, s:o, s:i, s:b, s:b, s:b, s:o, s:o}",                 //
                     "master", json_text_take(layout_header_path(planner, header)),   //
                     "library", json_text_take(layout_soname_path(planner, library)), //
                     "link_library", json_sprintf("%s/libcudnn.so", planner->lib),    //
                     "priority", priority,                                            //
                     "has_master", role == planner_headers_role(planner),             //
                     "has_multiarch_headers", has_multiarch_headers(planner),         //
                     "may_meet_plain_names", naming_cuda_in_name(planner->build),     //
                     "dev_package", json_text_take(dev),                              //
                     "followers", list_followers(planner));
}

void alternatives_add(const Planner *planner, Role role, Package *package)
{
    /* Where the headers have a package of their own, they can outlive the runtime. */
    gboolean takes_part = role == ROLE_HEADERS || role == ROLE_DEV || role == ROLE_STATIC ||
                          (role == ROLE_RUNTIME && planner_makes(planner, ROLE_HEADERS));

    json_object_set_new(package->variables, "alternatives",
                        takes_part ? describe_group(planner, role) : json_null());
}
