/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shorthands for GPtrArray, the program's list type. */
#pragma once

#include <glib.h>

/* for_each (const Package, package, plan->packages) { ... }; break and continue work. */
#define for_each(Type, item, list)                                                                 \
    for (void **item##_at = (list)->pdata; item##_at; item##_at = NULL)                            \
        for (Type * item; item##_at < (list)->pdata + (list)->len && (item = *item##_at, 1);       \
             item##_at++)

/* A list that owns its strings. */
GPtrArray *strings_new(void);
void strings_add(GPtrArray *strings, const char *format, ...) G_GNUC_PRINTF(2, 3);
void strings_add_once(GPtrArray *strings, const char *text);
gboolean strings_contain(const GPtrArray *strings, const char *text);
void strings_sort(GPtrArray *strings);
char *strings_join(const GPtrArray *strings, const char *separator);
