/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "resolve/offers.h"

#include "base/list.h"
#include "release/cuda.h"

Offer offer_of_nvidia(const ArchiveName *build)
{
    return (Offer){{.name = *build}, cuda_default_label(build), 1};
}

gboolean offer_of_request(const Request *request, const Situation *situation, Offer *offer)
{
    ArchiveName *name = &offer->entry.name;

    *offer = (Offer){{.name = {.platform = situation->platform, .cuda = request->cuda}},
                     request->cuda,
                     request->revision};
    if (request->flaws || !request->revision || !version_parse(request->pattern, &name->version))
        return FALSE;
    return name->version.count >= (request->major < 7 ? 3 : 4) &&
           (naming_cuda_in_name(name) ? name->cuda.count && !request->has_label
                                      : name->cuda.count == 2);
}

char *offer_version(const Offer *offer, Format format)
{
    const ArchiveName *name = &offer->entry.name;
    g_autofree char *revision = g_strdup_printf("%u", offer->revision);
    g_autofree char *release = naming_release(name, format, revision, &offer->label);
    gboolean whole = name->version.count >= (name->version.part[0] < 7 ? 3 : 4);

    return g_strdup_printf("%s%s-%s", VERSION_TEXT(&name->version), whole ? "" : ".*", release);
}

guint roles_in(const ArchiveName *build, guint roles, gboolean with_needs)
{
    /* Each row's needs come after it. Up to cuDNN 8, dev holds what later packages do. */
    static const struct {
        Role role, needs;
    } family[] = {
        {ROLE_LABEL, ROLE_META},  {ROLE_META, ROLE_STATIC}, {ROLE_STATIC, ROLE_DEV},
        {ROLE_SAMPLES, ROLE_DEV}, {ROLE_DEV, ROLE_HEADERS}, {ROLE_DEV, ROLE_RUNTIME},
    };

    if (roles & ROLE_BIT(ROLE_HEADERS) && !naming_has_role(build, ROLE_HEADERS))
        roles |= ROLE_BIT(ROLE_DEV);
    for (gsize i = 0; i < G_N_ELEMENTS(family); i++)
        if (roles & ROLE_BIT(family[i].role) &&
            (with_needs || !naming_has_role(build, family[i].role)))
            roles |= ROLE_BIT(family[i].needs);
    for (Role role = ROLE_RUNTIME; role < ROLE_SAMPLES; role++)
        if (!naming_has_role(build, role))
            roles &= ~ROLE_BIT(role);
    return roles;
}

/* One of the packages of that major, in the installer's format. */
static gboolean read_name(const Situation *situation, const HostPackage *package, guint major,
                          Request *request)
{
    const char *start, *end = request_find(package->name, request, &start);

    return end && !*end && start == package->name && request->major && !*request->version &&
           (!major || request->major == major) &&
           package->rpm == (situation->installer->format == FORMAT_RPM);
}

/* A version that would be spelt otherwise, such as a vendor's own, is passed over. */
static gboolean read_offer(const Situation *situation, Request request, const char *version,
                           Offer *offer)
{
    request_set_version(&request, version);
    if (!offer_of_request(&request, situation, offer))
        return FALSE;
    g_autofree char *spelt = offer_version(offer, situation->installer->format);
    return g_str_equal(spelt, version);
}

static const GPtrArray *packages_of(const Situation *situation)
{
    static const GPtrArray none;

    return situation->state ? situation->state->packages : &none;
}

gboolean offers_installed(const Situation *situation, guint major, Offer *offer)
{
    Request request;
    Offer own;

    *offer = (Offer){0};
    for_each (const HostPackage, package, packages_of(situation))
        if (package->installed && read_name(situation, package, major, &request) &&
            read_offer(situation, request, package->installed, &own) &&
            version_compare(&own.entry.name.version, &offer->entry.name.version) > 0)
            *offer = own;
    return offer->revision > 0;
}

guint offers_installed_roles(const Situation *situation, guint major)
{
    Request request;
    guint roles = 0;

    for_each (const HostPackage, package, packages_of(situation))
        if (package->installed && read_name(situation, package, major, &request))
            roles |= request.roles == ROLE_BIT(ROLE_LABEL) ? ROLE_BIT(ROLE_META) : request.roles;
    return roles;
}

gboolean offers_exist(const Situation *situation, guint major)
{
    Request request;

    for_each (const HostPackage, package, packages_of(situation))
        if (package->available->len && read_name(situation, package, major, &request))
            return TRUE;
    return FALSE;
}

static gboolean has_family(const Situation *situation, const Offer *offer, const char *version,
                           guint roles)
{
    const ArchiveName *build = &offer->entry.name;

    roles = roles_in(build, roles, TRUE);
    for (Role role = ROLE_RUNTIME; role <= ROLE_META; role++) {
        g_autofree char *name = naming_package(build, situation->installer->format, role, NULL);
        const HostPackage *package = package_state_find(situation->state, name);

        if (roles & ROLE_BIT(role) && !(package && strings_contain(package->available, version)))
            return FALSE;
    }
    return TRUE;
}

static int oldest_first(const void *a, const void *b)
{
    const Offer *first = *(Offer *const *)a, *second = *(Offer *const *)b;
    int order = version_compare(&first->entry.name.version, &second->entry.name.version);

    return order ? order : version_compare(&first->label, &second->label);
}

GPtrArray *offers_find(const Situation *situation, guint major, guint roles)
{
    GPtrArray *offers = g_ptr_array_new_with_free_func(g_free);
    Request request;
    Offer offer;

    for_each (const HostPackage, package, packages_of(situation)) {
        if (!read_name(situation, package, major, &request) ||
            request.roles != ROLE_BIT(ROLE_RUNTIME))
            continue;
        for_each (const char, version, package->available) {
            if (!read_offer(situation, request, version, &offer) ||
                !has_family(situation, &offer, version, roles))
                continue;
            Offer *kept = g_new(Offer, 1);
            *kept = offer;
            g_ptr_array_add(offers, kept);
        }
    }
    g_ptr_array_sort(offers, oldest_first);
    return offers;
}
