#include "read/elf/object.h"

#include "base/error.h"
#include "base/file.h"
#include "read/elf/core.h"
#include "read/elf/loaded.h"
#include "read/elf/members.h"

struct state {
    ol_elf elf;
    size_t symbol_table;
    /* For a relocated section, its first relocation section; for that one, the next. */
    uint32_t *relocated_by;
    ol_elf_core *core;
};

const ol_elf *ol_object_elf(const ol_object *object)
{
    const struct state *state = object->format_state;
    return state && object->header.format == OL_FORMAT_ELF ? &state->elf : NULL;
}

const ol_elf_core *ol_object_core(const ol_object *object)
{
    return ol_object_elf(object) ? ((const struct state *)object->format_state)->core : NULL;
}

/* Relocations for a linker, as opposed to the loader's, which are part of the program. */
static inline bool relocates_a_section(const struct state *state, const GElf_Shdr *header)
{
    const ol_elf *elf = &state->elf;
    return ol_elf_holds_relocations(header) && !ol_elf_is_relr(header->sh_type) &&
           (elf->header.e_type == ET_REL || !(header->sh_flags & SHF_ALLOC)) &&
           state->symbol_table && header->sh_link == state->symbol_table && header->sh_info &&
           header->sh_info < elf->section_count &&
           !ol_elf_holds_relocations(&elf->sections[header->sh_info]);
}

static inline enum ol_section_role role_of(const struct state *state, size_t index)
{
    const ol_elf *elf = &state->elf;
    const GElf_Shdr *header = &elf->sections[index];
    if (header->sh_type == SHT_GROUP)
        return OL_SECTION_GROUP;
    bool own_names = header->sh_type == SHT_STRTAB &&
                     (index == elf->names_section ||
                      (state->symbol_table && index == elf->sections[state->symbol_table].sh_link));
    bool bookkeeping = header->sh_type == SHT_NULL || header->sh_type == SHT_SYMTAB ||
                       header->sh_type == SHT_SYMTAB_SHNDX || own_names ||
                       relocates_a_section(state, header);
    return bookkeeping ? OL_SECTION_BOOKKEEPING : OL_SECTION_CONTENT;
}

static inline uint32_t flags_of(const GElf_Shdr *header)
{
    uint64_t flags = header->sh_flags;
    bool stored = header->sh_type != SHT_NOBITS && header->sh_type != SHT_NULL;
    return (flags & SHF_ALLOC ? OL_SECTION_ALLOC : 0) | (flags & SHF_WRITE ? OL_SECTION_WRITE : 0) |
           (flags & SHF_EXECINSTR ? OL_SECTION_CODE : 0) | (flags & SHF_TLS ? OL_SECTION_TLS : 0) |
           (flags & SHF_MERGE ? OL_SECTION_MERGE : 0) |
           (flags & SHF_STRINGS ? OL_SECTION_STRINGS : 0) |
           (flags & SHF_EXCLUDE ? OL_SECTION_EXCLUDE : 0) | (stored ? OL_SECTION_STORED : 0);
}

static bool decode_unloaded(const ol_elf *elf, size_t index, ol_section *section, ol_error *error)
{
    if (ol_is_debug_name(section->name))
        section->flags |= OL_SECTION_DEBUG;
    ol_elf_compression compression;
    if (!ol_elf_compression_of(elf, index, &compression, error))
        return false;
    if (compression.method) {
        section->flags |= OL_SECTION_COMPRESSED;
        section->expanded_size = compression.size;
    }
    return true;
}

static bool decode_section(const struct state *state, size_t index, ol_section *section,
                           ol_error *error)
{
    const ol_elf *elf = &state->elf;
    const GElf_Shdr *header = &elf->sections[index];
    *section = (ol_section){
        .name = elf->names_section ? ol_string_at(elf->section_names, header->sh_name) : "",
        .address = header->sh_addr,
        .size = header->sh_size,
        .expanded_size = header->sh_size,
        .file_offset = header->sh_offset,
        .alignment = header->sh_addralign,
        .entry_size = header->sh_entsize,
        .flags = flags_of(header),
        .role = role_of(state, index),
    };
    if (!section->name)
        return OL_FAIL(error, OL_ERROR_BAD_SECTION_NAME, index);
    return header->sh_flags & SHF_ALLOC || section->role != OL_SECTION_CONTENT ||
           decode_unloaded(elf, index, section, error);
}

