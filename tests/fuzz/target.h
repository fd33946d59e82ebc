/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What every fuzz target has. tests/fuzz/run builds and runs them. */
#pragma once

#include "base/error.h"
#include "base/list.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

/* The input up to its first NUL, in a buffer no longer than that, so that ASan sees an overrun. */
static inline char *fuzz_text(const guint8 *data, gsize size)
{
    return g_strndup((const char *)data, strnlen((const char *)data, size));
}

/* There is a result, or else an error with that status. */
#define assert_outcome(result, error, status)                                                      \
    g_assert_cmpint(error_status(error), ==, (result) ? STATUS_OK : (status))
