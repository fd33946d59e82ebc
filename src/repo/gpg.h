/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GPGME, with scope-based cleanup, text for data, and this program's errors. */
#pragma once

#include <glib.h>
#include <gpgme.h>

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(gpgme_ctx_t, gpgme_release, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(gpgme_key_t, gpgme_key_unref, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(gpgme_data_t, gpgme_data_release, NULL)

/* For the user's GnuPG home. It writes armor, and never uses the network. */
gpgme_ctx_t gpg_context_new(GError **error);
/* action completes "GnuPG cannot". */
gboolean gpg_succeeded(gpgme_error_t status, const char *action, GError **error);

/* A buffer that borrows the text, or given NULL an empty one. */
gpgme_data_t gpg_data_new(const char *text);
/* Frees the buffer, and returns its text. */
char *gpg_data_take(gpgme_data_t *data);
