/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Says why an installer refused a request, and corrects the request. */
#include "base/list.h"
#include "base/text.h"
#include "release/builds.h"
#include "release/cuda.h"
#include "resolve/advisor.h"

#include <string.h>

static const struct {
    Flaw flaw;
    const char *cause;
} flaws[] = {
    {FLAW_PLACEHOLDER,
     "The x, X or Y is a placeholder from NVIDIA's guide, and stands for a number."},
    {FLAW_UNSET, "A part is missing, as when a shell variable such as cudnn_version or "
                 "cuda_version is unset. In a Dockerfile, an ARG must be repeated after FROM."},
    {FLAW_UNEXPANDED, "A variable was never expanded, as happens between single quotes."},
    {FLAW_SHAPE, "That is not how a version is written: it is RELEASE-1+cudaX.Y on deb and "
                 "RELEASE-1.cudaX.Y on rpm, and from cuDNN 9 just RELEASE-1."},
};

static void explain_spelling(Advisor *advisor)
{
    const Request *want = &advisor->want;
    const Installer *installer = advisor->situation->installer;
    gboolean is_file = advisor->answer->symptom->kind == SYMPTOM_NO_FILE;

    for (gsize i = 0; i < G_N_ELEMENTS(flaws); i++)
        if (want->flaws & flaws[i].flaw)
            CAUSE(advisor, "%s", flaws[i].cause);
    if (installer->format == FORMAT_RPM &&
        (want->spelt_deb || (want->joint == '=' && installer->joint != '=')))
        CAUSE(advisor,
              "That is apt's spelling. %s takes NAME%cVERSION, with .cuda for +cuda and -devel "
              "for -dev.",
              installer->name, installer->joint);
    if (installer->format == FORMAT_DEB && !is_file && (want->spelt_rpm || want->joint == '-'))
        CAUSE(advisor, "That is rpm's spelling. apt takes NAME=VERSION, with +cuda for .cuda and "
                       "-dev for -devel.");
}

static void explain_name(Advisor *advisor)
{
    const Request *want = &advisor->want;
    g_auto(GStrv) part =
        text_match("^(nvidia-|lib)?cudnn(\\d*)(?:.*(-cuda|-samples))?", want->name);

    if (!part)
        return;
    guint major = text_number(part[2]);
    gboolean is_lib = g_str_equal(part[1], "lib");
    if (major && major != want->major)
        CAUSE(advisor, "The name is that of cuDNN %u, but the version that of cuDNN %u.", major,
              want->major);
    else if (is_lib && !major)
        CAUSE(advisor, "NVIDIA's packages have cuDNN's major in their names.");
    else if (g_str_equal(part[1], "nvidia-"))
        CAUSE(advisor,
              "%s is Debian's and Ubuntu's downloader, in non-free and multiverse. "
              "NVIDIA's own packages have other names.",
              want->name);
    else if (is_lib && major >= 9 && !*part[3])
        CAUSE(advisor,
              "%s is only a virtual name. From cuDNN 9, each CUDA major has packages of "
              "its own, which end in -cuda-X.",
              want->name);
    else if (want->major && want->major < 9 &&
             text_matches("^cudnn|-cuda|-static|-head", want->name))
        CAUSE(advisor,
              "Names like that begin with cuDNN 9. cuDNN %u has libcudnn%u and its "
              "development package.",
              want->major, want->major);
    if (want->major >= 9 && want->has_label)
        CAUSE(advisor, "From cuDNN 9, versions have no CUDA label.");
}

/* --cuda overrules the request, which overrules what was merely found. */
static void settle_cuda(Advisor *advisor)
{
    const Situation *situation = advisor->situation;
    Version *asked = &advisor->want.cuda;
    const Version *known = &situation->cuda;

    if (version_agrees(asked, known)) {
        if (known->count > asked->count)
            *asked = *known;
    } else if (situation->cuda_source == CUDA_GIVEN) {
        CAUSE(advisor, "It asks for CUDA %s, but --cuda says %s.", VERSION_TEXT(asked),
              VERSION_TEXT(known));
        *asked = *known;
    }
}

