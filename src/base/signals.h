/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Interruption: a signal sets a flag, long loops fail on it, and main raises it again. */
#pragma once

#include <glib.h>

void signals_install(void);
/* Fails once SIGINT, SIGTERM or SIGHUP has arrived. */
gboolean signals_check(GError **error);
/* Dies of the signal that arrived, if one did, so that the parent sees the real cause. */
void signals_reraise(void);
