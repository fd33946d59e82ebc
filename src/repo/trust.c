/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "repo/trust.h"

#include "base/error.h"
#include "base/list.h"
#include "repo/verifier.h"

#include <stdlib.h>
#include <string.h>

#define EXPIRY_WARNING_DAYS 30

/* Takes over the key, in place of an earlier copy of it. */
static void store_key(Repo *repo, Key *key)
{
    Key *earlier = repo_key(repo, key->fingerprint);
    guint place = repo->keys->len;

    if (earlier && g_ptr_array_find(repo->keys, earlier, &place))
        g_ptr_array_remove_index(repo->keys, place);
    g_ptr_array_insert(repo->keys, (int)place, key);
}

static gboolean rests_on_sha1(const Signer *signer)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();

    g_ptr_array_add(keys, signer->key);
    g_autoptr(Verifier) verifier = verifier_new(keys, TRUE, NULL);
    return verifier &&
           !verifier_check(verifier, SIGNER_TRIAL, signer->trial, SIGNATURE_DETACHED, NULL);
}

static void warn_of_changes(Repo *repo, const Signer *signer)
{
    const Key *known = repo_key(repo, signer->subkey);
    gint64 days = (signer->expires * G_USEC_PER_SEC - g_get_real_time()) / G_TIME_SPAN_DAY;

    if (signer->expires && days < EXPIRY_WARNING_DAYS)
        strings_add(repo->warnings,
                    "the key %s expires within %d days, and hosts will then refuse the repository",
                    signer->key->fingerprint, (int)days + 1);
    if (g_strcmp0(repo->subkey, signer->subkey) != 0 && rests_on_sha1(signer))
        strings_add(repo->warnings,
                    "the key %s is bound with SHA-1, which Debian 13 refuses; 'cudnn-pack repo key "
                    "--help' shows how to move to another",
                    signer->key->fingerprint);
    if (known ? !g_str_equal(known->armor, signer->key->armor) : repo->saved != NULL)
        strings_add(repo->warnings,
                    "the public key %s is new or has changed; give the hosts what 'cudnn-pack repo "
                    "config' now writes",
                    signer->key->fingerprint);
}

static gboolean check_home_is_private(const Repo *repo, GError **error)
{
    g_autofree char *home = realpath(gpgme_get_dirinfo("homedir"), NULL);
    g_autofree char *root = realpath(repo->root, NULL);
    g_autofree char *below_home = home ? g_build_filename(home, "/", NULL) : NULL;
    g_autofree char *below_root = root ? g_build_filename(root, "/", NULL) : NULL;

    return !home || !root || !g_str_has_prefix(below_home, below_root) ||
           fail(error, STATUS_INCOMPATIBLE,
                "the GnuPG home '%s' lies inside '%s', so its secret keys would be served; move "
                "one of them",
                home, repo->root);
}

gboolean trust_sign_with(Repo *repo, const char *name, GError **error)
{
    g_autoptr(Signer) signer =
        signer_open(name ? name : repo_key(repo, repo->subkey)->fingerprint, error);

    if (!signer || !check_home_is_private(repo, error))
        return FALSE;
    if (repo->subkey && !repo_key(repo, signer->subkey))
        return fail(error, STATUS_INCOMPATIBLE,
                    "the hosts of '%s' do not know the %s %s; it is signed with %s. To move to it, "
                    "see 'cudnn-pack repo key --help'",
                    repo->root, repo_key(repo, signer->key->fingerprint) ? "new subkey" : "key",
                    signer->subkey, repo->subkey);
    warn_of_changes(repo, signer);

    g_autoptr(json_t) copy = key_to_json(signer->key);
    store_key(repo, key_from_json(copy));
    g_free(repo->subkey);
    repo->subkey = g_strdup(signer->subkey);
    signer_free(repo->signer);
    repo->signer = g_steal_pointer(&signer);
    return TRUE;
}

gboolean trust_announce(Repo *repo, const char *name, GError **error)
{
    if (!repo->subkey)
        return fail(error, STATUS_INCOMPATIBLE, "'%s' is unsigned; --use signs it", repo->root);

    g_autoptr(Key) key = key_find(name, error);
    if (!key)
        return FALSE;
    if (key_is_named(repo_key(repo, repo->subkey), key->fingerprint) &&
        !key_is_named(key, repo->subkey))
        return fail(error, STATUS_INCOMPATIBLE,
                    "the key %s has lost the subkey %s, which signs '%s'; import that again",
                    key->fingerprint, repo->subkey, repo->root);
    const Key *known = repo_key(repo, key->fingerprint);
    if (known && key->subkeys->len > known->subkeys->len && repo->majors[FORMAT_RPM]) {
        g_autofree char *id = g_ascii_strdown(key->fingerprint + strlen(key->fingerprint) - 8, -1);

        strings_add(repo->warnings,
                    "dnf never reads a known key again, so on each of its hosts also run: rpm -e "
                    "gpg-pubkey-%s; rm -rf /var/cache/dnf/cudnn-pack-*",
                    id);
    }
    store_key(repo, g_steal_pointer(&key));
    return TRUE;
}

gboolean trust_drop(Repo *repo, const char *name, GError **error)
{
    Key *key = repo_key(repo, name);

    if (!key)
        return fail(error, STATUS_INCOMPATIBLE,
                    "'%s' has no key with the fingerprint '%s'; 'cudnn-pack repo key' lists them",
                    repo->root, name);
    if (key_is_named(key, repo->subkey))
        return fail(error, STATUS_INCOMPATIBLE, "the key %s signs '%s'; first --use another",
                    key->fingerprint, repo->root);
    g_ptr_array_remove(repo->keys, key);
    return TRUE;
}
