/* The file header, and the tables of sections and segments. */
#include "read/elf/elf.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/names.h"

#include <limits.h>
#include <pthread.h>

static void start_libelf(void)
{
    elf_version(EV_CURRENT);
}

Elf *ol_elf_handle(const ol_elf *elf)
{
    if (!elf->handle)
        ((ol_elf *)elf)->handle = elf_memory((char *)elf->image.data, elf->image.size);
    return elf->handle;
}

static bool require(const ol_elf *elf, uint64_t end, enum ol_error_code code, uint64_t index,
                    ol_error *error)
{
    return end <= elf->image.size || OL_FAIL(error, code, end, elf->image.size, index);
}

/* Past 65,279 sections, the count moves to sh_size of section 0. */
static uint64_t declared_section_count(const ol_elf *elf)
{
    if (elf->header.e_shnum)
        return elf->header.e_shnum;
    ol_cursor first = {ol_skip(elf->image, elf->header.e_shoff), elf->big_endian, false};
    ol_take_bytes(&first, 8 + 3 * elf->word_size);
    uint64_t count = ol_take(&first, elf->word_size);
    return first.failed ? 1 : count;
}

static bool is_stored(const GElf_Shdr *header)
{
    return header->sh_type != SHT_NOBITS && header->sh_type != SHT_NULL && header->sh_size;
}

static bool check_totals(ol_elf *elf, ol_error *error)
{
    uint64_t stored = 0;
    size_t symbol_tables = 0;
    for (size_t i = 1; i < elf->section_count; i++) {
        const GElf_Shdr *header = &elf->sections[i];
        if (is_stored(header) && ol_fits(elf->image, header->sh_offset, header->sh_size))
            stored = ol_extent(stored, header->sh_size, 1);
        /* A few packed bytes can stand for a relocation of every word in the file. */
        if (header->sh_type == OL_SHT_ANDROID_REL || header->sh_type == OL_SHT_ANDROID_RELA)
            stored = ol_extent(stored, elf->image.size, 1);
        symbol_tables += header->sh_type == SHT_SYMTAB || header->sh_type == SHT_DYNSYM;
    }
    if (stored / OL_LIMIT_OVERLAP > elf->image.size)
        OL_FAIL(&elf->refusal, OL_ERROR_OVERLAP_LIMIT, OL_LIMIT_OVERLAP);
    else if (symbol_tables > OL_LIMIT_SYMBOL_TABLES)
        OL_FAIL(&elf->refusal, OL_ERROR_SYMBOL_TABLE_LIMIT, OL_LIMIT_SYMBOL_TABLES);
    return !elf->refusal.code || ol_set_error(error, elf->refusal);
}

static const char *name_of(const void *elf, size_t section)
{
    return ol_elf_section_name(elf, section);
}

static bool read_section_names(ol_elf *elf, const ol_file *file, ol_error *error)
{
    bool extended = elf->header.e_shstrndx == SHN_XINDEX;
    elf->names_section = extended ? elf->sections[0].sh_link : elf->header.e_shstrndx;
    if (elf->names_section >= elf->section_count)
        return OL_FAIL(error, OL_ERROR_BAD_HEADER);
    ol_bytes names;
    if (!ol_elf_table_bytes(elf, elf->names_section, &names, error))
        return false;
    if (file->is_skimmed)
        return true;
    elf->section_names = ol_strings_from(names);
    if (ol_names_fit(elf->section_names, elf->image.size, elf, elf->section_count, name_of, error))
        return true;
    elf->section_names = (ol_strings){0};
    return false;
}

void ol_elf_translate(const ol_elf *elf, Elf_Type type, const uint8_t *stored, size_t count,
                      void *into)
{
    size_t size = count * ol_elf_record_size(elf, type);
    Elf_Data from = {(void *)stored, type, EV_CURRENT, .d_size = size}, to = from;
    to.d_buf = into;
    (elf->word_size == 8 ? elf64_xlatetom : elf32_xlatetom)(&to, &from,
                                                            elf->header.e_ident[EI_DATA]);
}

void *ol_elf_translated(const ol_elf *elf, Elf_Type type, const uint8_t *stored, size_t count,
                        size_t size)
{
    void *records = count ? ol_allocated(reallocarray(NULL, count, size)) : NULL;
    if (count)
        ol_elf_translate(elf, type, stored, count, records);
    return records;
}

/* In place, and so from the last to the first. */
static void widen_sections(GElf_Shdr *sections, size_t count)
{
    for (Elf32_Shdr narrow; count--;) {
        memcpy(&narrow, (char *)sections + count * sizeof narrow, sizeof narrow);
        sections[count] =
            (GElf_Shdr){narrow.sh_name,      narrow.sh_type,   narrow.sh_flags, narrow.sh_addr,
                        narrow.sh_offset,    narrow.sh_size,   narrow.sh_link,  narrow.sh_info,
                        narrow.sh_addralign, narrow.sh_entsize};
    }
}

