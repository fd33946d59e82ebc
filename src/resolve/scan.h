/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the cuDNN problems in a log. Pure: bytes in, symptoms out, in constant memory. It knows
 * neither the catalogue nor the machine. */
#pragma once

#include "resolve/request.h"

#define SCAN_MAX_SYMPTOMS 8

/* Where lines about one package say different things, the later kind here is the telling one. */
typedef enum {
    SYMPTOM_WISH,       /* no error, just a package or an install command */
    SYMPTOM_NO_PACKAGE, /* the installer knows no such package, or does not say what it lacks */
    SYMPTOM_NO_FILE,    /* a package file was not there, or did not arrive */
    SYMPTOM_HELD,       /* apt would have to override a hold, or go back */
    SYMPTOM_NO_VERSION, /* it knows the package, but not that version */
    SYMPTOM_DEPENDENCY, /* one package needs another, which is missing or at another version */
    SYMPTOM_LAST_OF_INSTALLERS = SYMPTOM_DEPENDENCY,

    SYMPTOM_NO_LIBRARY, /* the loader finds no libcudnn.so.N */
    SYMPTOM_NO_HEADER,  /* nor the compiler cudnn.h, or anyone the plain libcudnn.so */
    SYMPTOM_NEEDS_CUDA, /* cuDNN cannot load one of CUDA's libraries */

    /* From here on, the answer does not depend on the machine. */
    SYMPTOM_NEEDS_LIBRARY, /* one that is not CUDA's, or has no version */
    SYMPTOM_OLD_GLIBC,
    SYMPTOM_STALE,   /* another release was loaded than the program was built for */
    SYMPTOM_MIXED,   /* libraries of different releases were loaded together */
    SYMPTOM_DAMAGED, /* a file is not what its name says, or is in a package's way */
} SymptomKind;

typedef struct {
    SymptomKind kind;
    guint64 line;
    Request request;
    /* DEPENDENCY: the version on offer instead, if any, and whether the needy package is cuDNN's */
    Request rival;
    gboolean within_family;
    char file[48];  /* from NO_LIBRARY on: a name, with no odd characters */
    Version loaded; /* STALE; the request has the release that was wanted */
} Symptom;

typedef struct {
    Symptom symptoms[SCAN_MAX_SYMPTOMS];
    guint count;
    gboolean has_more;

    /* What the log gives away about the machine that wrote it. Each is unknown if the log is
     * silent, and the last three also if it contradicts itself. */
    const char *installer; /* "apt-get", "dnf", "yum" or "zypper" */
    gboolean in_container, by_ansible;
    Version cuda;
    const Platform *platform;
    char distribution[24]; /* as in the address of NVIDIA's repository: "ubuntu2004" */
} Scan;

typedef struct Scanner Scanner;

Scanner *scanner_new(void);
void scanner_feed(Scanner *scanner, const void *bytes, gsize size);
/* Ends the log. The result lasts as long as the scanner. */
const Scan *scanner_finish(Scanner *scanner);
void scanner_free(Scanner *scanner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scanner, scanner_free)
