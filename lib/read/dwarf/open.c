/* libdw is given a small ELF file, made in memory, that holds the object's DWARF ready to read.
 * libdwfl would relocate an object too, but it reads neither COFF nor CREL, and elfutils 0.188
 * lacks zstd and the RISC-V types that assemblers now use for DWARF. */
#include "read/dwarf/parts.h"

#include "arch/apply.h"
#include "base/error.h"
#include "read/elf/object.h"

enum { LONGEST_NAME = 24, FIRST_ADDRESS = 0x1000 };

static const struct {
    char name[LONGEST_NAME];
    bool holds_strings;
} parts[] = {
    {".debug_info", false}, {".debug_abbrev", false},      {".debug_line", false},
    {".debug_addr", false}, {".debug_ranges", false},      {".debug_rnglists", false},
    {".debug_str", true},   {".debug_str_offsets", false}, {".debug_line_str", true},
};

enum { NAME_TABLE = 1, FIRST_PART, FRAME_SECTIONS = FIRST_PART + OL_COUNT(parts) };

struct frame {
    Elf64_Ehdr header; /* these two have room for either class */
    Elf64_Shdr sections[FRAME_SECTIONS];
    char names[FRAME_SECTIONS][LONGEST_NAME];
    uint8_t contents[];
};

/* A section of the same name in a group holds a type unit, which has no addresses. */
static size_t find_part(const ol_object *object, const char *name)
{
    const ol_elf *elf = ol_object_elf(object);
    for (size_t i = 1; i < object->section_count; i++) {
        const ol_section *section = &object->sections[i];
        if (section->flags & OL_SECTION_DEBUG && section->flags & OL_SECTION_STORED &&
            ol_same(section->name + (section->name[1] == 'z' ? 2 : 1), name + 1) &&
            !(elf && elf->sections[i].sh_flags & SHF_GROUP))
            return i;
    }
    return 0;
}

bool ol_has_dwarf(const ol_object *object)
{
    return find_part(object, ".debug_info") != 0;
}

const uint64_t *ol_dwarf_addresses(ol_object *object)
{
    uint64_t *addresses = OL_NEW(&object->arena, uint64_t, object->section_count);
    uint64_t next = FIRST_ADDRESS;
    for (size_t i = 1; i < object->section_count; i++) {
        const ol_section *section = &object->sections[i];
        if (object->header.kind != OL_OBJECT_RELOCATABLE) {
            addresses[i] = section->address;
        } else if (section->flags & OL_SECTION_ALLOC) {
            addresses[i] = next;
            next = ol_align_up(next + section->size + 1, 16);
        }
    }
    return addresses;
}

static bool apply(const ol_object *object, const uint64_t *addresses, const ol_reloc_type *type,
                  const ol_relocation *relocation, uint8_t *copy, size_t size)
{
    uint64_t values[OL_LETTER_COUNT] = {0};
    const ol_symbol *symbol = ol_object_symbol(object, OL_SYMBOLS_STATIC, relocation->symbol);
    if (symbol && (symbol->place == OL_SYMBOL_IN_SECTION || symbol->place == OL_SYMBOL_ABSOLUTE)) {
        values[OL_LETTER_SECTION] = addresses[symbol->section];
        values[OL_LETTER_S] = addresses[symbol->section] + symbol->value;
    }
    return ol_apply(type, &object->header, relocation, values, copy, size);
}

static bool relocate(ol_object *object, size_t section, const uint64_t *addresses, uint8_t *copy,
                     size_t size, ol_error *error)
{
    OL_LOCAL ol_relocations list = {0};
    bool ok = ol_object_relocations(object, section, &list, error);
    for (size_t i = 0; ok && i < list.count; i++) {
        const ol_reloc_type *type = ol_applicable_type(object->arch, list.items[i].type);
        /* Where only data has formulas, the other types are for variables in TLS. */
        if (!type && !(object->arch && object->arch->data_types))
            ok = OL_FAIL(error, OL_ERROR_DEBUG_RELOCATION, list.items[i].type,
                         object->header.machine);
        else if (type && !apply(object, addresses, type, &list.items[i], copy, size))
            ok = OL_FAIL(error, OL_ERROR_BAD_RELOCATION, section, i);
    }
    return ok;
}