/* Most sections of a C++ object are groups and relocations, which take no memory. */
static void skim_sections(ol_object *object, const struct state *state)
{
    for (size_t i = 1; i < state->elf.section_count; i++) {
        const GElf_Shdr *header = &state->elf.sections[i];
        ol_section *section = &object->sections[i];
        section->name = "";
        if (header->sh_flags & SHF_ALLOC) {
            section->size = header->sh_size;
            section->flags = flags_of(header);
            section->role = role_of(state, i);
        }
    }
}

static bool decode_sections(ol_object *object, struct state *state, ol_error *error)
{
    const ol_elf *elf = &state->elf;
    object->section_count = OL_MAX(elf->section_count, 1);
    object->sections = OL_NEW(&object->arena, ol_section, object->section_count);
    state->relocated_by = OL_NEW(&object->arena, uint32_t, object->section_count);
    object->sections[0] = (ol_section){.name = "", .role = OL_SECTION_BOOKKEEPING};
    if (object->file->is_skimmed) {
        skim_sections(object, state);
        return true;
    }
    for (size_t i = 1; i < elf->section_count; i++)
        if (!decode_section(state, i, &object->sections[i], error))
            return false;

    for (size_t i = object->section_count - 1; i > 0; i--) {
        const GElf_Shdr *header = &elf->sections[i];
        if (relocates_a_section(state, header)) {
            object->sections[header->sh_info].flags |= OL_SECTION_RELOCATED;
            state->relocated_by[i] = state->relocated_by[header->sh_info];
            state->relocated_by[header->sh_info] = (uint32_t)i;
        } else if (elf->header.e_type == ET_REL && header->sh_size &&
                   ol_elf_holds_relocations(header) && !ol_elf_is_relr(header->sh_type)) {
            /* Passing over it would show an object with fewer relocations than it has. */
            return OL_FAIL(error, OL_ERROR_BAD_SECTION_LINK, i);
        }
    }
    return true;
}

static bool inflate_section(ol_object *object, size_t section, uint8_t *into, ol_error *error)
{
    ol_elf_compression compression;
    return ol_elf_compression_of(ol_object_elf(object), section, &compression, error) &&
           (ol_elf_inflate(&compression, into) ||
            OL_FAIL(error, OL_ERROR_BAD_COMPRESSION, section));
}

static bool append_checked(ol_object *object, size_t section, size_t skipped,
                           enum ol_symbol_table table, ol_relocations *list, ol_error *error)
{
    size_t first = list->count;
    if (!ol_object_load_symbols(object, table, error) ||
        !ol_elf_relocations_after(ol_object_elf(object), section, skipped, list, error))
        return false;
    for (size_t i = first; i < list->count; i++)
        if (list->items[i].symbol && list->items[i].symbol >= object->symbols[table].count)
            return OL_FAIL(error, OL_ERROR_BAD_RELOCATION, section, skipped + i - first);
    return true;
}

static bool read_relocations(ol_object *object, size_t section, ol_relocations *list,
                             ol_error *error)
{
    const struct state *state = object->format_state;
    for (size_t i = state->relocated_by[section]; i; i = state->relocated_by[i])
        if (!append_checked(object, i, 0, OL_SYMBOLS_STATIC, list, error))
            return false;
    return true;
}

/* Some linkers count the PLT's relocations in the size of the table before them as well. */
static void drop_overlap(ol_elf_loaded_relocations *table, const ol_elf_loaded_relocations *plt)
{
    uint64_t distance = plt->address - table->address;
    if (plt->bytes.size && distance < table->bytes.size &&
        table->bytes.size - distance == plt->bytes.size)
        table->bytes.size = distance;
}

