/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether headers and libraries are of one release, for one machine, with nothing missing. */
#pragma once

#include "release/contents.h"

#define TOO_OLD "it is older than cuDNN 5, whose libraries are numbered otherwise; use 5 or later"

/* Libraries also name optional parts for dlopen. These ones they cannot work without. */
#define ESSENTIAL_PART                                                                             \
    "^_((ops|cnn|adv)(_infer|_train)?|graph|heuristic|engines_(precompiled|runtime_compiled))$"

/* The CUDA major that a library is built for, by the cuBLAS that it names; or 0. */
guint consistency_cuda_major(const ElfFacts *library);
/* Needs the main header. Also fills in contents->facts, and what each library says of itself. */
gboolean consistency_check(Contents *contents, GError **error);
