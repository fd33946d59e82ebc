/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The programs that install packages, and how the commands that we print spell things for each. */
#pragma once

#include "plan/format.h"

typedef struct {
    const char *name;
    Format format;
    char joint; /* between a package's name and its version */
    /* Options of "install", each after a space: for unsigned files, and for going back from a
     * version that is newer or held. */
    const char *for_files, *for_replacing;
    const char *refresh, *hold; /* whole commands */
} Installer;

/* "apt-get", "dnf", "yum" or "zypper", and no other. */
const Installer *installer_named(const char *name);
