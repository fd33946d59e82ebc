/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is wrong with a surveyed system. */
#pragma once

#include "host/finding.h"
#include "host/gpu.h"

/* Of Finding, causes before their symptoms. */
GPtrArray *diagnose(const Survey *survey, const Gpu *gpu);
