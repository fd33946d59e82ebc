/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/jobs.h"

#include "base/list.h"

#include <stdatomic.h>

typedef struct {
    const GPtrArray *items;
    JobFunc function;
    atomic_uint next;
    _Atomic(GError *) error;
} Run;

static void *work(void *data)
{
    Run *run = data;

    for (guint i = run->next++; i < run->items->len && !run->error; i = run->next++) {
        GError *error = NULL;
        GError *none = NULL;

        if (!run->function(run->items->pdata[i], &error) &&
            !atomic_compare_exchange_strong(&run->error, &none, error))
            g_error_free(error);
    }
    return NULL;
}

gboolean jobs_run(const GPtrArray *items, JobFunc function, guint jobs, GError **error)
{
    Run run = {.items = items, .function = function};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();

    /* Under a limit on processes, fewer threads do the same work. */
    for (guint i = 1; i < MIN(jobs, items->len); i++) {
        GThread *thread = g_thread_try_new("job", work, &run, NULL);

        if (thread)
            g_ptr_array_add(threads, thread);
    }
    work(&run);
    for_each (GThread, thread, threads)
        g_thread_join(thread);
    if (!run.error)
        return TRUE;
    g_propagate_error(error, run.error);
    return FALSE;
}
