/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The two package formats. */
#pragma once

typedef enum { FORMAT_DEB, FORMAT_RPM } Format;

static inline const char *format_name(Format format)
{
    return format == FORMAT_DEB ? "deb" : "rpm";
}
