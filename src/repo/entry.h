/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One package, as a repository knows it. */
#pragma once

#include "base/json.h"
#include "plan/format.h"

#define FORMATS (FORMAT_RPM + 1)

/* A set of CUDA majors is a guint64, with a bit for each. */
#define CUDA_LIMIT 64
#define CUDA_BIT(major) ((guint64)1 << (major))
#define for_each_cuda(major, set)                                                                  \
    for (guint major = 1; major < CUDA_LIMIT; major++)                                             \
        if ((set)&CUDA_BIT(major))

typedef struct {
    Format format;
    char *name, *version, *arch; /* as the package manager spells them */
    guint cuda;                  /* its CUDA major; 0 if it goes with every one */
    char *original_sha256;       /* before signing: what makes two packages the same */
    char *sha256;                /* as served */
    guint64 size;
    char *signer; /* rpm: the fingerprint of the key or subkey that signed it, or NULL */
    char *stanza; /* deb: its paragraph of a Packages index */
    char *source; /* the file that it comes from, until it is in the repository */
} Entry;

/* Reads what a package file says it is. */
Entry *entry_identify(const char *path, GError **error);
/* The same, and makes sure that the file is whole (see deb_file_verify), and takes its digest. */
Entry *entry_read(const char *path, gboolean thorough, GError **error);

/* By format, name, version and architecture: what no two entries of a repository share. */
int entry_compare(const Entry *a, const Entry *b);
/* Where the file lies for one CUDA major, or, given 0, where the repository keeps it. The path
 * holds a part of the digest, so that a path never has other contents. */
char *entry_path(const Entry *entry, guint cuda);
/* Whether a path has that shape. */
gboolean entry_is_path(const char *path);

json_t *entry_to_json(const Entry *entry);
/* NULL if the object is not one that entry_to_json made. */
Entry *entry_from_json(json_t *object);

GPtrArray *entries_new(void);
void entry_free(Entry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)
