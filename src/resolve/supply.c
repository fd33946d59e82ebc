/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Chooses the builds that answer a want, and for each the cheapest way to get it. */
#include "base/list.h"
#include "plan/labels.h"
#include "release/builds.h"
#include "release/cuda.h"
#include "resolve/advisor.h"

#define MOST_GUESSES 3
#define MOST_LISTED 8

static const Version any_cuda;

/* Newest first. With an empty pattern, the whole of the wanted major. */
static GPtrArray *filter(const Advisor *advisor, const GPtrArray *entries, const char *pattern,
                         const Version *cuda)
{
    g_autofree char *major =
        advisor->want.major ? g_strdup_printf("%u", advisor->want.major) : NULL;

    return builds_filter(entries, *pattern ? pattern : major, cuda, advisor->situation->platform);
}

GPtrArray *supply_builds(const Advisor *advisor, const Version *cuda)
{
    return filter(advisor, catalogue_entries(), advisor->want.pattern, cuda);
}

static const ArchiveName *first_of(const GPtrArray *builds)
{
    return builds->len ? &((const CatalogueEntry *)builds->pdata[0])->name : NULL;
}

/* The newest that this machine's repositories have, under the wanted label if they have that. */
static gboolean find_offer(const Advisor *advisor, const char *pattern, Offer *found)
{
    const Request *want = &advisor->want;
    g_autoptr(GPtrArray) all = offers_find(advisor->situation, want->major, want->roles);
    g_autoptr(GPtrArray) offers = filter(advisor, all, pattern, &want->cuda);

    for_each (const Offer, offer, offers)
        if (offer == offers->pdata[0] ||
            (!version_compare(&offer->entry.name.version, &found->entry.name.version) &&
             version_agrees(&offer->label, &want->cuda)))
            *found = *offer;
    return offers->len > 0;
}

static gboolean lists_are_suspect(const Advisor *advisor)
{
    const PackageState *state = advisor->situation->state;

    return state && state->nvidia_source &&
           (state->lists == LISTS_STALE ||
            (state->lists == LISTS_MISSING && !offers_exist(advisor->situation, 0)));
}

/* For a version that this machine's lists do not show. */
static gboolean nvidia_may_have_it(const Advisor *advisor)
{
    const PackageState *state = advisor->situation->state;

    if (state && state->nvidia_source)
        return lists_are_suspect(advisor);
    return !state ||
           (advisor->trusts_repository && !offers_exist(advisor->situation, advisor->want.major));
}

static char *title_of(const Advisor *advisor, const char *verb, const Offer *offer,
                      gboolean names_version, const char *remark)
{
    Format format = advisor->situation->installer->format;
    g_autofree char *labels = build_labels(&offer->entry.name);
    g_autofree char *what = names_version
                                ? offer_version(offer, format)
                                : g_strdup_printf("cuDNN %u", offer->entry.name.version.part[0]);

    if (advisor->cuda_is_a_guess)
        return g_strdup_printf("For CUDA %s, %c%s %s%s", labels, g_ascii_tolower(*verb), verb + 1,
                               what, remark);
    return g_strdup_printf("%s %s%s", verb, what, remark);
}

/* build may be NULL, for a release that only this machine's repositories know. */
static gboolean try_install(Advisor *advisor, const char *pattern, const ArchiveName *build,
                            const char *role)
{
    Offer offer = {0};
    gboolean offered = find_offer(advisor, pattern, &offer);

    if (!offered && !build)
        return FALSE;
    if (!offered)
        offer = offer_of_nvidia(build);
    if (!offered && !nvidia_may_have_it(advisor)) {
        g_autofree char *version = offer_version(&offer, advisor->situation->installer->format);
        g_autofree char *fact = g_strdup_printf("No repository offers %s.", version);

        strings_add_once(advisor->answer->host_facts, fact);
        return FALSE;
    }
    gboolean relabelled = !version_agrees(&offer.label, &advisor->want.cuda);
    g_autofree char *remark = g_strdup_printf(
        "%s from %s%s%s", role, offered ? "this machine's repositories" : "NVIDIA's repository",
        relabelled ? "; it runs on CUDA " : "",
        relabelled ? VERSION_TEXT(&advisor->want.cuda) : "");
    gboolean refresh = !offered && (advisor->must_refresh || lists_are_suspect(advisor));
    fix_install(advisor, &offer, refresh,
                title_of(advisor, refresh ? "Refresh the lists and install" : "Install", &offer,
                         fix_install_pins(advisor, &offer), remark));
    return TRUE;
}