/* Without section headers, the dynamic segment says where the tables are. */
static bool read_loaded_relocations(ol_object *object, ol_relocations *list, ol_error *error)
{
    const ol_elf *elf = ol_object_elf(object);
    OL_LOCAL ol_elf_dynamic dynamic = {0};
    ol_elf_loaded_relocations table, plt;
    bool ok = ol_elf_dynamic_of(elf, &dynamic, error) &&
              ol_object_load_symbols(object, OL_SYMBOLS_DYNAMIC, error) &&
              ol_elf_find_relocations(elf, &dynamic, OL_ELF_LOADED_PLT, &plt, error);
    for (int which = 0; ok && which < OL_ELF_LOADED_TABLE_COUNT; which++) {
        ok = ol_elf_find_relocations(elf, &dynamic, which, &table, error);
        if (ok && which != OL_ELF_LOADED_PLT)
            drop_overlap(&table, &plt);
        ok = ok && ol_elf_relocations_in(elf, table.bytes, table.encoding, list, error);
    }
    OL_EACH (relocation, list)
        if (ok && relocation->symbol &&
            relocation->symbol >= object->symbols[OL_SYMBOLS_DYNAMIC].count)
            return OL_FAIL(error, OL_ERROR_BAD_DYNAMIC);
    return ok;
}

static bool is_dynamic_table(const ol_object *object, size_t section)
{
    const ol_elf *elf = ol_object_elf(object);
    const GElf_Shdr *header = &elf->sections[section];
    return (ol_elf_holds_relocations(header) || ol_elf_is_signed_relr(elf, header->sh_type)) &&
           header->sh_flags & SHF_ALLOC && object->sections[section].role == OL_SECTION_CONTENT;
}

size_t ol_elf_first_dynamic_table(const ol_object *object)
{
    const ol_elf *elf = ol_object_elf(object);
    for (size_t i = 1; i < elf->section_count; i++)
        if ((elf->sections[i].sh_type == SHT_RELA || elf->sections[i].sh_type == SHT_REL) &&
            is_dynamic_table(object, i))
            return ol_elf_unlisted_dynamic(elf) ? 0 : i;
    return 0;
}

bool ol_elf_dynamic_relocations_after(ol_object *object, size_t skipped, ol_relocations *list,
                                      ol_error *error)
{
    const ol_elf *elf = ol_object_elf(object);
    if (ol_elf_unlisted_dynamic(elf))
        return read_loaded_relocations(object, list, error);
    size_t first = ol_elf_first_dynamic_table(object);
    for (size_t i = 1; i < elf->section_count; i++)
        if (is_dynamic_table(object, i) &&
            !append_checked(object, i, i == first ? skipped : 0, OL_SYMBOLS_DYNAMIC, list, error))
            return false;
    return true;
}

static bool read_dynamic_relocations(ol_object *object, ol_relocations *list, ol_error *error)
{
    return ol_elf_dynamic_relocations_after(object, 0, list, error);
}

bool ol_elf_bound_relocations(ol_object *object, ol_relocations *list, ol_error *error)
{
    const ol_elf *elf = ol_object_elf(object);
    size_t first = ol_elf_first_dynamic_table(object);
    OL_LOCAL ol_elf_dynamic dynamic = {0};
    uint64_t skipped = 0;
    if (first && ol_elf_dynamic_of(elf, &dynamic, &(ol_error){0})) {
        bool has_addends = elf->sections[first].sh_type == SHT_RELA;
        if (elf->sections[first].sh_addr ==
            ol_elf_dynamic_value(&dynamic, has_addends ? DT_RELA : DT_REL))
            skipped = ol_elf_dynamic_value(&dynamic, has_addends ? DT_RELACOUNT : DT_RELCOUNT);
    }
    return ol_elf_dynamic_relocations_after(object, skipped, list, error);
}

bool ol_elf_loader_relocations(ol_object *object, ol_relocations *list, ol_error *error)
{
    const ol_elf *elf = ol_object_elf(object);
    for (size_t i = 0; i < elf->segment_count; i++)
        if (elf->segments[i].p_type == PT_DYNAMIC && elf->segments[i].p_filesz)
            return read_loaded_relocations(object, list, error);
    return read_dynamic_relocations(object, list, error);
}

