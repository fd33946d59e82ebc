/* SPDX-License-Identifier: GPL-3.0-or-later */
/* HTTP and HTTPS downloads that resume and retry, through libcurl and its proxy variables. */
#pragma once

#include "base/file.h"

typedef struct {
    const char *url;
    File *file;    /* what it holds already is taken as the start */
    guint64 limit; /* anything larger is refused */
    guint retries; /* in a row, after tries that brought nothing new */
    /* Set by a failure that the caller may want to explain. A web page in place of the file
     * counts as a demand to log in. */
    gboolean needs_login, missing;
} Download;

/* Draws a progress bar. Whether the bytes are the right ones is for the caller to judge. */
gboolean download_run(Download *download, GError **error);

/* The URL without its user name and password, for messages. */
char *download_public_url(const char *url);
