/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The options that say which packages to make, shared by build and source. */
#pragma once

#include "plan/plan.h"

extern const GOptionEntry recipe_options[];

gboolean recipe_read(PlanOptions *options, GError **error);