/* sh_info is the symbol whose name is the signature. */
static bool read_group(ol_object *object, size_t index, ol_groups *groups, ol_error *error)
{
    const ol_elf *elf = ol_object_elf(object);
    ol_elf_group group;
    if (!ol_elf_group_of(elf, index, &group, &(ol_error){0}) || !(group.flags & GRP_COMDAT))
        return true;
    const ol_symbol *signature =
        ol_object_symbol(object, OL_SYMBOLS_STATIC, elf->sections[index].sh_info);
    if (!signature)
        return OL_FAIL(error, OL_ERROR_BAD_SECTION_LINK, index);
    uint32_t *sections = OL_NEW(&object->arena, uint32_t, group.member_count);
    OL_PUSH(groups, (ol_group){signature->name, sections, group.member_count});
    for (size_t i = 0; i < group.member_count; i++)
        if ((sections[i] = ol_elf_group_member(elf, &group, i)) >= object->section_count)
            return OL_FAIL(error, OL_ERROR_BAD_SECTION, index);
    return true;
}

/* Before groups existed, a section's name was its signature. */
static void add_linkonce(ol_object *object, size_t index, ol_groups *groups)
{
    uint32_t *section = OL_NEW(&object->arena, uint32_t, 1);
    *section = (uint32_t)index;
    OL_PUSH(groups, (ol_group){object->sections[index].name, section, 1});
}

static bool read_groups(ol_object *object, ol_groups *groups, ol_error *error)
{
    const ol_elf *elf = ol_object_elf(object);
    bool ok = ol_object_load_symbols(object, OL_SYMBOLS_STATIC, error);
    for (size_t i = 1; ok && i < object->section_count; i++) {
        if (object->sections[i].role == OL_SECTION_GROUP)
            ok = read_group(object, i, groups, error);
        else if (!(elf->sections[i].sh_flags & SHF_GROUP) &&
                 ol_starts_with(object->sections[i].name, ".gnu.linkonce."))
            add_linkonce(object, i, groups);
    }
    return ok;
}

static void release(void *state)
{
    ol_elf_close(&((struct state *)state)->elf);
}

enum sections { AS_STORED, NONE, MADE_FOR_CORE };

static bool open_object(ol_object *object, enum sections sections, ol_error *error)
{
    static const ol_reader reader = {
        .symbols = ol_elf_object_symbols,
        .inflate = inflate_section,
        .relocations = read_relocations,
        .dynamic_relocations = read_dynamic_relocations,
        .groups = read_groups,
    };
    struct state *state = OL_NEW_HOLDER(&object->arena, struct state, release);
    const ol_elf *elf = &state->elf;
    if (!ol_elf_open_file(&state->elf, object->file, error))
        return false;
    bool is_core = sections == MADE_FOR_CORE && elf->header.e_type == ET_CORE;
    if (sections == NONE || is_core)
        ol_elf_drop_sections(&state->elf);
    object->format_state = state;
    object->reader = &reader;
    if (elf->damage.code)
        *error = elf->damage;
    /* A limit on their size often cuts cores short. */
    if (elf->damage.code && !(is_core && elf->damage.code == OL_ERROR_SEGMENT_CUT))
        return false;

    uint16_t type = elf->header.e_type;
    object->header = (ol_header){
        .format = OL_FORMAT_ELF,
        .kind = type == ET_REL    ? OL_OBJECT_RELOCATABLE
                : type == ET_EXEC ? OL_OBJECT_EXECUTABLE
                : type == ET_DYN  ? OL_OBJECT_SHARED
                                  : OL_OBJECT_OTHER,
        .machine = elf->header.e_machine,
        .word_size = elf->word_size,
        .big_endian = elf->big_endian,
        .entry = elf->header.e_entry,
    };
    if (is_core) {
        state->core = OL_NEW(&object->arena, ol_elf_core, 1);
        return ol_elf_read_core(object, state->core, error);
    }
    state->symbol_table = ol_elf_find_section(elf, SHT_SYMTAB);
    return decode_sections(object, state, error);
}

bool ol_elf_open_object(ol_object *object, ol_error *error)
{
    return open_object(object, AS_STORED, error);
}

bool ol_elf_open_object_or_core(ol_object *object, ol_error *error)
{
    return open_object(object, MADE_FOR_CORE, error);
}

ol_object *ol_elf_open_segments(ol_file *file)
{
    ol_object *object = OL_ALLOCATE(ol_object, 1);
    object->file = ol_file_retain(file);
    if (open_object(object, NONE, &(ol_error){0})) {
        object->arch = ol_object_elf(object)->arch;
        return object;
    }
    ol_object_close(object);
    return NULL;
}
