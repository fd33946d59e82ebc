/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/partial.h"

#include "base/error.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOCK_POLL_US 50000

/* Returns the descriptor, or -1. */
static int open_locked(const char *path, struct stat *held, GError **error)
{
    while (signals_check(error)) {
        int fd = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        struct stat named;

        if (fd < 0) {
            error_set_errno(error, "cannot write '%s'", path);
            break;
        }
        /* Some network file systems have no locks. The holder may rename the file, or remove it. */
        if ((flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) && fstat(fd, held) == 0 &&
            lstat(path, &named) == 0 && named.st_ino == held->st_ino)
            return fd;
        close(fd);
        g_usleep(LOCK_POLL_US);
    }
    return -1;
}

Partial *partial_open(const char *path, GError **error)
{
    g_autofree char *part = g_strconcat(path, ".part", NULL);
    struct stat status;
    int lock = open_locked(part, &status, error);

    if (lock < 0)
        return NULL;
    g_autoptr(Partial) partial = g_new(Partial, 1);
    *partial = (Partial){g_new(File, 1), lock};
    *partial->file = (File){.fd = fcntl(lock, F_DUPFD_CLOEXEC, 0),
                            .name = g_strdup_printf("'%s'", part),
                            .path = g_strdup(path),
                            .temporary = g_strdup(part),
                            .size = (guint64)status.st_size};
    if (!file_resize(partial->file, partial->file->size, error))
        return NULL;
    return g_steal_pointer(&partial);
}

void partial_free(Partial *partial)
{
    if (!partial)
        return;
    if (partial->file->size)
        g_clear_pointer(&partial->file->temporary, g_free);
    file_free(partial->file);
    close(partial->lock);
    g_free(partial);
}
