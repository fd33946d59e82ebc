/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "host/library.h"

#include "base/list.h"
#include "base/text.h"

#include <gelf.h>

/* The build id and the symbol table lie within this much of the start. */
#define TELLING_BYTES ((gsize)1 << 20)

/* From 8.0 most parts export their version for the others to check, a byte to each number.
 * It is the only witness for pip's files, and for one that was overwritten through its link. */
static Version read_version_symbol(Elf *elf, const GElf_Sym *symbol, const File *file)
{
    GElf_Shdr section;
    guint8 bytes[4];

    if (!gelf_getshdr(elf_getscn(elf, symbol->st_shndx), &section) ||
        section.sh_type != SHT_PROGBITS ||
        !file_read_at(file, bytes, sizeof bytes,
                      section.sh_offset + symbol->st_value - section.sh_addr, NULL) ||
        bytes[3] != 0 || bytes[2] < 8)
        return (Version){0};
    return (Version){{bytes[2], bytes[1], bytes[0]}, 3};
}

static Version find_version_symbol(const File *file)
{
    Elf *elf = elf_begin(file->fd, ELF_C_READ_MMAP, NULL);
    Version version = {0};

    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        GElf_Sym symbol;

        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_DYNSYM)
            continue;
        Elf_Data *symbols = elf_getdata(section, NULL);
        for (int i = 0; !version.count && gelf_getsym(symbols, i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);

            if (GELF_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_size == 4 && name &&
                text_matches("^cudnn_\\w+_version$", name))
                version = read_version_symbol(elf, &symbol, file);
        }
    }
    elf_end(elf);
    return version;
}

static ElfFacts *read_facts(const File *file, gboolean find_mentions, GError **error)
{
    return elf_facts_read(&(Blob){.file = file, .size = file->size}, find_mentions, error);
}

Library *library_open(const char *root, const char *path)
{
    Library *library = g_new0(Library, 1);
    g_autoptr(GError) error = NULL;

    library->path = g_strdup(path);
    library->folder = g_path_get_dirname(path);
    library->outer = g_build_filename(root, path, NULL);
    g_autoptr(File) file = file_open(library->outer, &error);
    library->unreadable = !file;
    library->elf = file ? read_facts(file, FALSE, &error) : NULL;
    if (!library->elf) {
        library->flaw = g_strdup(error->message);
        return library;
    }
    library->size = file->size;
    if (g_str_has_prefix(library_soname(library), "libcudnn"))
        library->version = find_version_symbol(file);
    g_auto(GStrv) name = text_match("/libcudnn\\w*\\.so\\.(\\d+\\.\\d+\\.\\d+)[.\\d]*$", path);
    if (name && !library->version.count)
        version_parse(name[1], &library->version);
    return library;
}

void library_read_mentions(Library *library)
{
    if (!library->elf || library->has_mentions)
        return;
    g_autoptr(File) file = file_open(library->outer, NULL);
    g_autoptr(ElfFacts) facts = file ? read_facts(file, TRUE, NULL) : NULL;

    library->has_mentions = TRUE;
    if (facts)
        for_each (const char, name, facts->mentions)
            strings_add_once(library->elf->mentions, name);
}

const char *library_soname(const Library *library)
{
    return library && library->elf && library->elf->soname ? library->elf->soname : "";
}

GStrv library_split_name(const char *name)
{
    return text_match("(?:^|/)libcudnn(\\w*)\\.so(?:\\.(\\d+)(?:\\.\\d+)*)?$", name);
}

guint library_major(const Library *library)
{
    g_auto(GStrv) name = library_split_name(library_soname(library));

    return name ? text_number(name[2]) : 0;
}

gboolean library_is_named(const Library *library, const char *path)
{
    g_auto(GStrv) own = library_split_name(library_soname(library));
    g_auto(GStrv) name = library_split_name(path);

    return own && name && g_str_equal(own[1], name[1]) &&
           (!*name[2] || g_str_equal(own[2], name[2]));
}

static GBytes *read_start(const Library *library)
{
    g_autoptr(File) file = file_open(library->outer, NULL);
    char *start = g_malloc(TELLING_BYTES);
    gsize size = 0;

    if (file)
        file_read(file, start, TELLING_BYTES, &size, NULL);
    return g_bytes_new_take(start, size);
}

gboolean library_same(const Library *a, const Library *b)
{
    if (a == b || !a->elf || a->size != b->size || !g_str_equal(a->folder, b->folder))
        return a == b;
    g_autoptr(GBytes) a_start = read_start(a);
    g_autoptr(GBytes) b_start = read_start(b);
    return g_bytes_equal(a_start, b_start);
}

void library_free(Library *library)
{
    g_free(library->path);
    g_free(library->folder);
    g_free(library->outer);
    elf_facts_free(library->elf);
    g_free(library->flaw);
    g_free(library);
}