static void warn_of_toolkit(Advisor *advisor)
{
    const Situation *situation = advisor->situation;
    const Version *asked = &advisor->want.cuda, *known = &situation->cuda;

    if (known->count && asked->part[0] != known->part[0])
        CAUSE(advisor,
              "Beware: what follows is for CUDA %s, as asked, and will not run with %s CUDA %s. "
              "For that toolkit, run this again with --cuda %s.",
              VERSION_TEXT(asked),
              situation->cuda_source == CUDA_FROM_HOST ? "this machine's" : "the log's",
              VERSION_TEXT(known), VERSION_TEXT(known));
}

/* Returns whether the label or the release is at fault. */
static gboolean explain_version(Advisor *advisor)
{
    const Request *want = &advisor->want;
    g_autoptr(GPtrArray) builds = supply_builds(advisor, &want->cuda);

    if (!builds->len || !*want->version)
        return !builds->len;
    const ArchiveName *build = &((const CatalogueEntry *)builds->pdata[0])->name;
    Version own = cuda_default_label(build);
    guint told = advisor->answer->causes->len;

    if (strpbrk(want->pattern, "*?")) {
        CAUSE(advisor, "Wildcards are allowed, and %s matches %s%s.", want->pattern,
              VERSION_TEXT(&build->version), builds->len > 1 ? ", among others" : "");
        told++;
    }
    if (*want->pattern && want->has_label && !naming_cuda_in_name(build) &&
        advisor->answer->symptom->request.cuda.count > 1 && !version_agrees(&own, &want->cuda))
        CAUSE(advisor,
              "NVIDIA labelled this build of cuDNN %s cuda%s, not cuda%s. It runs on every CUDA "
              "%u.x.",
              VERSION_TEXT(&build->version), VERSION_TEXT(&own), VERSION_TEXT(&want->cuda),
              own.part[0]);
    else if (want->revision > 1)
        CAUSE(advisor, "NVIDIA's packages have the revision -1.");
    else if (advisor->answer->symptom->kind == SYMPTOM_NO_VERSION && !want->flaws &&
             !strchr(want->version, '*') &&
             (!want->revision || (!want->has_label && !naming_cuda_in_name(build)) ||
              strlen(want->pattern) < strlen(VERSION_TEXT(&build->version))))
        CAUSE(advisor, "apt takes only a whole version, or one with a wildcard.");
    return advisor->answer->causes->len > told;
}

/* The request is sound, so the fault lies with the repositories. */
static void explain_repositories(Advisor *advisor)
{
    const PackageState *state = advisor->situation->state;
    gboolean knows_name = advisor->answer->symptom->kind == SYMPTOM_NO_VERSION;
    gboolean has_major = offers_exist(advisor->situation, advisor->want.major);

    advisor->must_refresh = TRUE;
    advisor->trusts_repository = knows_name;
    if (!state || (knows_name && !state->nvidia_source && !has_major))
        CAUSE(advisor,
              "The request is sound, so either %sthe package lists are missing or stale, "
              "or NVIDIA's repository lacks it for this distribution.",
              knows_name ? "" : "NVIDIA's repository is not configured, or ");
    else if (has_major && !*advisor->want.pattern)
        CAUSE(advisor, "This machine's lists have cuDNN packages now. The error is older than they "
                       "are, or another machine's, or a pin forbids the package.");
    else if (!state->nvidia_source)
        CAUSE(advisor, "No repository has it: NVIDIA's is not configured.");
    else if (state->lists == LISTS_STALE)
        CAUSE(advisor, "NVIDIA's repository is configured, but the package lists are stale.");
    else if (state->lists == LISTS_MISSING && !offers_exist(advisor->situation, 0))
        CAUSE(advisor, "NVIDIA's repository is configured, but its package list is missing.");
    else
        CAUSE(advisor, "NVIDIA's repository is configured and up to date, so what it does not "
                       "offer, it lacks for this distribution.");
    if (!knows_name && !(state && state->nvidia_source))
        NOTE(advisor,
             "NVIDIA's repositories, one for each distribution, are under " NVIDIA_DOWNLOADS
             "/compute/cuda/repos/");
}

