/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "release/foreign.h"

#include "base/text.h"

#include <string.h>

#define TAR_MAGIC "ustar"
#define TAR_MAGIC_OFFSET 257
#define GET_TARBALL "; download cuDNN's Linux tarball (.tar.xz or .tgz)"

typedef struct {
    const char *pattern;
    const char *cause;
} Sign;

static const Sign file_signs[] = {
    {"^(\\xef\\xbb\\xbf)?\\s*<",
     "it is an HTML page, probably NVIDIA's login page; log in and download the tarball again"},
    {"^version https://git-lfs", "it is a Git LFS pointer; run 'git lfs pull' to get the file"},
    {"^PK[\\x03\\x05]", "it is a zip file, like cuDNN for Windows or a Python wheel" GET_TARBALL},
    {"^MZ", "it is a Windows program" GET_TARBALL},
    {"^!<arch>\\ndebian-binary",
     "it is already a .deb package, such as NVIDIA's local repository" GET_TARBALL},
    {"^\\xed\\xab\\xee\\xdb",
     "it is already an .rpm package, such as NVIDIA's local repository" GET_TARBALL},
    {"^\\x7fELF", "it is a single ELF file, not an archive" GET_TARBALL},
    {"^\\s*\\{", "it is JSON, not an archive; a manifest goes after --manifest"},
    {"^(\\xfd7zXZ|\\x1f\\x8b|\\x28\\xb5\\x2f\\xfd|BZh\\d)",
     "it is compressed twice; decompress it once and try again"},
};

static const Sign member_signs[] = {
    {"^libcudnn.*\\.dylib$", "it is cuDNN for macOS" GET_TARBALL},
    {"^cudnn.*\\.(dll|lib)$", "it is cuDNN for Windows" GET_TARBALL},
    {"^libnccl", "it is NCCL, not cuDNN" GET_TARBALL},
    {"^libnvinfer", "it is TensorRT, not cuDNN" GET_TARBALL},
    {"^libcutensor", "it is cuTENSOR, not cuDNN" GET_TARBALL},
    {"^libcu(dart|blas|fft|sparse|solver|rand)", "it is part of CUDA, not cuDNN" GET_TARBALL},
    {"^cudnn.*\\.(tgz|tar(\\.\\w+)?)$", "it holds another archive; unpack it, and give that one"},
};

static const char *find_sign(const Sign *signs, gsize count, const char *text)
{
    for (gsize i = 0; i < count; i++)
        if (text_matches(signs[i].pattern, text))
            return signs[i].cause;
    return NULL;
}

const char *foreign_file(const void *start, gsize size)
{
    static const char zeros[TAR_MAGIC_OFFSET];

    if (size == 0)
        return "it is empty; download it again";
    if (memcmp(start, zeros, MIN(size, sizeof zeros)) == 0)
        return "it starts with nothing but zeros, like an unfinished download; download it again";
    if (size >= TAR_MAGIC_OFFSET + strlen(TAR_MAGIC) &&
        memcmp((const char *)start + TAR_MAGIC_OFFSET, TAR_MAGIC, strlen(TAR_MAGIC)) == 0)
        return NULL;
    g_autofree char *text = g_strndup(start, MIN(size, TAR_MAGIC_OFFSET));
    return find_sign(file_signs, G_N_ELEMENTS(file_signs), text);
}

const char *foreign_member(const char *name)
{
    return find_sign(member_signs, G_N_ELEMENTS(member_signs), name);
}
