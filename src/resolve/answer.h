/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The answer to one symptom: why it happened, and the ways out, cheapest first. */
#pragma once

#include "resolve/situation.h"

typedef struct {
    const char *kind; /* "install", "build" or "doctor" */
    char *title;
    GPtrArray *commands;
    ArchiveName tarball; /* for "build" */
} Fix;

typedef struct {
    const Symptom *symptom;
    GPtrArray *causes, *host_facts, *notes; /* sentences */
    GPtrArray *fixes;
} Answer;

Answer *answer_new(const Symptom *symptom, const Situation *situation);
/* Takes the title. */
Fix *answer_add_fix(Answer *answer, const char *kind, char *title);
void answer_free(Answer *answer);