static void add_family(Advisor *advisor, const Offer *offer, const char *remark)
{
    g_autofree char *version = offer_version(offer, advisor->situation->installer->format);

    fix_install(advisor, offer, FALSE,
                g_strdup_printf("Install the whole family at %s, %s", version, remark));
}

/* The installer has named both versions, so they exist. Whichever package had no pin went for the
 * newest, so the older is the one that was meant. */
static gboolean mend_family(Advisor *advisor)
{
    const Symptom *symptom = advisor->answer->symptom;
    const Situation *situation = advisor->situation;
    Offer offers[2];

    if (!symptom->within_family || !offer_of_request(&symptom->request, situation, &offers[0]) ||
        !offer_of_request(&symptom->rival, situation, &offers[1]))
        return FALSE;
    int order = version_compare(&offers[0].entry.name.version, &offers[1].entry.name.version);
    gboolean swap = (order ? order : version_compare(&offers[0].label, &offers[1].label)) > 0;
    const Offer *older = &offers[swap], *newer = &offers[!swap];

    advisor->want.cuda = older->label;
    g_strlcpy(advisor->want.pattern, VERSION_TEXT(&older->entry.name.version),
              sizeof advisor->want.pattern);
    settle_cuda(advisor);
    if (cuda_serves(&older->entry.name, &advisor->want.cuda))
        add_family(advisor, older, "the older of the two");
    if (cuda_serves(&newer->entry.name, &advisor->want.cuda))
        add_family(advisor, newer, "the newer of the two");
    if (!advisor->answer->fixes->len)
        supply(advisor);
    return TRUE;
}

static gboolean explain_dependency(Advisor *advisor)
{
    const Symptom *symptom = advisor->answer->symptom;

    if (!symptom->within_family)
        CAUSE(advisor, "Another package needs %s%s%s, which %s.", advisor->want.name,
              *advisor->want.version ? " " : "", advisor->want.version,
              *symptom->rival.version ? "is not the version that the installer would choose"
                                      : "the installer could not supply");
    else
        CAUSE(advisor, "cuDNN's packages need each other at exactly the same version, and only "
                       "some were pinned or given. Name them all in one command.");
    return symptom->within_family || *symptom->rival.version;
}

/* Returns whether that is the whole cause, so that the repositories need not be blamed. */
static gboolean explain_request(Advisor *advisor)
{
    SymptomKind kind = advisor->answer->symptom->kind;

    if (kind == SYMPTOM_DEPENDENCY)
        return explain_dependency(advisor);
    if (kind == SYMPTOM_NO_FILE)
        CAUSE(advisor, "The package's file is not there, or did not arrive whole.");
    if (kind == SYMPTOM_HELD)
        CAUSE(advisor, "apt would have to downgrade a package, or change a held one such as the "
                       "cuDNN of NVIDIA's images, and -y alone does not allow that.");
    explain_spelling(advisor);
    explain_name(advisor);
    return advisor->answer->causes->len > 0 || kind == SYMPTOM_WISH;
}

void advise_installer(Advisor *advisor)
{
    SymptomKind kind = advisor->answer->symptom->kind;
    gboolean explained = explain_request(advisor);

    advisor->trusts_repository = TRUE;
    advisor->must_refresh = kind == SYMPTOM_NO_FILE;
    advisor->replaces = kind == SYMPTOM_HELD;
    if (!mend_family(advisor)) {
        settle_cuda(advisor);
        if (!explain_version(advisor) && !explained)
            explain_repositories(advisor);
        supply(advisor);
    }
    warn_of_toolkit(advisor);
}
