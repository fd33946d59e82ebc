/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/error.h"

#include <errno.h>

GQuark pack_error_quark(void)
{
    return g_quark_from_static_string("cudnn-pack");
}

Status error_status(const GError *error)
{
    if (!error)
        return STATUS_OK;
    return error->domain == PACK_ERROR ? (Status)error->code : STATUS_ENVIRONMENT;
}

void error_set_errno(GError **error, const char *format, ...)
{
    int cause = errno;
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *action = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, PACK_ERROR, STATUS_ENVIRONMENT, "%s: %s", action, g_strerror(cause));
}
