/* Symbol versions: two lists of records, each record with a list of names, linked by offsets. */
#include "read/elf/elf.h"

#include "base/error.h"

struct reader {
    ol_elf_versions *versions;
    size_t section; /* 0 for a list that the dynamic section points to */
    ol_elf_table table;
    ol_strings strings;
    /* Records may share names, which must not multiply without bound. */
    size_t names_left;
    ol_error *error;
};

static bool malformed(const struct reader *reader)
{
    return reader->section ? OL_FAIL(reader->error, OL_ERROR_BAD_SECTION, reader->section)
                           : OL_FAIL(reader->error, OL_ERROR_BAD_DYNAMIC);
}

static bool inside(const struct reader *reader, uint64_t offset)
{
    return offset < reader->table.data->d_size;
}

static void set_index(struct reader *reader, uint16_t entry, ol_elf_version version)
{
    size_t index = entry & OL_VERSION_INDEX;
    while (reader->versions->by_index.count <= index)
        OL_PUSH(&reader->versions->by_index, (ol_elf_version){0});
    if (!reader->versions->by_index.items[index].name)
        reader->versions->by_index.items[index] = version;
}

static bool add_name(struct reader *reader, ol_elf_version_record *record, ol_elf_version_name name)
{
    if (!reader->names_left--)
        return malformed(reader);
    OL_PUSH(&reader->versions->names, name);
    record->name_count++;
    return true;
}

static bool read_definition(struct reader *reader, ol_elf_version_record *record, uint32_t *next)
{
    const GElf_Verdef *definition =
        gelf_getverdef(reader->table.data, (int)record->offset, &record->definition);
    if (!definition)
        return malformed(reader);
    *next = definition->vd_next;
    uint64_t offset = record->offset + definition->vd_aux;
    for (unsigned i = 0; i < definition->vd_cnt; i++) {
        GElf_Verdaux entry;
        if (!inside(reader, offset) || !gelf_getverdaux(reader->table.data, (int)offset, &entry))
            return malformed(reader);
        const char *name = ol_string_at(reader->strings, entry.vda_name);
        ol_elf_version version = {name, NULL, definition->vd_flags & VER_FLG_BASE};
        if (!add_name(reader, record, (ol_elf_version_name){.offset = offset, .name = name}))
            return false;
        if (i == 0)
            set_index(reader, definition->vd_ndx, version);
        offset += entry.vda_next;
    }
    OL_PUSH(&reader->versions->definitions, *record);
    return true;
}

static bool read_need(struct reader *reader, ol_elf_version_record *record, uint32_t *next)
{
    const GElf_Verneed *need =
        gelf_getverneed(reader->table.data, (int)record->offset, &record->need);
    if (!need || !(record->file = ol_string_at(reader->strings, need->vn_file)))
        return malformed(reader);
    *next = need->vn_next;
    uint64_t offset = record->offset + need->vn_aux;
    for (unsigned i = 0; i < need->vn_cnt; i++) {
        GElf_Vernaux entry;
        if (!inside(reader, offset) || !gelf_getvernaux(reader->table.data, (int)offset, &entry))
            return malformed(reader);
        const char *name = ol_string_at(reader->strings, entry.vna_name);
        if (!add_name(reader, record, (ol_elf_version_name){offset, name, entry}))
            return false;
        set_index(reader, entry.vna_other, (ol_elf_version){name, record->file, false});
        offset += entry.vna_next;
    }
    OL_PUSH(&reader->versions->needs, *record);
    return true;
}

static bool read_list(struct reader *reader, bool needs, uint64_t count)
{
    if (!reader->table.data)
        return true;
    reader->names_left = reader->table.data->d_size;
    for (uint64_t offset = 0; count--;) {
        ol_elf_version_record record = {.offset = offset,
                                        .first_name = reader->versions->names.count};
        uint32_t next = 0;
        if (!inside(reader, offset))
            return malformed(reader);
        if (!(needs ? read_need : read_definition)(reader, &record, &next))
            return false;
        if (!next)
            break;
        offset += next;
    }
    return true;
}

static bool read_section(const ol_elf *elf, bool needs, ol_elf_versions *versions, ol_error *error)
{
    size_t section = ol_elf_find_section(elf, needs ? SHT_GNU_verneed : SHT_GNU_verdef);
    struct reader reader = {.versions = versions, .section = section, .error = error};
    return !section ||
           (ol_elf_table_of(elf, section, needs ? ELF_T_VNEED : ELF_T_VDEF, &reader.table, error) &&
            ol_elf_linked_strings(elf, section, &reader.strings, error) &&
            read_list(&reader, needs, elf->sections[section].sh_info));
}

bool ol_elf_versions_of(const ol_elf *elf, ol_elf_versions *versions, ol_error *error)
{
    *versions = (ol_elf_versions){0};
    return read_section(elf, false, versions, error) && read_section(elf, true, versions, error);
}

static bool read_loaded(const ol_elf *elf, const ol_elf_dynamic *dynamic, bool needs,
                        ol_elf_versions *versions, ol_error *error)
{
    struct reader reader = {.versions = versions, .strings = dynamic->strings, .error = error};
    const GElf_Dyn *count = ol_elf_dynamic_find(dynamic, needs ? DT_VERNEEDNUM : DT_VERDEFNUM);
    ol_bytes bytes = ol_elf_dynamic_bytes(elf, dynamic, needs ? DT_VERNEED : DT_VERDEF);
    if (!ol_elf_table_in(elf, bytes, needs ? ELF_T_VNEED : ELF_T_VDEF, &reader.table))
        return malformed(&reader);
    return !count || read_list(&reader, needs, count->d_un.d_val);
}

bool ol_elf_dynamic_versions(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                             ol_elf_versions *versions, ol_error *error)
{
    *versions = (ol_elf_versions){0};
    return read_loaded(elf, dynamic, false, versions, error) &&
           read_loaded(elf, dynamic, true, versions, error);
}

void ol_elf_versions_free(ol_elf_versions *versions)
{
    free(versions->definitions.items);
    free(versions->needs.items);
    free(versions->names.items);
    free(versions->by_index.items);
    *versions = (ol_elf_versions){0};
}

const ol_elf_version *ol_elf_version_at(const ol_elf_versions *versions, uint16_t entry)
{
    size_t index = entry & OL_VERSION_INDEX;
    bool known = index && index < versions->by_index.count && versions->by_index.items[index].name;
    return known ? &versions->by_index.items[index] : NULL;
}
