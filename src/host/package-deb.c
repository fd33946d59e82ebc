/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Asks dpkg and apt. It is always this machine's programs that run, also for an image. */
#include "base/list.h"
#include "base/process.h"
#include "base/text.h"
#include "host/package-manager.h"
#include "host/root.h"

#define DPKG_FOLDER "/var/lib/dpkg"

/* What apt reads of an image. Not its apt.conf, which can name programs to run. */
static const struct {
    const char *option, *path;
} apt_places[] = {
    {"Dir::State::status", DPKG_FOLDER "/status"},
    {"Dir::State::lists", "/var/lib/apt/lists"},
    {"Dir::Etc::sourcelist", "/etc/apt/sources.list"},
    {"Dir::Etc::sourceparts", "/etc/apt/sources.list.d"},
    {"Dir::Etc::preferences", "/etc/apt/preferences"},
    {"Dir::Etc::preferencesparts", "/etc/apt/preferences.d"},
};

static void read_installed(PackageState *state)
{
    g_autofree char *folder = root_locate(state->root, DPKG_FOLDER);

    if (!folder || !root_test(state->root, DPKG_FOLDER "/status", G_FILE_TEST_IS_REGULAR))
        return;
    g_autofree char *admindir = g_strconcat("--admindir=", folder, NULL);
    g_auto(GStrv) lines = package_state_ask(
        state, (const char *[]){"dpkg-query", admindir, "--show",
                                "--showformat=${Package} ${Version} ${Status}\\n", NULL});
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) row =
            text_match("^(\\S*cudnn\\S*) (\\S+) (\\w+) \\S+ (?!not-installed|config-files)", *line);
        if (!row)
            continue;
        HostPackage *package = package_state_entry(state, row[1], FALSE);
        g_free(package->installed);
        package->installed = g_strdup(row[2]);
        package->held = g_str_equal(row[3], "hold");
    }

    /* This fails when nothing matches. */
    g_autofree char *found = process_run(
        (const char *[]){"dpkg-query", admindir, "--search", "*cudnn*", NULL}, NULL, NULL);
    g_auto(GStrv) files = g_strsplit(found ? found : "", "\n", -1);
    for (char **line = files; *line; line++) {
        g_auto(GStrv) row = text_match("^([^\\s:,]+)(?::\\w+)?(?:, \\S+)*: (/.*)", *line);

        if (row)
            package_state_set_owner(state, row[2], row[1]);
    }
}

static GStrv ask_apt(PackageState *state, const char *const *command)
{
    g_autoptr(GPtrArray) argv = strings_new();

    if (!process_require(command[0], "apt", NULL))
        return NULL;
    for (; *command; command++)
        strings_add(argv, "%s", *command);
    /* With no cache files, apt writes nothing even for root. */
    strings_add(argv, "-oDir::Cache::pkgcache=");
    strings_add(argv, "-oDir::Cache::srcpkgcache=");
    for (gsize i = 0; !root_is_host(state->root) && i < G_N_ELEMENTS(apt_places); i++) {
        g_autofree char *path = root_locate(state->root, apt_places[i].path);

        strings_add(argv, "-o%s=%s", apt_places[i].option, path ? path : "/dev/null");
    }
    g_ptr_array_add(argv, NULL);
    return package_state_ask(state, (const char *const *)argv->pdata);
}

/* Each name is followed by its candidate, then by its versions, each with its places. */
static void add_offers(PackageState *state)
{
    g_auto(GStrv) lines =
        ask_apt(state, (const char *[]){"apt-cache", "policy", "^.*cudnn.*$", NULL});
    g_autofree char *version = NULL;
    HostPackage *package = NULL;

    for (char **line = lines; line && *line; line++) {
        g_auto(GStrv) row = text_match("^(?:([^\\s:]+):(\\S*)|  Candidate: ([^(]\\S*)|"
                                       " [ *]{3} (\\S+) -?\\d+| +-?\\d+ (.*) Packages)$",
                                       *line);
        if (row && *row[1]) {
            /* "name:i386:" is another architecture's. */
            package = *row[2] ? NULL : package_state_entry(state, row[1], FALSE);
        } else if (!row || !package) {
            continue;
        } else if (*row[3]) {
            g_free(package->candidate);
            package->candidate = g_strdup(row[3]);
        } else if (*row[4]) {
            g_free(version);
            version = g_strdup(row[4]);
        } else if (version) {
            strings_add_once(package->available, version);
        }
    }
}

static gboolean has_list(const char *folder, const char *name)
{
    g_autoptr(GPtrArray) files = root_list("/", folder, "*_Packages*");
    g_autofree char *path = g_build_filename(folder, name, NULL);

    for_each (const char, file, files)
        if (g_str_has_prefix(file, path)) /* it may be compressed */
            return TRUE;
    return FALSE;
}

static void add_sources(PackageState *state)
{
    g_auto(GStrv) lines =
        ask_apt(state, (const char *[]){"apt-get", "indextargets", "--no-release-info", "--format",
                                        "$(REPO_URI) $(FILENAME)", "Identifier: Packages", NULL});
    g_autoptr(GPtrArray) configured = strings_new();
    g_autoptr(GPtrArray) read = strings_new();

    for (char **line = lines; line && *line; line++) {
        g_auto(GStrv) row = text_match("^(\\S+) (/.*)/([^/]+)$", *line);

        if (!row)
            continue;
        if (!state->nvidia_source && text_matches(NVIDIA_SOURCE, row[1]))
            state->nvidia_source = g_strdup(row[1]);
        /* Few repositories have a list for every architecture that apt would take. */
        strings_add_once(configured, row[1]);
        if (has_list(row[2], row[3]))
            strings_add_once(read, row[1]);
        /* A list bears the server's time, but every update works in this folder. */
        g_autofree char *partial = g_build_filename(row[2], "partial", NULL);
        package_state_note_update(state, partial);
        package_state_note_update(state, row[2]);
    }
    if (read->len < configured->len || (lines && state->lists == LISTS_UNKNOWN))
        state->lists = LISTS_MISSING;
}

const PackageManager manager_deb = {read_installed, add_offers, add_sources};
