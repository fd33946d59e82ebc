/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The template language, a small part of Mustache. docs/templates.md describes it. */
#pragma once

#include "base/json.h"

/* templates maps names to texts. A variable is looked up in inner (may be NULL), then in outer.
 * A mistake in a template is STATUS_USAGE. */
char *template_render(GHashTable *templates, const char *name, json_t *outer, json_t *inner,
                      GError **error);
