/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The program's one error convention: a GError whose code is the exit status. */
#pragma once

#include <glib.h>

#define PACK_ERROR (pack_error_quark())

/* These numbers are a public interface: see EXIT STATUS in cudnn-pack(1). */
typedef enum {
    STATUS_OK = 0,
    STATUS_ENVIRONMENT = 1,
    STATUS_USAGE = 2,
    STATUS_UNVERIFIED = 3,
    STATUS_UNUSABLE = 4,
    STATUS_INCOMPATIBLE = 5,
    STATUS_PROBLEM = 6,
} Status;

GQuark pack_error_quark(void);

/* The exit status for an error, or for none. Errors from other libraries count as the
 * environment's. */
Status error_status(const GError *error);

/* Sets an environment error: the formatted action, a colon, and what errno says. */
void error_set_errno(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For `return fail(...)`. They are macros so that static analysis sees the value. */
#define fail(error, status, ...) (g_set_error(error, PACK_ERROR, status, __VA_ARGS__), FALSE)
#define fail_null(error, status, ...) (g_set_error(error, PACK_ERROR, status, __VA_ARGS__), NULL)
#define fail_errno(error, ...) (error_set_errno(error, __VA_ARGS__), FALSE)
#define fail_errno_null(error, ...) (error_set_errno(error, __VA_ARGS__), NULL)
