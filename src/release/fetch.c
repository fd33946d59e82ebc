/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "release/fetch.h"

#include "base/download.h"
#include "base/error.h"
#include "base/folder.h"
#include "base/list.h"
#include "base/partial.h"
#include "base/progress.h"
#include "base/sink.h"

#include <string.h>

/* Four times the largest archive so far. It stops a server that never ends. */
#define ARCHIVE_LIMIT ((guint64)8000 * 1000 * 1000)

/* Sets fetch->sha256. */
static gboolean take_digest(Fetch *fetch, const File *file, GError **error)
{
    DigestValue sha256;

    progress_begin("Verifying", file->size);
    gboolean done = sink_digest_file(NULL, file, &sha256, error);
    progress_end();
    g_free(fetch->sha256);
    fetch->sha256 = g_strdup(sha256.hex);
    return done;
}

static gboolean is_right(const Fetch *fetch)
{
    return strings_contain(fetch->digests, fetch->sha256);
}

static gboolean fail_mismatch(const Fetch *fetch, const char *what, const char *advice,
                              GError **error)
{
    g_autofree char *expected = strings_join(fetch->digests, " or ");

    return fail(error, STATUS_UNVERIFIED,
                "checksum mismatch: %s has SHA-256 %s, but %s says %s; %s", what, fetch->sha256,
                fetch->manifest_text ? "NVIDIA's manifest" : "the built-in catalogue", expected,
                advice);
}

/* A file under the final name is the user's, so a wrong one is never replaced. */
static gboolean check_existing(Fetch *fetch, GError **error)
{
    g_autoptr(File) file = file_open(fetch->path, error);

    return file && take_digest(fetch, file, error) &&
           (is_right(fetch) ||
            fail_mismatch(fetch, file->name, "move it away, or fetch to another folder with -o",
                          error));
}

static gboolean transfer(Fetch *fetch, File *part, guint retries, GError **error)
{
    Download download = {
        .url = fetch->url, .file = part, .limit = ARCHIVE_LIMIT, .retries = retries};
    g_autoptr(GError) cause = NULL;

    fetch->downloaded = TRUE;
    if (download_run(&download, &cause))
        return take_digest(fetch, part, error);
    if (download.needs_login || download.missing)
        return fail(error, STATUS_ENVIRONMENT,
                    "%s%s; log in at " NVIDIA_ARCHIVE_PAGE ", download the file by hand and give "
                    "it to 'cudnn-pack build'",
                    cause->message, download.needs_login ? ", which means a login wall" : "");
    return fail(error, STATUS_ENVIRONMENT, "%s; %s", cause->message,
                part->size ? "run the same command again to resume"
                           : "check the network, https_proxy and --mirror");
}

static gboolean complete(Fetch *fetch, File *part, const FetchRequest *request, GError **error)
{
    guint64 kept = part->size;

    if (!folder_check_room(request->folder, fetch->size - MIN(kept, fetch->size), error) ||
        !transfer(fetch, part, request->retries, error))
        return FALSE;
    if (is_right(fetch))
        return file_commit(part, error);
    if (!file_resize(part, 0, error))
        return FALSE;
    /* The fault may have been in what an earlier run left. */
    if (kept)
        return complete(fetch, part, request, error);
    g_autofree char *url = download_public_url(fetch->url);
    return fail_mismatch(fetch, url, "it was not kept, so try again or use another --mirror",
                         error);
}

static gboolean get_archive(Fetch *fetch, const FetchRequest *request, GError **error)
{
    if (g_file_test(fetch->path, G_FILE_TEST_EXISTS))
        return check_existing(fetch, error);
    g_autoptr(Partial) partial = partial_open(fetch->path, error);
    if (!partial)
        return FALSE;
    /* Another fetch may have finished while this one waited for the lock. */
    return g_file_test(fetch->path, G_FILE_TEST_EXISTS)
               ? check_existing(fetch, error)
               : complete(fetch, partial->file, request, error);
}

static gboolean save_manifest(const Fetch *fetch, GError **error)
{
    g_autoptr(File) file = file_stage(fetch->manifest_path, error);

    return file && file_write(file, fetch->manifest_text, strlen(fetch->manifest_text), error) &&
           file_commit(file, error);
}

gboolean fetch_run(Fetch *fetch, const FetchRequest *request, GError **error)
{
    return folder_make(request->folder, error) && get_archive(fetch, request, error) &&
           (!fetch->manifest_text || save_manifest(fetch, error));
}

void fetch_free(Fetch *fetch)
{
    if (!fetch)
        return;
    g_free(fetch->url);
    g_free(fetch->path);
    g_clear_pointer(&fetch->digests, g_ptr_array_unref);
    g_free(fetch->manifest_text);
    g_free(fetch->manifest_path);
    g_free(fetch->sha256);
    g_free(fetch);
}