static bool read_sections(ol_elf *elf, const ol_file *file, ol_error *error)
{
    uint64_t count = elf->header.e_shoff ? declared_section_count(elf) : 0;
    if (!count)
        return true;
    if (elf->header.e_shentsize != ol_elf_record_size(elf, ELF_T_SHDR))
        return OL_FAIL(error, OL_ERROR_BAD_HEADER);
    if (!require(elf, ol_extent(elf->header.e_shoff, count, elf->header.e_shentsize),
                 OL_ERROR_SECTION_TABLE_CUT, 0, error))
        return false;
    ol_bytes table = {elf->image.data + elf->header.e_shoff, count * elf->header.e_shentsize};
    elf->sections = ol_allocated(reallocarray(NULL, count, sizeof(GElf_Shdr)));
    ol_elf_translate(elf, ELF_T_SHDR, ol_file_peek(file, table, elf->sections).data, count,
                     elf->sections);
    if (elf->word_size == 4)
        widen_sections(elf->sections, count);
    elf->section_count = count;
    bool has_names = read_section_names(elf, file, error);
    return check_totals(elf, error) && has_names;
}

/* Loaded segments may map the same bytes again and again, but these two kinds are read. */
static bool check_segment_totals(const ol_elf *elf, size_t count, ol_error *error)
{
    uint64_t stored = 0;
    for (const GElf_Phdr *segment = elf->segments; count--; segment++)
        if ((segment->p_type == PT_NOTE || segment->p_type == PT_INTERP) &&
            ol_fits(elf->image, segment->p_offset, segment->p_filesz))
            stored = ol_extent(stored, segment->p_filesz, 1);
    return stored / OL_LIMIT_OVERLAP <= elf->image.size ||
           OL_FAIL(error, OL_ERROR_OVERLAP_LIMIT, OL_LIMIT_OVERLAP);
}

static bool read_segments(ol_elf *elf, ol_error *error)
{
    bool extended = elf->header.e_phnum == PN_XNUM && elf->section_count;
    size_t count = extended ? elf->sections[0].sh_info : elf->header.e_phnum;
    if (!count)
        return true;
    if (elf->header.e_phentsize != ol_elf_record_size(elf, ELF_T_PHDR))
        return OL_FAIL(error, OL_ERROR_BAD_HEADER);
    if (!require(elf, ol_extent(elf->header.e_phoff, count, elf->header.e_phentsize),
                 OL_ERROR_SEGMENT_TABLE_CUT, 0, error))
        return false;
    elf->segments = ol_allocated(reallocarray(elf->segments, count, sizeof(GElf_Phdr)));
    for (size_t i = 0; i < count; i++)
        if (!gelf_getphdr(ol_elf_handle(elf), (int)i, &elf->segments[i]))
            return OL_FAIL(error, OL_ERROR_BAD_HEADER);
    if (!check_segment_totals(elf, count, error))
        return false;
    elf->segment_count = count;
    return true;
}

/* A separate debug file keeps its program's segments without their bytes, so segments are held
 * against the file's size only where there are no sections. */
static bool check_extents(const ol_elf *elf, ol_error *error)
{
    ol_bytes bytes;
    for (size_t i = 1; i < elf->section_count; i++)
        if (!ol_fits(elf->image, elf->sections[i].sh_offset, elf->sections[i].sh_size) &&
            !ol_elf_section_bytes(elf, i, &bytes, error))
            return false;
    for (size_t i = 0; !elf->section_count && i < elf->segment_count; i++) {
        const GElf_Phdr *segment = &elf->segments[i];
        if (segment->p_filesz && !require(elf, ol_extent(segment->p_offset, segment->p_filesz, 1),
                                          OL_ERROR_SEGMENT_CUT, i, error))
            return false;
    }
    return true;
}

bool ol_elf_open(ol_elf *elf, ol_bytes image, ol_error *error)
{
    return ol_elf_open_file(elf, &(ol_file){.bytes = image}, error);
}