static void add_build(Advisor *advisor, const ArchiveName *build, gboolean is_second)
{
    Offer offer = fix_build_offer(advisor, build);
    gboolean keeps_pin = offer_is_the_pin(advisor, &offer) && label_is_relabel(build, &offer.label);
    const char *verb = !is_second || advisor->cuda_is_a_guess ? "Build"
                       : keeps_pin                            ? "If the pin must stay, build"
                                                              : "Or build";

    fix_build(advisor, build, title_of(advisor, verb, &offer, TRUE, " from NVIDIA's tarball"));
}

static void list_releases(Advisor *advisor, const GPtrArray *builds)
{
    g_autoptr(GPtrArray) releases = strings_new();
    const Version *cuda = &advisor->want.cuda;

    for_each (const CatalogueEntry, build, builds)
        if (releases->len < MOST_LISTED)
            strings_add_once(releases, VERSION_TEXT(&build->name.version));
    g_autofree char *list = strings_join(releases, ", ");
    if (releases->len > 1)
        NOTE(advisor, "Releases for CUDA %s: %s%s ('cudnn-pack releases %u --cuda %s').",
             VERSION_TEXT(cuda), list, builds->len > MOST_LISTED ? " and older ones" : "",
             advisor->want.major, VERSION_TEXT(cuda));
}

static void explain_absence(Advisor *advisor)
{
    const Request *want = &advisor->want;
    Version release = request_release(want);
    g_autofree char *shown = g_strdup(*want->pattern ? want->pattern : VERSION_TEXT(&release));
    g_autoptr(GPtrArray) here = supply_builds(advisor, &any_cuda);
    g_autoptr(GPtrArray) anywhere = builds_find(*shown ? shown : NULL, &any_cuda, NULL);
    g_autofree char *labels = builds_labels(here);

    if (here->len)
        CAUSE(advisor, "There is no build of cuDNN%s%s for CUDA %s, only for CUDA %s.",
              *shown ? " " : "", shown, VERSION_TEXT(&want->cuda), labels);
    else if (anywhere->len)
        CAUSE(advisor, "The catalogue has no build of cuDNN %s for %s.", shown,
              advisor->situation->platform->description);
    else
        CAUSE(advisor, "The catalogue knows no cuDNN %s.", shown);
    if (!anywhere->len && version_at_least(&release, 9, 0))
        NOTE(advisor, "If it is newer than this program, 'cudnn-pack fetch' can look it up in "
                      "NVIDIA's manifests.");
}

/* A wrong fourth part should not lead to the next release. */
static void supply_nearest(Advisor *advisor, const GPtrArray *family)
{
    Version wanted = request_release(&advisor->want), release = version_prefix(&wanted, 3);
    const ArchiveName *nearest = &builds_nearest(family, &release)->name;
    const ArchiveName *newest = first_of(family);
    gboolean installs;

    /* This release is not the one that was asked for, so it must be pinned by name. */
    g_strlcpy(advisor->want.pattern, VERSION_TEXT(&nearest->version), sizeof advisor->want.pattern);
    installs = try_install(advisor, advisor->want.pattern, nearest, ", the nearest that fits,");
    if (!installs)
        add_build(advisor, nearest, FALSE);
    if (advisor->cuda_is_a_guess)
        return;
    if (newest != nearest && !try_install(advisor, "", newest, ", the newest that fits,"))
        add_build(advisor, newest, TRUE);
    if (installs)
        add_build(advisor, nearest, TRUE);
    list_releases(advisor, family);
}

