/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "repo/verifier.h"

#include "base/error.h"
#include "base/folder.h"
#include "base/list.h"
#include "repo/tree.h"

/* Public keys need no agent, and one would outlive the folder. */
#define SETTINGS "no-autostart\ntrust-model always\n"
/* GnuPG 2.4 keeps a key whose binding it has rejected, unless it is told otherwise. */
#define STRICT_SETTINGS SETTINGS "weak-digest SHA1\nno-allow-non-selfsigned-uid\n"

struct Verifier {
    ScratchFolder *home;
    gpgme_ctx_t context;
};

Verifier *verifier_new(const GPtrArray *keys, gboolean strict, GError **error)
{
    const char *settings = strict ? STRICT_SETTINGS : SETTINGS;
    g_autoptr(Verifier) verifier = g_new0(Verifier, 1);

    verifier->context = gpg_context_new(error);
    verifier->home = verifier->context ? scratch_folder_new(error) : NULL;
    if (!verifier->home || !tree_write_text(verifier->home, "gpg.conf", settings, error) ||
        !gpg_succeeded(gpgme_ctx_set_engine_info(verifier->context, GPGME_PROTOCOL_OpenPGP, NULL,
                                                 verifier->home),
                       "start", error))
        return NULL;
    for_each (const Key, key, keys) {
        g_auto(gpgme_data_t) armor = gpg_data_new(key->armor);

        if (!gpg_succeeded(gpgme_op_import(verifier->context, armor), "import a public key", error))
            return NULL;
    }
    return g_steal_pointer(&verifier);
}

gboolean verifier_check(const Verifier *verifier, const char *text, const char *signature,
                        SignatureKind kind, GError **error)
{
    gboolean detached = kind == SIGNATURE_DETACHED;
    g_auto(gpgme_data_t) signature_data = gpg_data_new(signature);
    g_auto(gpgme_data_t) text_data = gpg_data_new(detached ? text : NULL);
    gpgme_error_t status =
        gpgme_op_verify(verifier->context, signature_data, detached ? text_data : NULL,
                        detached ? NULL : text_data);

    if (!status) {
        gpgme_signature_t found = gpgme_op_verify_result(verifier->context)->signatures;
        status = found ? found->status : GPG_ERR_NO_DATA;
    }
    if (status)
        return fail(error, STATUS_PROBLEM, "its signature does not verify (%s)",
                    gpgme_strerror(status));
    g_autofree char *held = detached ? NULL : gpg_data_take(&text_data);
    return detached || g_str_equal(held, text) ||
           fail(error, STATUS_PROBLEM, "it signs another text than the one beside it");
}

void verifier_free(Verifier *verifier)
{
    if (!verifier)
        return;
    gpgme_release(verifier->context);
    g_clear_pointer(&verifier->home, scratch_folder_free);
    g_free(verifier);
}
