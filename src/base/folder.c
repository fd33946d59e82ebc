/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/folder.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

gboolean folder_make(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 ||
           fail_errno(error, "cannot create the folder '%s'", path);
}

gboolean folder_sync(const char *path, GError **error)
{
    g_autoptr(File) folder = file_open(g_str_equal(path, "-") ? "./-" : path, error);

    /* EINVAL: this file system has no way to sync a folder. */
    return folder && (fsync(folder->fd) == 0 || errno == EINVAL ||
                      fail_errno(error, "cannot write to '%s'", path));
}

gboolean folder_check_room(const char *path, guint64 bytes, GError **error)
{
    /* The final "." makes a file in the folder's place fail with ENOTDIR. */
    g_autofree char *inside = g_build_filename(path, ".", NULL);
    struct statvfs disk;

    if (access(inside, W_OK | X_OK) < 0 || statvfs(inside, &disk) < 0) {
        if (errno != ENOENT || g_str_equal(path, "."))
            return fail_errno(error, "cannot write to '%s'", path);
        g_autofree char *parent = g_path_get_dirname(path);
        return folder_check_room(parent, bytes, error);
    }
    guint64 room = (guint64)(geteuid() ? disk.f_bavail : disk.f_bfree) * disk.f_frsize;
    /* Some virtual file systems report no size at all. */
    if (disk.f_blocks == 0 || room >= bytes)
        return TRUE;
    g_autofree char *lacking = g_format_size(bytes - room);
    return fail(error, STATUS_ENVIRONMENT, "cannot write to '%s': %s (%s more needed)", path,
                g_strerror(ENOSPC), lacking);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place)
{
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

ScratchFolder *scratch_folder_new(GError **error)
{
    g_autofree char *parent = g_canonicalize_filename(file_scratch_folder(), NULL);
    g_autofree char *path = g_build_filename(parent, "cudnn-pack.XXXXXX", NULL);

    if (!g_mkdtemp(path))
        return fail_errno_null(error, "cannot create a scratch folder in '%s' (TMPDIR picks it)",
                               parent);
    return g_steal_pointer(&path);
}

void scratch_folder_free(ScratchFolder *folder)
{
    folder_remove(folder);
    g_free(folder);
}