bool ol_elf_open_file(ol_elf *elf, const ol_file *file, ol_error *error)
{
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, start_libelf);

    ol_bytes head = ol_file_head(file);
    bool narrow = head.size > EI_CLASS && head.data[EI_CLASS] == ELFCLASS32;
    *elf = (ol_elf){.image = file->bytes, .word_size = narrow ? 4 : 8};
    size_t header_size = narrow ? sizeof(Elf32_Ehdr) : sizeof(Elf64_Ehdr);
    if (!require(elf, header_size, OL_ERROR_HEADER_CUT, 0, error))
        return false;
    elf->big_endian = head.data[EI_DATA] == ELFDATA2MSB;
    Elf *header_alone = elf_memory((char *)head.data, header_size);
    bool is_valid = gelf_getehdr(header_alone, &elf->header);
    elf_end(header_alone);
    if (!is_valid)
        return OL_FAIL(error, OL_ERROR_BAD_HEADER);
    elf->arch = ol_arch_find(OL_FORMAT_ELF, elf->header.e_machine, elf->word_size);
    if (!read_sections(elf, file, &elf->damage))
        read_segments(elf, &(ol_error){0});
    else if (read_segments(elf, &elf->damage))
        check_extents(elf, &elf->damage);
    return true;
}

void ol_elf_drop_sections(ol_elf *elf)
{
    free(elf->sections);
    elf->sections = NULL;
    elf->section_count = elf->names_section = 0;
    elf->damage = elf->refusal = (ol_error){0};
    /* Segments that were read stay, since section 0 may have held their count. */
    if (elf->segment_count || read_segments(elf, &elf->damage))
        check_extents(elf, &elf->damage);
}

void ol_elf_close(ol_elf *elf)
{
    elf_end(elf->handle);
    free(elf->sections);
    free(elf->segments);
    *elf = (ol_elf){0};
}

size_t ol_elf_find_section(const ol_elf *elf, uint32_t type)
{
    for (size_t i = 1; i < elf->section_count; i++)
        if (elf->sections[i].sh_type == type)
            return i;
    return 0;
}

const char *ol_elf_section_name(const ol_elf *elf, size_t section)
{
    return section < elf->section_count
               ? ol_string_at(elf->section_names, elf->sections[section].sh_name)
               : NULL;
}

bool ol_elf_section_bytes(const ol_elf *elf, size_t section, ol_bytes *bytes, ol_error *error)
{
    *bytes = (ol_bytes){0};
    if (section >= elf->section_count)
        return OL_FAIL(error, OL_ERROR_BAD_SECTION, section);
    const GElf_Shdr *header = &elf->sections[section];
    if (!is_stored(header))
        return true;
    if (elf->refusal.code)
        return ol_set_error(error, elf->refusal);
    return ol_slice(elf->image, header->sh_offset, header->sh_size, bytes) ||
           OL_FAIL(error, OL_ERROR_SECTION_CUT, ol_extent(header->sh_offset, header->sh_size, 1),
                   elf->image.size, section);
}

bool ol_elf_table_bytes(const ol_elf *elf, size_t section, ol_bytes *bytes, ol_error *error)
{
    return ol_elf_section_bytes(elf, section, bytes, error) &&
           (!bytes->size || !(elf->sections[section].sh_flags & SHF_COMPRESSED) ||
            OL_FAIL(error, OL_ERROR_COMPRESSED_TABLE, section));
}

bool ol_elf_linked_strings(const ol_elf *elf, size_t section, ol_strings *strings, ol_error *error)
{
    size_t link = elf->sections[section].sh_link;
    ol_bytes bytes;
    *strings = (ol_strings){0};
    if (link >= elf->section_count || elf->sections[link].sh_type != SHT_STRTAB)
        return OL_FAIL(error, OL_ERROR_BAD_SECTION_LINK, section);
    if (!ol_elf_table_bytes(elf, link, &bytes, error))
        return false;
    *strings = ol_strings_from(bytes);
    return true;
}

bool ol_elf_table_of(const ol_elf *elf, size_t section, Elf_Type type, ol_elf_table *table,
                     ol_error *error)
{
    ol_bytes bytes;
    *table = (ol_elf_table){0};
    if (!ol_elf_table_bytes(elf, section, &bytes, error))
        return false;
    if (!bytes.size)
        return true;
    Elf_Data *data = elf_getdata(elf_getscn(ol_elf_handle(elf), section), NULL);
    /* gelf_* take an int for an index. */
    if (!data || data->d_type != type || bytes.size > INT_MAX)
        return OL_FAIL(error, OL_ERROR_BAD_SECTION, section);
    *table = (ol_elf_table){data, bytes.size / ol_elf_record_size(elf, type)};
    return true;
}

bool ol_elf_table_in(const ol_elf *elf, ol_bytes bytes, Elf_Type type, ol_elf_table *table)
{
    *table = (ol_elf_table){0};
    if (!bytes.size || bytes.size > INT_MAX)
        return !bytes.size;
    Elf_Data *data =
        elf_getdata_rawchunk(ol_elf_handle(elf), bytes.data - elf->image.data, bytes.size, type);
    if (data)
        *table = (ol_elf_table){data, bytes.size / ol_elf_record_size(elf, type)};
    return data != NULL;
}
