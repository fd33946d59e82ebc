/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which of NVIDIA's platforms this machine is. */
#pragma once

#include "release/platform.h"

/* x86-64 on a machine that NVIDIA does not build for, since packages made there are for others. */
const Platform *machine_platform(void);
