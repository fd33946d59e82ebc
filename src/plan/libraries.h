/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the runtime package's libraries need and provide, as relations. Private to this folder. */
#pragma once

#include "plan/planner.h"

/* The C and C++ runtimes and zlib, with the versions that the ELF files ask for. */
void libraries_add_system(const Planner *planner, GPtrArray *depends);
/* cuBLAS and NVRTC, for the planner's label. needs holds a list for each Need. */
void libraries_add_cuda(const Planner *planner, GPtrArray *const *needs);
/* The sonames, as rpm spells them. */
void libraries_add_provided(const Planner *planner, GPtrArray *provides);
