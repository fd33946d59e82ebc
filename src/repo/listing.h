/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which packages a repository lists. These change the record in memory only. */
#pragma once

#include "repo/repo.h"

/* Takes over the entry, and returns the one that the repository now lists for it. That has a
 * source if it is new, or takes the place of a damaged file. */
const Entry *listing_add(Repo *repo, Entry *entry, GError **error);

/* Moves the entries that NAME[=VERSION] matches to removed, and says whether there were any.
 * Both parts may have wildcards, and the deb and rpm spellings of a package match each other.
 * only is NULL for both formats. */
gboolean listing_remove(Repo *repo, const char *wish, const Format *only, GPtrArray *removed);

/* Whether a host that has one of these rpms is now ahead of the repository. dnf's priorities do
 * not keep such a host from taking another CUDA major's build of the same name. */
gboolean listing_strands_dnf_hosts(const Repo *repo, const GPtrArray *removed);

/* Moves all but the newest cuDNN releases of each package to removed. Formats, architectures and
 * CUDA majors count apart, so that no host is left without one. */
void listing_keep(Repo *repo, guint releases, GPtrArray *removed);
