/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Drafts .rpm and .src.rpm files: adds to the spec's headers what rpmbuild would. */
#include "base/list.h"
#include "base/text.h"
#include "write/rpm-file.h"
#include "write/source.h"
#include "write/spec.h"

#include <rpm/rpmds.h>
#include <rpm/rpmfiles.h>
#include <rpm/rpmpgp.h>
#include <string.h>

static void put_number(Header header, rpmTagVal tag, guint32 value)
{
    headerPutUint32(header, tag, &value, 1);
}

static void require_feature(Header header, const char *name, const char *version)
{
    headerPutString(header, RPMTAG_REQUIRENAME, name);
    headerPutString(header, RPMTAG_REQUIREVERSION, version);
    put_number(header, RPMTAG_REQUIREFLAGS, RPMSENSE_RPMLIB | RPMSENSE_LESS | RPMSENSE_EQUAL);
}

static void put_path(Header header, GPtrArray *folders, const char *path)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    g_autofree char *folder = g_strndup(path, (gsize)(name - path));
    guint index = folders->len;

    if (!g_ptr_array_find_with_equal_func(folders, folder, g_str_equal, &index)) {
        headerPutString(header, RPMTAG_DIRNAMES, folder);
        g_ptr_array_add(folders, g_steal_pointer(&folder));
    }
    put_number(header, RPMTAG_DIRINDEXES, index);
    headerPutString(header, RPMTAG_BASENAMES, name);
}

static guint32 file_flags(const Payload *payload, const Entry *entry)
{
    if (payload->kind == PAYLOAD_SOURCE_CPIO && g_str_has_suffix(entry->path, ".spec"))
        return RPMFILE_SPECFILE;
    return entry->kind == FILE_LICENCE    ? RPMFILE_LICENSE
           : entry->kind == FILE_DOCUMENT ? RPMFILE_DOC
                                          : 0;
}

static void put_files(Header header, const Payload *payload)
{
    g_autoptr(GPtrArray) folders = strings_new();
    guint32 inode = 0;

    for_each (const Entry, entry, payload->entries) {
        put_path(header, folders, entry->path);
        put_number(header, RPMTAG_FILESIZES, (guint32)entry->size);
        headerPutUint16(header, RPMTAG_FILEMODES, &(guint16){(guint16)entry->mode}, 1);
        headerPutUint16(header, RPMTAG_FILERDEVS, &(guint16){0}, 1);
        put_number(header, RPMTAG_FILEMTIMES, (guint32)payload->time);
        headerPutString(header, RPMTAG_FILEDIGESTS, entry->blob ? entry->blob->sha256.hex : "");
        headerPutString(header, RPMTAG_FILELINKTOS, entry->target ? entry->target : "");
        put_number(header, RPMTAG_FILEFLAGS, file_flags(payload, entry));
        headerPutString(header, RPMTAG_FILEUSERNAME, "root");
        headerPutString(header, RPMTAG_FILEGROUPNAME, "root");
        put_number(header, RPMTAG_FILEVERIFYFLAGS, (guint32)RPMVERIFY_ALL);
        put_number(header, RPMTAG_FILEDEVICES, 1);
        put_number(header, RPMTAG_FILEINODES, ++inode); /* equal numbers would mean hard links */
        headerPutString(header, RPMTAG_FILELANGS, "");
    }
    put_number(header, RPMTAG_FILEDIGESTALGO, PGPHASHALGO_SHA256);
    if (payload->size < G_MAXUINT32)
        put_number(header, RPMTAG_SIZE, (guint32)payload->size);
    else
        headerPutUint64(header, RPMTAG_LONGSIZE, &payload->size, 1);
    require_feature(header, "rpmlib(CompressedFileNames)", "3.0.4-1");
    require_feature(header, "rpmlib(FileDigests)", "4.6.0-1");
}

static void put_payload(Header header, const Payload *payload)
{
    const Compressor *compressor = payload->compression.compressor;
    g_autofree char *level = g_strdup_printf("%d", payload->compression.level);

    headerPutString(header, RPMTAG_PAYLOADFORMAT, "cpio");
    headerPutString(header, RPMTAG_PAYLOADFLAGS, compressor == &compressor_none ? "" : level);
    if (compressor != &compressor_none)
        headerPutString(header, RPMTAG_PAYLOADCOMPRESSOR, compressor->name);
    if (payload->kind == PAYLOAD_CPIO)
        require_feature(header, "rpmlib(PayloadFilesHavePrefix)", "4.0-1");
    if (compressor == &compressor_xz)
        require_feature(header, "rpmlib(PayloadIsXz)", "5.2-1");
    if (compressor == &compressor_zstd)
        require_feature(header, "rpmlib(PayloadIsZstd)", "5.4.18-1");
}

