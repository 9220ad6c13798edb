#include "read/elf/elf.h"

#include "base/error.h"

ol_bytes ol_elf_bytes_at(const ol_elf *elf, uint64_t address)
{
    for (size_t i = 0; i < elf->segment_count; i++) {
        const GElf_Phdr *segment = &elf->segments[i];
        ol_bytes bytes;
        if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_filesz &&
            ol_slice(elf->image, segment->p_offset, segment->p_filesz, &bytes))
            return ol_skip(bytes, address - segment->p_vaddr);
    }
    return (ol_bytes){0};
}

const GElf_Dyn *ol_elf_dynamic_find(const ol_elf_dynamic *dynamic, int64_t tag)
{
    for (size_t i = dynamic->entries.count; i--;)
        if (dynamic->entries.items[i].d_tag == tag)
            return &dynamic->entries.items[i];
    return NULL;
}

uint64_t ol_elf_dynamic_value(const ol_elf_dynamic *dynamic, int64_t tag)
{
    const GElf_Dyn *entry = ol_elf_dynamic_find(dynamic, tag);
    return entry ? entry->d_un.d_val : 0;
}

const char *ol_elf_dynamic_string(const ol_elf_dynamic *dynamic, int64_t tag)
{
    const GElf_Dyn *entry = ol_elf_dynamic_find(dynamic, tag);
    return entry ? ol_string_at(dynamic->strings, entry->d_un.d_val) : NULL;
}

ol_bytes ol_elf_dynamic_bytes(const ol_elf *elf, const ol_elf_dynamic *dynamic, int64_t tag)
{
    const GElf_Dyn *entry = ol_elf_dynamic_find(dynamic, tag);
    return entry ? ol_elf_bytes_at(elf, entry->d_un.d_ptr) : (ol_bytes){0};
}

static bool read_entries(const ol_elf *elf, uint64_t offset, uint64_t size, ol_elf_dynamic *dynamic,
                         ol_error *error)
{
    dynamic->file_offset = offset;
    if (!size)
        return true;
    ol_bytes bytes;
    ol_elf_table table;
    if (!ol_slice(elf->image, offset, size, &bytes) ||
        !ol_elf_table_in(elf, bytes, ELF_T_DYN, &table))
        return OL_FAIL(error, OL_ERROR_BAD_DYNAMIC);
    GElf_Dyn entry = {.d_tag = DT_NEEDED};
    for (int i = 0; entry.d_tag != DT_NULL && gelf_getdyn(table.data, i, &entry); i++)
        OL_PUSH(&dynamic->entries, entry);
    return true;
}

static bool read_from_segment(const ol_elf *elf, const GElf_Phdr *segment, ol_elf_dynamic *dynamic,
                              ol_error *error)
{
    if (!read_entries(elf, segment->p_offset, segment->p_filesz, dynamic, error))
        return false;
    const GElf_Dyn *address = ol_elf_dynamic_find(dynamic, DT_STRTAB);
    const GElf_Dyn *size = ol_elf_dynamic_find(dynamic, DT_STRSZ);
    ol_bytes strings = {0};
    if (address && size &&
        !ol_slice(ol_elf_bytes_at(elf, address->d_un.d_ptr), 0, size->d_un.d_val, &strings))
        return OL_FAIL(error, OL_ERROR_BAD_DYNAMIC);
    dynamic->strings = ol_strings_from(strings);
    return true;
}

const GElf_Phdr *ol_elf_unlisted_dynamic(const ol_elf *elf)
{
    const GElf_Phdr *segment = NULL;
    for (size_t i = 0; i < elf->segment_count; i++)
        if (elf->segments[i].p_type == PT_DYNAMIC && elf->segments[i].p_filesz)
            segment = &elf->segments[i];
    /* A debug file keeps its program's segments, but gives this section no bytes. */
    for (size_t i = 1; segment && i < elf->section_count; i++) {
        const GElf_Shdr *section = &elf->sections[i];
        if (section->sh_type == SHT_DYNAMIC ||
            (section->sh_type == SHT_NOBITS && !(section->sh_flags & SHF_TLS) &&
             section->sh_addr == segment->p_vaddr))
            return NULL;
    }
    return segment;
}

bool ol_elf_dynamic_of(const ol_elf *elf, ol_elf_dynamic *dynamic, ol_error *error)
{
    *dynamic = (ol_elf_dynamic){0};
    size_t section = ol_elf_find_section(elf, SHT_DYNAMIC);
    if (section)
        return read_entries(elf, elf->sections[section].sh_offset, elf->sections[section].sh_size,
                            dynamic, error) &&
               ol_elf_linked_strings(elf, section, &dynamic->strings, error);
    const GElf_Phdr *segment = ol_elf_unlisted_dynamic(elf);
    return !segment || read_from_segment(elf, segment, dynamic, error);
}
