/* SPDX-License-Identifier: GPL-3.0-or-later */
/* NVIDIA's package names and version strings, which ours repeat. */
#pragma once

#include "plan/format.h"
#include "release/name.h"

typedef enum {
    ROLE_RUNTIME,
    ROLE_HEADERS,
    ROLE_DEV,
    ROLE_STATIC,
    ROLE_META,  /* cudnn9-cuda-12 */
    ROLE_LABEL, /* cudnn9-cuda-12-4 */
    ROLE_SAMPLES,
} Role;

/* "runtime", "headers", "dev", "static", "meta", "label" or "samples". */
const char *role_name(Role role);

/* From cuDNN 9, names carry the CUDA major, and versions no label. */
gboolean naming_cuda_in_name(const ArchiveName *build);
/* Whether that generation has such a package. */
gboolean naming_has_role(const ArchiveName *build, Role role);

/* Only ROLE_LABEL reads the label; for the others it may be NULL. */
char *naming_package(const ArchiveName *build, Format format, Role role, const Version *label);
/* What follows the hyphen: "1+cuda11.6", "1.cuda11.6", or from cuDNN 9 just the revision. */
char *naming_release(const ArchiveName *build, Format format, const char *revision,
                     const Version *label);
/* "8.3.2.44-1+cuda11.6". */
char *naming_version(const ArchiveName *build, Format format, const char *revision,
                     const Version *label);
