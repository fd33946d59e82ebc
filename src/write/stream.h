/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes a payload's entries as GNU tar or as cpio, with libarchive. */
#pragma once

#include "write/payload.h"

gboolean stream_is_cpio(const Payload *payload);
/* Finishes the sink too. */
gboolean stream_write(const Payload *payload, Sink *sink, GError **error);
