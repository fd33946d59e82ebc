/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Checks a repository as its clients would, from the signatures down, and against its record. */
#pragma once

#include "repo/repo.h"

/* Returns an object that has, for the path of every file it looked at, what is wrong with that
 * file, or null. Fails only if it cannot tell. */
json_t *repo_check(const Repo *repo, GError **error);
