/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The places where people and their tools put cuDNN. The whole disk would take minutes. */
#pragma once

#include <glib.h>

/* Adds the resolved folders that may hold libraries or headers: those of the system, of the
 * toolkits, and of Python and conda environments. */
void places_add(const char *root, const GPtrArray *toolkits, GPtrArray *folders);
/* Whether a folder of libraries is in an environment that this shell's programs would come from.
 * In an image, every environment counts. */
gboolean places_is_active(const char *root, const char *folder);
