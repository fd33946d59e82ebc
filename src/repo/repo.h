/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A repository: its lock, and its record, the one file from which every index can be made again.
 * Commands change the record in memory; repo_publish makes the folder follow. */
#pragma once

#include "repo/entry.h"
#include "repo/signer.h"

/* Goes up when an older program would misread the record or the layout. */
#define REPO_FORMAT 1
#define REPO_RECORD "cudnn-pack.json"
#define REPO_KEYS "key.asc"
/* What apt pins select. */
#define REPO_ORIGIN "cudnn-pack"

typedef enum {
    REPO_PEEK,   /* only the record is read, and that is replaced in one step: no lock */
    REPO_READ,   /* keeps writers out */
    REPO_WRITE,  /* keeps all others out */
    REPO_CREATE, /* the same, and there need be no repository yet */
} RepoAccess;

typedef void (*RepoNotify)(const char *format, ...) G_GNUC_PRINTF(1, 2);

typedef struct {
    char *root;
    GPtrArray *warnings;

    GPtrArray *entries;      /* in the order of entry_compare */
    guint64 majors[FORMATS]; /* components stay, even empty, since hosts ask for them */
    GPtrArray *keys;         /* what hosts trust; none in an unsigned repository */
    char *subkey;            /* the fingerprint of the key or subkey that signs */
    json_t *indexes;         /* folder -> {"contents": digest, "files": {path: digest}} */
    json_t *retired;         /* path -> when an index last named it; 0: one still may */
    gboolean finished;       /* the served indexes are the recorded ones */

    json_t *saved;            /* the record as it is on disk; NULL if there is none yet */
    GHashTable *named_before; /* repo_named_paths, when it was opened */
    Signer *signer;           /* once one is needed */
    int lock;
    gboolean made_root;
} Repo;

/* Calls notify before it waits for the lock. */
Repo *repo_open(const char *root, RepoAccess access, RepoNotify notify, GError **error);
/* Writes the record, unless it is the same as before. */
gboolean repo_save(Repo *repo, GError **error);

/* Where an entry's file lies: first the path that entry_path gives for 0, then its copies. */
GPtrArray *repo_entry_paths(const Repo *repo, const Entry *entry);
/* The set of every package and index file that the record names. */
GHashTable *repo_named_paths(const Repo *repo);
/* The key that has this fingerprint or subkey, or NULL. */
Key *repo_key(const Repo *repo, const char *name);
/* The text of REPO_KEYS. */
char *repo_keys_text(const Repo *repo);

void repo_free(Repo *repo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repo, repo_free)
