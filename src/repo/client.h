/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The settings that hosts need: sources, keys and pins. */
#pragma once

#include "repo/repo.h"

/* The URL as apt and dnf can both read it, with no slash at the end. */
char *client_url(const char *text, GError **error);
/* Writes OUT/apt/etc and OUT/dnf/etc for one CUDA major, and returns the paths below out. */
GPtrArray *client_write(const Repo *repo, const char *url, guint cuda, const char *out,
                        GError **error);

/* apt preferences, or dnf commands, that hold a host at exactly these packages. */
char *client_pin(const GPtrArray *entries, GError **error);
