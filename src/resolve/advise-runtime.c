/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Answers the errors that come after installing: the loader's, the compiler's and cuDNN's. */
#include "base/list.h"

#include "resolve/advisor.h"

#define IN_PLACE ", in the environment of the program that failed"

static void advise_missing(Advisor *advisor)
{
    const Symptom *symptom = advisor->answer->symptom;
    const Situation *situation = advisor->situation;
    Request *want = &advisor->want;
    Offer installed;

    /* Headers must match the library that is there. */
    if (!want->major && offers_installed(situation, 0, &installed)) {
        want->major = installed.entry.name.version.part[0];
        g_strlcpy(want->pattern, VERSION_TEXT(&installed.entry.name.version), sizeof want->pattern);
        if (!want->cuda.count)
            want->cuda = installed.label;
    }
    if (want->major && offers_installed_roles(situation, want->major) & want->roles) {
        CAUSE(advisor,
              "The package that has %s is installed, so the file is damaged, or the "
              "program looks elsewhere.",
              symptom->file);
        fix_doctor(advisor, "Find out which" IN_PLACE);
        return;
    }
    if (symptom->kind == SYMPTOM_NO_HEADER)
        CAUSE(advisor, "%s was not found. It comes with cuDNN's development package.",
              symptom->file);
    else
        CAUSE(advisor,
              "The program needs cuDNN %u, and the loader finds no %s. No other major "
              "can stand in, not even through a link, but cuDNN %u installs beside it.",
              want->major, symptom->file, want->major);
    supply(advisor);
    NOTE(advisor,
         "If a copy is there already, as from pip or conda, 'cudnn-pack doctor' finds it.");
}

static void advise_cuda_library(Advisor *advisor)
{
    const Symptom *symptom = advisor->answer->symptom;
    guint built_for = symptom->request.cuda.part[0];
    Request *want = &advisor->want;
    Offer installed;

    CAUSE(advisor, "The cuDNN that was loaded is built for CUDA %u, and finds no %s.", built_for,
          symptom->file);
    if (want->cuda.part[0] == built_for) {
        CAUSE(advisor, "That is the toolkit's own major, so the library is not installed, or not "
                       "on the loader's path.");
        fix_doctor(advisor, "Find out which" IN_PLACE);
        return;
    }
    CAUSE(advisor, "An install or upgrade with no pin takes the build for the newest CUDA, "
                   "whatever the toolkit is.");
    /* With no file of its own in it, the message is cuDNN 8's. */
    if (!want->major)
        want->major = 8;
    if (offers_installed(advisor->situation, want->major, &installed))
        g_strlcpy(want->pattern, VERSION_TEXT(&installed.entry.name.version), sizeof want->pattern);
    advisor->trusts_repository = advisor->replaces = TRUE;
    if (want->cuda.count)
        supply(advisor);
    else
        supply_each_cuda(advisor, built_for);
    fix_doctor(advisor, "If that copy is not a package's, or the program does use that CUDA, "
                        "look closer" IN_PLACE);
}

static void advise_stale(Advisor *advisor)
{
    const Symptom *symptom = advisor->answer->symptom;
    Version needed = request_release(&advisor->want);

    CAUSE(advisor,
          "The program needs cuDNN %s, but got %s. A stale copy usually comes before the "
          "right one: under /usr/local/cuda, on LD_LIBRARY_PATH, or from pip or conda.",
          VERSION_TEXT(&needed), VERSION_TEXT(&symptom->loaded));
    fix_doctor(advisor, "Find the copy that wins" IN_PLACE);

    g_autoptr(GPtrArray) builds = supply_builds(advisor, &advisor->want.cuda);
    if (builds->len)
        NOTE(advisor,
             "If there is no other copy, 'cudnn-pack resolve cuDNN %s' says how to get one.",
             VERSION_TEXT(&needed));
}

static void advise_glibc(Advisor *advisor)
{
    CAUSE(advisor,
          "This cuDNN needs %s, and the system's own libraries are older. It takes an "
          "older cuDNN or a newer distribution.",
          advisor->answer->symptom->file);
    NOTE(advisor, "'cudnn-pack build TARBALL --target DISTRO --dry-run' tells whether a release "
                  "suits a distribution.");
    fix_doctor(advisor, "Find the copy that loads, and any other" IN_PLACE);
}

void advise_runtime(Advisor *advisor)
{
    const Symptom *symptom = advisor->answer->symptom;

    advisor->want.cuda = advisor->situation->cuda;
    switch (symptom->kind) {
    case SYMPTOM_NO_LIBRARY:
    case SYMPTOM_NO_HEADER:
        advise_missing(advisor);
        break;
    case SYMPTOM_NEEDS_CUDA:
        advise_cuda_library(advisor);
        break;
    case SYMPTOM_STALE:
        advise_stale(advisor);
        break;
    case SYMPTOM_OLD_GLIBC:
        advise_glibc(advisor);
        break;
    case SYMPTOM_NEEDS_LIBRARY:
        CAUSE(advisor, "cuDNN is there. The file that is missing is %s, which it needs.",
              symptom->file);
        fix_doctor(advisor, "Find what provides it" IN_PLACE);
        break;
    case SYMPTOM_MIXED:
        CAUSE(advisor, "Parts of different cuDNN releases were loaded together, as when the "
                       "system, pip and conda each have a copy.");
        fix_doctor(advisor, "Find where each part comes from" IN_PLACE);
        break;
    default:
        CAUSE(advisor, "A cuDNN file is damaged or out of place, as after a copy by hand or "
                       "another vendor's package.");
        fix_doctor(advisor, "Find the files, and who owns them");
    }
}