/* A program that is already built needs its own major, but an installer's user may be free. */
static void supply_other_major(Advisor *advisor)
{
    Request *want = &advisor->want;
    g_autoptr(GPtrArray) others = builds_find(NULL, &want->cuda, advisor->situation->platform);
    Version major = {{want->major}, 1};

    if (!others->len) {
        CAUSE(advisor, "The catalogue has no cuDNN at all for CUDA %s on %s.",
              VERSION_TEXT(&want->cuda), advisor->situation->platform->description);
    } else if (advisor->answer->symptom->kind < SYMPTOM_DEPENDENCY) {
        want->major = builds_nearest(others, &major)->name.version.part[0];
        *want->pattern = '\0';
        CAUSE(advisor, "CUDA %s takes cuDNN %u, which only serves programs built for that major.",
              VERSION_TEXT(&want->cuda), want->major);
        supply(advisor);
    }
    if (advisor->situation->cuda_source != CUDA_GIVEN &&
        version_agrees(&want->cuda, &advisor->situation->cuda) && advisor->situation->cuda.count)
        NOTE(advisor, "If the program runs with another CUDA, as one from pip or conda may, say "
                      "which: --cuda X.Y.");
}

void supply_each_cuda(Advisor *advisor, guint excluded)
{
    g_autoptr(GPtrArray) builds = supply_builds(advisor, &any_cuda);
    g_autoptr(GPtrArray) family = filter(advisor, catalogue_entries(), "", &any_cuda);
    g_autoptr(GPtrArray) seen = strings_new();

    if (!builds->len)
        explain_absence(advisor);
    for_each (const CatalogueEntry, build, (builds->len ? builds : family)) {
        g_autofree char *labels = build_labels(&build->name);
        Version own = cuda_default_label(&build->name);
        Advisor guess = *advisor;

        if (seen->len == MOST_GUESSES || strings_contain(seen, labels) || own.part[0] == excluded)
            continue;
        strings_add_once(seen, labels);
        guess.cuda_is_a_guess = TRUE;
        guess.want.cuda = version_prefix(&own, cuda_any_minor(&build->name) ? 1 : 2);
        supply(&guess);
    }
    if (seen->len)
        NOTE(advisor, "Take only the fix for your CUDA toolkit ('nvcc --version', not "
                      "nvidia-smi), or run this again with --cuda X.Y.");
}

void supply(Advisor *advisor)
{
    Request *want = &advisor->want;

    if (!want->cuda.count) {
        supply_each_cuda(advisor, 0);
        return;
    }
    g_autoptr(GPtrArray) builds = supply_builds(advisor, &want->cuda);
    const ArchiveName *build = first_of(builds);
    if (build)
        want->major = build->version.part[0];
    g_autoptr(GPtrArray) family = filter(advisor, catalogue_entries(), "", &want->cuda);
    gboolean installs = try_install(advisor, want->pattern, build, "");

    if (build && !(installs && advisor->cuda_is_a_guess && advisor->trusts_repository))
        add_build(advisor, build, installs);
    /* Where the release is not on offer, another may be, for less trouble. */
    if (build && !installs && !advisor->cuda_is_a_guess && *want->pattern)
        try_install(advisor, "", NULL, ", another release,");
    if (build && !advisor->cuda_is_a_guess && (want->flaws || builds->len > 1))
        list_releases(advisor, builds);
    if (build || installs)
        return;

    if (!advisor->cuda_is_a_guess)
        explain_absence(advisor);
    if (family->len)
        supply_nearest(advisor, family);
    else
        supply_other_major(advisor);
}
