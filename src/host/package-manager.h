/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The two families of package manager behind package-state.h, and what they share. */
#pragma once

#include "host/package-state.h"

/* NVIDIA's repositories, mirrors that keep their layout, and its "local repo" installers. */
#define NVIDIA_SOURCE                                                                              \
    "\\.nvidia\\.(?:com|cn)/(?:compute|jetson)/|/compute/(?:cuda|machine-learning)/repos/|"        \
    "/nvidia-cuda/|/var/cudnn-local-"

typedef struct {
    void (*read_installed)(PackageState *state);
    void (*add_offers)(PackageState *state);
    void (*add_sources)(PackageState *state);
} PackageManager;

extern const PackageManager manager_deb, manager_rpm;

/* The lines that a program prints; none, with a warning, if it is missing or fails. */
GStrv package_state_ask(PackageState *state, const char *const *argv);
/* Adds the package if it is new. */
HostPackage *package_state_entry(PackageState *state, const char *name, gboolean rpm);
void package_state_set_owner(PackageState *state, const char *path, const char *name);
/* Takes the time at which a file or folder of this process's changed as that of an update. */
void package_state_note_update(PackageState *state, const char *path);
