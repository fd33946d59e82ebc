/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "host/machine.h"

#include <sys/utsname.h>

const Platform *machine_platform(void)
{
    struct utsname system;
    const Platform *platform = uname(&system) == 0 ? platform_named(system.machine) : NULL;

    /* Arm servers and Jetsons both call themselves aarch64. */
    if (platform == &platform_jetson && !g_file_test("/etc/nv_tegra_release", G_FILE_TEST_EXISTS))
        return &platform_sbsa;
    return platform ? platform : &platform_x86_64;
}
