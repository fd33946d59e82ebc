/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "write/stream.h"

#include "base/error.h"

#include <archive.h>
#include <archive_entry.h>

typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveEntry, archive_entry_free)

typedef struct {
    struct archive *archive;
    Sink *sink;
    GError *error; /* from below libarchive, which would lose it */
} Stream;

gboolean stream_is_cpio(const Payload *payload)
{
    return payload->kind == PAYLOAD_CPIO || payload->kind == PAYLOAD_SOURCE_CPIO;
}

static la_ssize_t pass_on(G_GNUC_UNUSED struct archive *archive, void *state, const void *data,
                          size_t size)
{
    Stream *stream = state;

    return !stream->error && sink_write(stream->sink, data, size, &stream->error) ? (la_ssize_t)size
                                                                                  : -1;
}

static gboolean check(Stream *stream, gboolean worked, GError **error)
{
    if (stream->error) {
        g_propagate_error(error, g_error_copy(stream->error));
        return FALSE;
    }
    return worked || fail(error, STATUS_ENVIRONMENT, "cannot write a payload: %s",
                          archive_error_string(stream->archive));
}

static gboolean write_data(Sink *sink, const void *data, gsize size, GError **error)
{
    Stream *stream = sink->state;

    return check(stream, archive_write_data(stream->archive, data, size) == (la_ssize_t)size,
                 error);
}

static gboolean write_entry(Stream *stream, const Payload *payload, guint index, GError **error)
{
    static const SinkOps ops = {.write = write_data};
    const Entry *entry = payload->entries->pdata[index];
    g_autofree char *path = g_strconcat(*entry->path == '/' ? "." : "", entry->path, NULL);
    g_autoptr(ArchiveEntry) header = archive_entry_new();
    g_autoptr(Sink) data = sink_new(&ops, stream, NULL);

    archive_entry_set_pathname(header, path);
    archive_entry_set_mode(header, entry->mode);
    archive_entry_set_size(header, entry->blob ? (la_int64_t)entry->size : 0);
    archive_entry_set_symlink(header, entry->target);
    archive_entry_set_mtime(header, payload->time, 0);
    archive_entry_set_uname(header, "root");
    archive_entry_set_gname(header, "root");
    archive_entry_set_nlink(header, 1);
    archive_entry_set_ino(header, index + 1);
    return check(stream, archive_write_header(stream->archive, header) == ARCHIVE_OK, error) &&
           (!entry->blob ||
            sink_copy(data, entry->blob->file, entry->blob->offset, entry->size, error));
}

gboolean stream_write(const Payload *payload, Sink *sink, GError **error)
{
    Stream stream = {.archive = archive_write_new(), .sink = sink};

    /* dpkg rejects PAX headers. */
    archive_write_set_format(stream.archive, stream_is_cpio(payload)
                                                 ? ARCHIVE_FORMAT_CPIO_SVR4_NOCRC
                                                 : ARCHIVE_FORMAT_TAR_GNUTAR);
    archive_write_set_bytes_per_block(stream.archive, 0);
    gboolean written = check(
        &stream, archive_write_open(stream.archive, &stream, NULL, pass_on, NULL) == ARCHIVE_OK,
        error);
    for (guint i = 0; written && i < payload->entries->len; i++)
        written = write_entry(&stream, payload, i, error);
    written = written && check(&stream, archive_write_close(stream.archive) == ARCHIVE_OK, error);
    /* Else libarchive would pad the unfinished member, which can be gigabytes. */
    if (!stream.error)
        stream.error = g_error_new_literal(PACK_ERROR, STATUS_ENVIRONMENT, "closed");
    /* After a fatal error, freeing alone would leak. */
    archive_write_close(stream.archive);
    archive_write_free(stream.archive);
    g_error_free(stream.error);
    return written && sink_finish(sink, error);
}
