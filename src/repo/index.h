/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The signed indexes: one apt suite for all CUDA majors, and a yum repository for each. */
#pragma once

#include "repo/repo.h"
#include "repo/stage.h"

#define APT_SUITE "cudnn"

typedef struct Index Index;

/* Hears of each file that an index names. Returns whether it is sound enough to be read. */
typedef gboolean (*IndexVisit)(const char *path, const char *sha256, void *data);

typedef struct {
    const char *top; /* the file that names all others */
    struct {
        const char *name;
        SignatureKind kind;
    } signatures[3];   /* of top; they end with {0} */
    const char *front; /* matches top and its signatures */
    /* Writes the index to the stage, all but the signatures. */
    gboolean (*build)(const Index *index, const Repo *repo, const Stage *stage, GError **error);
    /* Follows top to the lists of packages, and those to the packages. */
    gboolean (*walk)(const Index *index, const char *root, IndexVisit visit, void *data,
                     GError **error);
} IndexKind;

extern const IndexKind index_apt, index_yum;

struct Index {
    const IndexKind *kind;
    char *folder;
    guint64 majors;
    guint cuda;         /* yum: its one major */
    GPtrArray *entries; /* borrowed */
};

/* The indexes that the record calls for. */
GPtrArray *indexes_of(const Repo *repo);
/* Whether the served files are those that the record says were written. */
gboolean index_is_intact(const Index *index, const Repo *repo);
/* Whether they also have the present packages and key. */
gboolean index_is_current(const Index *index, const Repo *repo);
/* Builds and signs the index in the stage, and enters it in the record. */
gboolean index_build(const Index *index, Repo *repo, const Stage *stage, GError **error);
/* The recorded files: path -> digest. */
json_t *index_files(const Index *index, const Repo *repo);

/* Gives each new .deb its stanza, from the copy in the stage. */
gboolean index_apt_describe(const Repo *repo, const Stage *stage, GError **error);