static char *source_file_name(const Plan *plan)
{
    return g_strdup_printf("%s-%s.src.rpm", plan_text(plan, "source"), plan_text(plan, "version"));
}

/* package is NULL for the source package. */
static gboolean add_draft(const Drafting *drafting, const Package *package, Header header,
                          Payload *payload, GError **error)
{
    g_autofree char *source = source_file_name(drafting->plan);

    for_each (const Entry, entry, payload->entries)
        if (!rpm_admit(entry->path, entry->size, error))
            return FALSE;
    headerPutString(header, RPMTAG_OS, "linux");
    headerPutString(header, RPMTAG_ARCH, plan_text(drafting->plan, "architecture"));
    headerPutString(header, RPMTAG_ENCODING, "utf-8");
    headerPutString(header, RPMTAG_BUILDHOST, "cudnn-pack.invalid");
    put_number(header, RPMTAG_BUILDTIME, (guint32)payload->time);
    if (package)
        headerPutString(header, RPMTAG_SOURCERPM, source);
    else
        put_number(header, RPMTAG_SOURCEPACKAGE, 1);
    if (strchr(plan_text(drafting->plan, "version"), '~'))
        require_feature(header, "rpmlib(TildeInVersions)", "4.10.0-1");
    put_files(header, payload);
    put_payload(header, payload);
    drafting_add(drafting, (Draft){.file_name = g_strdup(package ? package->file_name : source),
                                   .package = package,
                                   .holds_tarball = !package,
                                   .payload = payload_ref(payload),
                                   .front = rpm_file_front,
                                   .state = headerLink(header),
                                   .free_state = spec_header_free});
    return TRUE;
}

gboolean rpm_draft(const Drafting *drafting, GError **error)
{
    g_autoptr(GPtrArray) headers = spec_headers(drafting, error);

    for (guint i = 0; headers && i < headers->len; i++) {
        const Package *package = drafting->plan->packages->pdata[i];
        g_autoptr(Payload) payload = drafting_payload(drafting, PAYLOAD_CPIO);

        if (!payload_add_package(payload, package, error))
            return FALSE;
        payload_finish(payload, package->folders);
        if (!add_draft(drafting, package, headers->pdata[i], payload, error))
            return FALSE;
    }
    return headers != NULL;
}

/* NVIDIA's name, unless the tarball has been packed in another way since. */
static char *source_tarball_name(const Drafting *drafting, GError **error)
{
    const char *name = plan_text(drafting->plan, "tarball");
    const char *suffix = source_suffix(drafting->options->tarball, error);

    if (!suffix)
        return NULL;
    if (g_str_has_suffix(name, ".tgz") && g_str_equal(suffix, ".tar.gz"))
        return g_strdup(name);
    return g_regex_replace_literal(text_regex("\\.(tgz|tar\\.xz)$"), name, -1, 0, suffix, 0, NULL);
}

static char *source_spec(const Drafting *drafting, GError **error)
{
    g_autofree char *text = drafting_render(drafting, "package.spec.in", NULL, error);
    g_autofree char *own = g_strdup_printf(" = %s\n", plan_text(drafting->plan, "version"));

    return text ? source_generalise(drafting, text, own, " = %{version}-%{release}\n") : NULL;
}

gboolean rpm_source_draft(const Drafting *drafting, GError **error)
{
    const char *source = plan_text(drafting->plan, "source");
    g_autofree char *spec_name = g_strconcat(source, ".spec", NULL);
    g_autofree char *stage_name = g_strconcat(source, ".stage", NULL);
    g_autofree char *tarball = source_tarball_name(drafting, error);
    g_autoptr(Payload) payload = drafting_payload(drafting, PAYLOAD_SOURCE_CPIO);

    if (!tarball)
        return FALSE;
    json_object_set_new(drafting->variables, "source_tarball", json_text(tarball));
    json_object_set_new(drafting->variables, "build_steps", json_true());
    g_autoptr(GPtrArray) headers = spec_headers(drafting, error);
    g_autofree char *spec = headers ? source_spec(drafting, error) : NULL;
    g_autofree char *stage = spec ? source_stage_script(drafting, NULL, error) : NULL;
    PackageFile file = {.path = tarball, .blob = drafting->options->tarball, .mode = 0644};
    if (!stage || !payload_add(payload, &file, error) ||
        !payload_add_text(payload, spec_name, 0644, spec, error) ||
        !payload_add_text(payload, stage_name, 0644, stage, error))
        return FALSE;
    payload_finish(payload, NULL);
    return add_draft(drafting, NULL, headers->pdata[0], payload, error);
}
