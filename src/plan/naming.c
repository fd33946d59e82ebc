/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plan/naming.h"

const char *role_name(Role role)
{
    static const char *const names[] = {"runtime", "headers", "dev",    "static",
                                        "meta",    "label",   "samples"};

    return names[role];
}

gboolean naming_cuda_in_name(const ArchiveName *build)
{
    return build->version.part[0] >= 9;
}

gboolean naming_has_role(const ArchiveName *build, Role role)
{
    if (build->component == COMPONENT_SAMPLES || role == ROLE_SAMPLES)
        return build->component == COMPONENT_SAMPLES && role == ROLE_SAMPLES;
    if (role == ROLE_HEADERS)
        return version_at_least(&build->version, 9, 10);
    return role == ROLE_RUNTIME || role == ROLE_DEV || naming_cuda_in_name(build);
}

char *naming_package(const ArchiveName *build, Format format, Role role, const Version *label)
{
    gboolean meta = role == ROLE_META || role == ROLE_LABEL;
    GString *name = g_string_new(meta ? "" : "lib");

    g_string_append_printf(name, "cudnn%u", build->version.part[0]);
    if (!meta && role != ROLE_RUNTIME)
        g_string_append_printf(
            name, "-%s", role == ROLE_DEV && format == FORMAT_RPM ? "devel" : role_name(role));
    if (naming_cuda_in_name(build) && role != ROLE_SAMPLES)
        g_string_append_printf(name, "-cuda-%u", build->cuda.part[0]);
    if (role == ROLE_LABEL)
        g_string_append_printf(name, "-%u", label->part[1]);
    return g_string_free(name, FALSE);
}

char *naming_release(const ArchiveName *build, Format format, const char *revision,
                     const Version *label)
{
    if (naming_cuda_in_name(build))
        return g_strdup(revision);
    return g_strdup_printf("%s%ccuda%s", revision, format == FORMAT_DEB ? '+' : '.',
                           VERSION_TEXT(label));
}

char *naming_version(const ArchiveName *build, Format format, const char *revision,
                     const Version *label)
{
    g_autofree char *release = naming_release(build, format, revision, label);

    return g_strdup_printf("%s-%s", VERSION_TEXT(&build->version), release);
}