#define WRITE_HEADERS(bits)                                                                       \
    do {                                                                                          \
        Elf##bits##_Ehdr header = {                                                               \
            .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS##bits, order, EV_CURRENT},   \
            .e_version = EV_CURRENT,                                                              \
            .e_shoff = offsetof(struct frame, sections),                                          \
            .e_shentsize = sizeof(Elf##bits##_Shdr),                                              \
            .e_shnum = FRAME_SECTIONS,                                                            \
            .e_shstrndx = NAME_TABLE,                                                             \
        };                                                                                        \
        Elf##bits##_Shdr sections[FRAME_SECTIONS] = {0};                                          \
        for (uint32_t i = NAME_TABLE; i < FRAME_SECTIONS; i++)                                    \
            sections[i] = (Elf##bits##_Shdr){                                                     \
                .sh_name = i * LONGEST_NAME,                                                      \
                .sh_type = i == NAME_TABLE ? SHT_STRTAB : SHT_PROGBITS,                           \
                .sh_offset = starts[i],                                                           \
                .sh_size = starts[i + 1] - starts[i],                                             \
            };                                                                                    \
        elf##bits##_xlatetof(DATA(&frame->header, ELF_T_EHDR), DATA(&header, ELF_T_EHDR), order); \
        elf##bits##_xlatetof(DATA(&frame->sections, ELF_T_SHDR), DATA(&sections, ELF_T_SHDR),     \
                             order);                                                              \
    } while (0)
#define DATA(item, type)                                 \
    &(Elf_Data)                                          \
    {                                                    \
        item, type, EV_CURRENT, .d_size = sizeof *(item) \
    }

/* libdw takes the byte order of the DWARF, and the size of an indexed address, from the frame.
 * `starts` has the offset of each section, and of the end. */
static Elf *open_frame(const ol_object *object, struct frame *frame, const size_t *starts)
{
    uint8_t order = object->header.big_endian ? ELFDATA2MSB : ELFDATA2LSB;
    for (size_t i = FIRST_PART; i < FRAME_SECTIONS; i++)
        memcpy(frame->names[i], parts[i - FIRST_PART].name, LONGEST_NAME);
    elf_version(EV_CURRENT);
    if (object->header.word_size == sizeof(Elf64_Addr))
        WRITE_HEADERS(64);
    else
        WRITE_HEADERS(32);
    return elf_memory((char *)frame, starts[FRAME_SECTIONS]);
}

bool ol_dwarf_open(ol_dwarf *dwarf, ol_object *object, const uint64_t *addresses, ol_error *error)
{
    *dwarf = (ol_dwarf){0};
    size_t sections[OL_COUNT(parts)];
    ol_bytes contents[OL_COUNT(parts)];
    for (size_t i = 0; i < OL_COUNT(parts); i++) {
        sections[i] = find_part(object, parts[i].name);
        if (!ol_object_contents(object, sections[i], &contents[i], error))
            return false;
        if (parts[i].holds_strings)
            contents[i].size = ol_strings_from(contents[i]).size;
        dwarf->size += contents[i].size;
    }
    struct frame *frame = dwarf->image = ol_allocated(calloc(1, sizeof *frame + dwarf->size));
    size_t starts[FRAME_SECTIONS + 1] = {
        [NAME_TABLE] = offsetof(struct frame, names),
        [FIRST_PART] = offsetof(struct frame, contents),
    };
    for (size_t i = 0; i < OL_COUNT(parts); i++) {
        uint8_t *next = (uint8_t *)frame + starts[FIRST_PART + i];
        starts[FIRST_PART + i + 1] = starts[FIRST_PART + i] + contents[i].size;
        if (contents[i].size)
            memcpy(next, contents[i].data, contents[i].size);
        if (object->header.kind == OL_OBJECT_RELOCATABLE && !parts[i].holds_strings &&
            object->sections[sections[i]].flags & OL_SECTION_RELOCATED &&
            !relocate(object, sections[i], addresses, next, contents[i].size, error))
            return false;
    }
    dwarf->frame = open_frame(object, frame, starts);
    dwarf->handle = dwarf_begin_elf(dwarf->frame, DWARF_C_READ, NULL);
    return dwarf->handle || OL_FAIL(error, OL_ERROR_BAD_DEBUG_INFO);
}

void ol_dwarf_close(ol_dwarf *dwarf)
{
    dwarf_end(dwarf->handle);
    elf_end(dwarf->frame);
    free(dwarf->image);
    *dwarf = (ol_dwarf){0};
}
