/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that a user runs next on what build or source has made. */
#pragma once

#include "cli/packaging.h"

/* For each label and format: install the packages, and hold them against upgrades. */
GPtrArray *advice_install(const Packaging *packaging);
/* For each source package: build it. */
GPtrArray *advice_rebuild(const Packaging *packaging);
