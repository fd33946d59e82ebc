/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "write/payload.h"

#include "base/list.h"
#include "write/stream.h"

#include <string.h>
#include <sys/stat.h>

static void entry_free(void *entry)
{
    g_free(((Entry *)entry)->path);
    g_free(entry);
}

Payload *payload_new(PayloadKind kind, gint64 time, Spool *spool)
{
    Payload *payload = g_rc_box_new0(Payload);

    payload->kind = kind;
    payload->time = time;
    payload->spool = spool;
    payload->entries = g_ptr_array_new_with_free_func(entry_free);
    return payload;
}

static void add_entry(Payload *payload, const char *path, Entry entry)
{
    Entry *added = g_new(Entry, 1);

    *added = entry;
    added->path = g_strdup(path);
    payload->size += entry.size;
    g_ptr_array_add(payload->entries, added);
}

gboolean payload_add(Payload *payload, const PackageFile *file, GError **error)
{
    const Blob *blob = file->blob;

    g_assert(blob || file->text || file->target);
    if (file->text && !(blob = spool_add(payload->spool, file->text, strlen(file->text), error)))
        return FALSE;
    add_entry(payload, file->path,
              (Entry){.mode = file->mode | (blob ? S_IFREG : S_IFLNK),
                      .size = blob ? blob->size : strlen(file->target),
                      .blob = blob,
                      .target = file->target,
                      .kind = file->kind});
    return TRUE;
}

gboolean payload_add_text(Payload *payload, const char *path, guint mode, const char *text,
                          GError **error)
{
    return payload_add(
        payload, &(PackageFile){.path = (char *)path, .text = (char *)text, .mode = mode}, error);
}

gboolean payload_add_package(Payload *payload, const Package *package, GError **error)
{
    for_each (const PackageFile, file, package->files)
        if (!payload_add(payload, file, error))
            return FALSE;
    return TRUE;
}

static gboolean is_within(const GPtrArray *trees, const char *folder)
{
    for_each (const char, tree, trees)
        if (g_str_has_prefix(folder, tree) && strchr("/", folder[strlen(tree)]))
            return TRUE;
    return FALSE;
}

static int compare_entries(const void *first, const void *second, void *payload)
{
    const Entry *a = *(Entry *const *)first, *b = *(Entry *const *)second;

    /* dpkg unpacks in order, and a link should never be there before its library. */
    if (((Payload *)payload)->kind == PAYLOAD_TAR && S_ISLNK(a->mode) != S_ISLNK(b->mode))
        return S_ISLNK(a->mode) ? 1 : -1;
    return strcmp(a->path, b->path);
}

void payload_finish(Payload *payload, const GPtrArray *trees)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    /* Folders join the list as it is walked, and so bring their own parents. */
    for (guint i = 0; i < payload->entries->len; i++) {
        char *parent = g_path_get_dirname(((Entry *)payload->entries->pdata[i])->path);

        if (g_hash_table_add(seen, parent) && !g_str_equal(parent, ".") &&
            (!trees || is_within(trees, parent)))
            add_entry(payload, parent, (Entry){.mode = S_IFDIR | 0755});
    }
    g_ptr_array_sort_with_data(payload->entries, compare_entries, payload);
}

char *payload_key(const Payload *payload)
{
    GString *key = g_string_new(NULL);

    for_each (const Entry, entry, payload->entries)
        g_string_append_printf(key, "%d %o %s%s %s\n", payload->kind, entry->mode,
                               entry->blob ? entry->blob->sha256.hex : "",
                               entry->target ? entry->target : "", entry->path);
    return g_string_free(key, FALSE);
}

gboolean payload_compress(void *data, GError **error)
{
    Payload *payload = data;
    g_autoptr(Digest) sha256 = digest_new(DIGEST_SHA256);

    guint64 start = payload->file->size;
    Sink *stored = sink_file(payload->file);
    if (stream_is_cpio(payload))
        stored = sink_digest(sha256, stored);
    g_autoptr(Sink) sink = sink_progress(
        compression_open(&payload->compression, payload->workers, payload->size, stored));
    if (!stream_write(payload, sink, error))
        return FALSE;
    payload->stream_size = sink->count;
    payload->stored =
        (Blob){payload->file, start, payload->file->size - start, .sha256 = digest_finish(sha256)};
    return TRUE;
}

GBytes *payload_bytes(const Payload *payload, const Compression *compression, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_autoptr(Sink) sink = compression_open(compression, 1, payload->size, sink_memory(bytes));

    return stream_write(payload, sink, error) ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes))
                                              : NULL;
}

Payload *payload_ref(Payload *payload)
{
    return g_rc_box_acquire(payload);
}

static void payload_clear(void *data)
{
    Payload *payload = data;

    g_ptr_array_unref(payload->entries);
}

void payload_unref(Payload *payload)
{
    if (payload)
        g_rc_box_release_full(payload, payload_clear);
}
