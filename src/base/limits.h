/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How many jobs this process can afford. */
#pragma once

#include <glib.h>

/* The memory bound in docs/performance.md: the base, plus this much for each job. */
#define JOBS_BASE_MEMORY ((guint64)96 << 20)
#define JOB_MEMORY ((guint64)192 << 20)
#define JOBS_MAX 1024

typedef struct {
    guint cpus;
    guint64 memory;
} Limits;

/* Lowers limits to those of the cgroups (v1 or v2) that a /proc/PID/cgroup text names, and of
 * their ancestors, under the given mount point. */
void jobs_apply_cgroups(Limits *limits, const char *membership, const char *mount);
/* As many jobs as the limits allow when each takes job_memory; at least one. */
guint jobs_within(const Limits *limits, guint64 job_memory);
/* The same, for this process's CPU affinity, cgroups and physical memory. */
guint jobs_default(guint64 job_memory);
