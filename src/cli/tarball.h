/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The options with which verify, build and source open a tarball, and how they describe it. */
#pragma once

#include "base/json.h"
#include "release/release.h"

extern const GOptionEntry tarball_options[];

/* Fills in the request from those options. job_memory bounds the default number of jobs. */
gboolean tarball_request(const char *path, guint64 job_memory, ReleaseRequest *request,
                         GError **error);
json_t *tarball_describe(const Release *release);
