/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Deleting the files that no client can still be looking for. */
#pragma once

#include "repo/repo.h"

/* The files that no index has named in the last so many hours. Files that this program did not
 * put there are never among them. */
GPtrArray *prune_find(const Repo *repo, guint hours, GError **error);
gboolean prune_delete(Repo *repo, const GPtrArray *paths, GError **error);
