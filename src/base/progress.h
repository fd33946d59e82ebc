/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One progress bar on standard error, with rate and time left. Any thread may advance it. */
#pragma once

#include <glib.h>

/* Bars are drawn only after this call, and only on a terminal. */
void progress_enable(void);
/* label must outlast the bar; total is 0 when unknown. */
void progress_begin(const char *label, guint64 total);
void progress_add(guint64 bytes);
/* Erases the bar. */
void progress_end(void);
