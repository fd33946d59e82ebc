/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs a function over a list, in parallel. */
#pragma once

#include <glib.h>

typedef gboolean (*JobFunc)(void *item, GError **error);
/* Calls function on each item, in order, on up to that many threads. Stops at the first error. */
gboolean jobs_run(const GPtrArray *items, JobFunc function, guint jobs, GError **error);
