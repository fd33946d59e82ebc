/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "repo/client.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "repo/index.h"
#include "repo/tree.h"

#include <string.h>

#define APT_KEYRING "/etc/apt/keyrings/cudnn-pack.gpg"
#define DNF_KEY_PREFIX "/etc/pki/rpm-gpg/RPM-GPG-KEY-cudnn-pack-"

typedef struct {
    const Repo *repo;
    const char *url, *out;
    guint cuda;
    GPtrArray *written;
} Client;

char *client_url(const char *text, GError **error)
{
    g_auto(GStrv) parts = text_match("^ *([a-zA-Z][\\w+]*://[^?#]*[^?#/ ])/* *$", text);

    if (!parts)
        return fail_null(error, STATUS_USAGE,
                         "--url takes the address of the repository's folder, such as "
                         "https://HOST/cudnn or file:///srv/cudnn, not '%s'",
                         text);
    /* Spaces and commas would split the value, and both clients expand a '$'. */
    return g_uri_escape_string(parts[1], ":/@%[]+=&!", FALSE);
}

static gboolean put(const Client *client, const char *tree, const char *path, const void *data,
                    gsize size, GError **error)
{
    char *below = g_build_filename(tree, path, NULL);

    g_ptr_array_add(client->written, below);
    return tree_write(client->out, below, data, size, error);
}

/* An expression for the start of any number but this one. apt's have no "not". */
static char *other_majors(guint cuda)
{
    return cuda < 10 ? g_strdup_printf("[^%u]", cuda)
                     : g_strdup_printf("([^%u]|%u[^%u])", cuda / 10, cuda / 10, cuda % 10);
}

static gboolean write_apt(const Client *client, GError **error)
{
    g_autoptr(GByteArray) keyring = g_byte_array_new();
    g_autofree char *other = other_majors(client->cuda);
    g_autofree char *source = g_strdup_printf(
        "Types: deb\nURIs: %s/apt\nSuites: " APT_SUITE "\nComponents: cuda%u\n%s\n", client->url,
        client->cuda, client->repo->subkey ? "Signed-By: " APT_KEYRING : "Trusted: yes");
    g_autofree char *preferences = g_strdup_printf(
        "Explanation: This repository comes before NVIDIA's, which is usually at 600.\n"
        "Package: *\nPin: release o=" REPO_ORIGIN "\nPin-Priority: 700\n\n"
        "Explanation: No cuDNN for another CUDA than %u. Up to cuDNN 8, the version says which.\n"
        "Package: libcudnn*\nPin: version /\\+cuda%s/\nPin-Priority: -1\n\n"
        "Explanation: From cuDNN 9, the name does.\n"
        "Package: /^(lib)?cudnn.*-cuda-%s/\nPin: version *\nPin-Priority: -1\n",
        client->cuda, other, other);

    for_each (const Key, key, client->repo->keys) {
        g_autoptr(GBytes) packets = key_packets(key);

        g_byte_array_append(keyring, g_bytes_get_data(packets, NULL),
                            (guint)g_bytes_get_size(packets));
    }
    return (!keyring->len || put(client, "apt", APT_KEYRING, keyring->data, keyring->len, error)) &&
           put(client, "apt", "/etc/apt/preferences.d/cudnn-pack.pref", preferences,
               strlen(preferences), error) &&
           put(client, "apt", "/etc/apt/sources.list.d/cudnn-pack.sources", source, strlen(source),
               error);
}

static gboolean write_dnf(const Client *client, GError **error)
{
    gboolean is_signed = client->repo->subkey != NULL;
    g_autoptr(GString) text = g_string_new(NULL);

    /* The metadata expires well before prune deletes what it names. If dnf skipped a repository
     * that is down, it would upgrade from NVIDIA's. */
    g_string_printf(text,
                    "[cudnn-pack-cuda%u]\nname=cuDNN for CUDA %u\nbaseurl=%s/yum/cuda%u\n"
                    "enabled=1\npriority=10\nskip_if_unavailable=0\nmetadata_expire=6h\n"
                    "gpgcheck=%d\nrepo_gpgcheck=%d\n",
                    client->cuda, client->cuda, client->url, client->cuda, is_signed, is_signed);
    for_each (const Key, key, client->repo->keys) {
        g_autofree char *path = g_strconcat(DNF_KEY_PREFIX, key->fingerprint, NULL);

        g_string_append_printf(text, "%sfile://%s\n",
                               key == client->repo->keys->pdata[0] ? "gpgkey=" : "       ", path);
        if (!put(client, "dnf", path, key->armor, strlen(key->armor), error))
            return FALSE;
    }
    return put(client, "dnf", "/etc/yum.repos.d/cudnn-pack.repo", text->str, text->len, error);
}

GPtrArray *client_write(const Repo *repo, const char *url, guint cuda, const char *out,
                        GError **error)
{
    g_autoptr(GPtrArray) written = strings_new();
    const Client client = {repo, url, out, cuda, written};

    return write_apt(&client, error) && write_dnf(&client, error) ? g_steal_pointer(&written)
                                                                  : NULL;
}

/* One entry for each name, as a list that borrows them. */
static GPtrArray *one_of_each(const GPtrArray *entries, GError **error)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();

    for_each (Entry, entry, entries)
        if (entry->format != ((const Entry *)entries->pdata[0])->format)
            return fail_null(error, STATUS_USAGE,
                             "apt and dnf take different settings; give only .deb or only .rpm "
                             "files");
    for_each (Entry, entry, entries) {
        const Entry *earlier = g_hash_table_lookup(by_name, entry->name);

        if (earlier && !g_str_equal(earlier->version, entry->version))
            return fail_null(error, STATUS_INCOMPATIBLE,
                             "a host cannot hold %s at both %s and %s; give the files of one "
                             "version",
                             entry->name, earlier->version, entry->version);
        if (g_hash_table_insert(by_name, entry->name, entry))
            g_ptr_array_add(chosen, entry);
    }
    return g_steal_pointer(&chosen);
}

char *client_pin(const GPtrArray *entries, GError **error)
{
    g_autoptr(GPtrArray) chosen = one_of_each(entries, error);
    g_autoptr(GPtrArray) lines = strings_new();
    g_autoptr(GPtrArray) names = strings_new();

    if (!chosen)
        return NULL;
    for_each (const Entry, entry, chosen) {
        if (entry->format == FORMAT_RPM) {
            strings_add(lines, "dnf versionlock add %s-%s", entry->name, entry->version);
            continue;
        }
        strings_add_once(names, entry->name);
        /* Only a priority above 1000 brings a host back from a higher version. */
        strings_add(lines, "\nPackage: %s\nPin: version %s\nPin-Priority: 1001", entry->name,
                    entry->version);
    }
    /* First, because apt takes the first stanza that fits. At an equal version, NVIDIA's package
     * would otherwise replace the installed one. */
    g_autofree char *all = strings_join(names, " ");
    if (names->len)
        g_ptr_array_insert(
            lines, 0,
            g_strdup_printf("Package: %s\nPin: release l=NVIDIA CUDA\nPin-Priority: -1", all));
    return strings_join(lines, "\n");
}
