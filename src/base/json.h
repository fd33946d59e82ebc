/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Jansson, with scope-based cleanup and the few constructors that it lacks. */
#pragma once

#include "base/version.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* A string from any bytes, such as a path: invalid UTF-8 is replaced. NULL gives null. */
json_t *json_text(const char *text);
/* The same, and frees text. */
json_t *json_text_take(char *text);
json_t *json_texts(const GPtrArray *strings);
/* null if it is unknown. */
json_t *json_version(const Version *version);
