/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes .deb files: an ar archive of a format version, control.tar and data.tar. */
#include "base/error.h"
#include "base/list.h"
#include "write/control.h"

#include <ar.h>
#include <string.h>

/* An ar header has ten digits for a size. */
#define AR_SIZE_LIMIT G_GUINT64_CONSTANT(9999999999)
#define AR_PADDING "\n"

/* For control data whatever --compress says: every repository manager reads it. */
static const Compression gzip_best = {&compressor_gzip, 9};

static gboolean check_size(const char *file_name, guint64 size, GError **error)
{
    return size <= AR_SIZE_LIMIT ||
           fail(error, STATUS_INCOMPATIBLE,
                "%s would have a payload of 10 GB or more, which a deb cannot hold; use "
                "--no-static or a stronger --compress",
                file_name);
}

/* By hand, since libarchive could not leave room for a payload, or pass one on in the kernel. */
static void begin_member(GByteArray *bytes, const char *name, gint64 time, guint64 size)
{
    g_autofree char *header = g_strdup_printf("%-16s%-12" G_GINT64_FORMAT
                                              "0     0     100644  %-10" G_GUINT64_FORMAT "`\n",
                                              name, time, size);

    g_byte_array_append(bytes, (const guint8 *)header, (guint)strlen(header));
}

static void add_member(GByteArray *bytes, const char *name, gint64 time, const void *data,
                       gsize size)
{
    begin_member(bytes, name, time, size);
    g_byte_array_append(bytes, data, (guint)size);
    g_byte_array_append(bytes, (const guint8 *)AR_PADDING, size % 2);
}

static gboolean front(const Draft *draft, GByteArray *bytes, GError **error)
{
    const Payload *data = draft->payload;
    g_autofree char *name = g_strconcat("data.tar", data->compression.compressor->suffix, NULL);

    g_byte_array_append(bytes, (const guint8 *)ARMAG, SARMAG);
    add_member(bytes, "debian-binary", data->time, "2.0\n", 4);
    add_member(bytes, "control.tar.gz", data->time, g_bytes_get_data(draft->state, NULL),
               g_bytes_get_size(draft->state));
    begin_member(bytes, name, data->time, data->stored.size);
    return check_size(draft->file_name, data->stored.size, error);
}

static gboolean add_changelog(const Drafting *drafting, const Package *package, Payload *data,
                              GError **error)
{
    char *text = drafting_render(drafting, "changelog", NULL, error);
    g_autoptr(GBytes) plain = text ? g_bytes_new_take(text, strlen(text)) : NULL;
    g_autoptr(GBytes) packed = plain ? compression_apply(&gzip_best, plain, error) : NULL;
    g_autofree char *path = control_changelog_path(package);
    const Blob *blob = packed ? spool_add(drafting->spool, g_bytes_get_data(packed, NULL),
                                          g_bytes_get_size(packed), error)
                              : NULL;

    return blob &&
           payload_add(data, &(PackageFile){.path = path, .blob = blob, .mode = 0644}, error);
}

static GBytes *make_control(const Drafting *drafting, guint index, const Payload *data,
                            GError **error)
{
    g_autoptr(Payload) control = drafting_payload(drafting, PAYLOAD_TAR);
    g_autoptr(GString) md5sums = g_string_new(NULL);
    g_autoptr(GString) stanza = g_string_new(NULL);
    guint64 kibibytes = 0;

    for_each (const Entry, entry, data->entries) {
        /* As dpkg-gencontrol counts: a folder is 1. */
        kibibytes += entry->blob || entry->target ? (entry->size + 1023) / 1024 : 1;
        if (entry->blob)
            g_string_append_printf(md5sums, "%s  %s\n", entry->blob->md5.hex, entry->path + 1);
    }
    g_autoptr(GPtrArray) fields = control_package_fields(drafting, index, kibibytes, error);
    if (!fields)
        return NULL;
    for_each (const Field, field, fields)
        control_append(stanza, "", field);
    if (!payload_add_text(control, "/control", 0644, stanza->str, error) ||
        !payload_add_text(control, "/md5sums", 0644, md5sums->str, error) ||
        !control_add_members(drafting, index, "/", control, error))
        return NULL;
    payload_finish(control, NULL);
    return payload_bytes(control, &gzip_best, error);
}

static gboolean draft_package(const Drafting *drafting, guint index, GError **error)
{
    const Package *package = drafting->plan->packages->pdata[index];
    g_autoptr(Payload) data = drafting_payload(drafting, PAYLOAD_TAR);

    if (!payload_add_package(data, package, error) ||
        !add_changelog(drafting, package, data, error))
        return FALSE;
    payload_finish(data, NULL);
    if (data->compression.compressor == &compressor_none &&
        !check_size(package->file_name, data->size, error))
        return FALSE;
    GBytes *control = make_control(drafting, index, data, error);
    if (!control)
        return FALSE;
    drafting_add(drafting, (Draft){.file_name = g_strdup(package->file_name),
                                   .package = package,
                                   .payload = g_steal_pointer(&data),
                                   .front = front,
                                   .padding = AR_PADDING,
                                   .state = control,
                                   .free_state = (GDestroyNotify)g_bytes_unref});
    return TRUE;
}

gboolean deb_draft(const Drafting *drafting, GError **error)
{
    for (guint i = 0; i < drafting->plan->packages->len; i++)
        if (!draft_package(drafting, i, error))
            return FALSE;
    return TRUE;
}
