/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The set of templates in use: the built-in ones, and a site's in their place. */
#pragma once

#include <glib.h>

/* Maps names to texts. site is the folder of --templates, or NULL. */
GHashTable *templates_load(const char *site, GPtrArray *warnings, GError **error);
