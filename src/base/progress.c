/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/progress.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define REDRAW_INTERVAL (G_USEC_PER_SEC / 10)
#define BAR_WIDTH 20
#define ERASE_LINE "\r\033[K"

static GMutex lock;
static gboolean enabled;
static struct {
    const char *label; /* NULL while there is no bar */
    guint64 done, total;
    gint64 began, drawn;
} bar;

void progress_enable(void)
{
    enabled = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static void draw(gint64 now)
{
    double seconds = (double)MAX(now - bar.began, 1) / G_USEC_PER_SEC;
    double rate = (double)bar.done / seconds;
    g_autoptr(GString) line = g_string_new(bar.label);
    struct winsize window = {0};

    if (bar.total) {
        double share = MIN((double)bar.done / (double)bar.total, 1.0);

        g_string_append(line, " [");
        for (int i = 0; i < BAR_WIDTH; i++)
            g_string_append_c(line, i < share * BAR_WIDTH ? '#' : '-');
        g_string_append_printf(line, "] %3.0f%%", share * 100);
    }
    g_string_append_printf(line, "  %.0f MB  %.0f MB/s", (double)bar.done / 1e6, rate / 1e6);
    if (bar.done && bar.total > bar.done) {
        guint64 left = (guint64)((double)(bar.total - bar.done) / rate);

        g_string_append_printf(line, "  %u:%02u left", (guint)(left / 60), (guint)(left % 60));
    }
    /* A line that wraps cannot be erased. */
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col)
        g_string_truncate(line, window.ws_col - 1U);
    fprintf(stderr, ERASE_LINE "%s", line->str);
    bar.drawn = now;
}

void progress_begin(const char *label, guint64 total)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

    if (!enabled)
        return;
    bar.label = label;
    bar.done = 0;
    bar.total = total;
    bar.began = g_get_monotonic_time();
    draw(bar.began);
}

void progress_add(guint64 bytes)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    gint64 now = g_get_monotonic_time();

    bar.done += bytes;
    if (bar.label && now - bar.drawn >= REDRAW_INTERVAL)
        draw(now);
}

void progress_end(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

    if (bar.label)
        fputs(ERASE_LINE, stderr);
    bar.label = NULL;
}
