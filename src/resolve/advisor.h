/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the parts of the advisor share while they work out one answer. */
#pragma once

#include "resolve/answer.h"
#include "resolve/offers.h"

typedef struct {
    const Situation *situation;
    Answer *answer;
    Request want; /* the symptom's, corrected as its mistakes are found */

    /* The error shows, or leaves open, that the machine has a repository with cuDNN. */
    gboolean trusts_repository;
    gboolean must_refresh;    /* its lists are suspect even if this machine's look fresh */
    gboolean replaces;        /* a newer version may be installed */
    gboolean cuda_is_a_guess; /* so each fix says which CUDA it is for, and alternatives are few */
} Advisor;

#define CAUSE(advisor, ...) strings_add((advisor)->answer->causes, __VA_ARGS__)
#define NOTE(advisor, ...) strings_add((advisor)->answer->notes, __VA_ARGS__)

void advise_installer(Advisor *advisor);
void advise_runtime(Advisor *advisor);

/* supply.c: which builds answer the want. */

/* Adds the fixes that bring what is wanted; failing that, says why and offers what is near. */
void supply(Advisor *advisor);
/* The same for each CUDA version that it was built for, but for one major (0: none). */
void supply_each_cuda(Advisor *advisor, guint excluded);
/* The catalogue's builds of the wanted release for that CUDA, newest first. */
GPtrArray *supply_builds(const Advisor *advisor, const Version *cuda);

/* fixes.c: the commands. They are made of numbers and the catalogue's names, never of a log's
 * text. Each takes its title. */

void fix_install(Advisor *advisor, const Offer *offer, gboolean refresh, char *title);
void fix_build(Advisor *advisor, const ArchiveName *build, char *title);
void fix_doctor(Advisor *advisor, const char *title);
/* Whether fix_install names a version. */
gboolean fix_install_pins(const Advisor *advisor, const Offer *offer);
/* What fix_build makes of that build. */
Offer fix_build_offer(const Advisor *advisor, const ArchiveName *build);
/* Whether that is the very version that was asked for. */
gboolean offer_is_the_pin(const Advisor *advisor, const Offer *offer);
