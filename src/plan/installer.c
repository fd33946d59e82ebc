/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plan/installer.h"

#include <glib.h>

static const Installer installers[] = {
    {"apt-get", FORMAT_DEB, '=', "", " --allow-downgrades --allow-change-held-packages",
     "apt-get update", "apt-mark hold"},
    {"dnf", FORMAT_RPM, '-', "", "", "dnf makecache --refresh", "dnf versionlock add"},
    {"yum", FORMAT_RPM, '-', "", "", "yum clean expire-cache", "yum versionlock add"},
    {"zypper", FORMAT_RPM, '=', " --allow-unsigned-rpm", " --oldpackage", "zypper refresh",
     "zypper addlock"},
};

const Installer *installer_named(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(installers); i++)
        if (g_str_equal(name, installers[i].name))
            return &installers[i];
    g_error("no installer is called %s", name);
}
