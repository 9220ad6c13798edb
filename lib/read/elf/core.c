/* Segment 3 becomes "load3", or "load3a" and "load3b" where only its start was dumped. A thread's
 * notes follow the one with its status, and are named after it: ".reg/4201", ".reg2/4201". The
 * first of each kind is listed again without the thread, as ".reg". */
#include "read/elf/core.h"

#include "base/error.h"
#include "base/limits.h"
#include "read/elf/members.h"
#include "read/elf/notes.h"

#include <inttypes.h>

enum { COMMAND_SIZE = 80, NOTE_ALIGNMENT = 4 };

static const struct note_kind {
    const char *owner; /* NULL for any */
    uint32_t type;
    const char *name;
} note_kinds[] = {
    {NULL, NT_PRSTATUS, ".reg"},
    {NULL, NT_FPREGSET, ".reg2"},
    {NULL, NT_FILE, ".note.linuxcore.file"},
    {NULL, NT_SIGINFO, ".note.linuxcore.siginfo"},
    {"GDB", 0x900, ".reg-riscv-csr"},
    {"GDB", 0xff000000, ".gdb-tdesc"},
// clang-format off
#define LINUX(type, name) {"LINUX", type, ".reg-" name}
    LINUX(NT_PRXFPREG, "xfp"), LINUX(0x202, "xstate"),
    LINUX(0x100, "ppc-vmx"), LINUX(0x102, "ppc-vsx"), LINUX(0x103, "ppc-tar"),
    LINUX(0x104, "ppc-ppr"), LINUX(0x105, "ppc-dscr"), LINUX(0x106, "ppc-ebb"),
    LINUX(0x107, "ppc-pmu"), LINUX(0x108, "ppc-tm-cgpr"), LINUX(0x109, "ppc-tm-cfpr"),
    LINUX(0x10a, "ppc-tm-cvmx"), LINUX(0x10b, "ppc-tm-cvsx"), LINUX(0x10c, "ppc-tm-spr"),
    LINUX(0x10d, "ppc-tm-ctar"), LINUX(0x10e, "ppc-tm-cppr"), LINUX(0x10f, "ppc-tm-cdscr"),
    LINUX(0x300, "s390-high-gprs"), LINUX(0x301, "s390-timer"), LINUX(0x302, "s390-todcmp"),
    LINUX(0x303, "s390-todpreg"), LINUX(0x304, "s390-ctrs"), LINUX(0x305, "s390-prefix"),
    LINUX(0x306, "s390-last-break"), LINUX(0x307, "s390-system-call"), LINUX(0x308, "s390-tdb"),
    LINUX(0x309, "s390-vxrs-low"), LINUX(0x30a, "s390-vxrs-high"), LINUX(0x30b, "s390-gs-cb"),
    LINUX(0x30c, "s390-gs-bc"),
    LINUX(0x400, "arm-vfp"), LINUX(0x401, "aarch-tls"), LINUX(0x402, "aarch-hw-break"),
    LINUX(0x403, "aarch-hw-watch"), LINUX(0x405, "aarch-sve"), LINUX(0x406, "aarch-pauth"),
    LINUX(0x409, "aarch-mte"), LINUX(0x600, "arc-v2"),
    LINUX(0xa00, "loongarch-cpucfg"), LINUX(0xa02, "loongarch-lsx"),
    LINUX(0xa03, "loongarch-lasx"), LINUX(0xa04, "loongarch-lbt"),
    // clang-format on
};

static const struct segment_kind {
    uint32_t type;
    const char *name;
} segment_kinds[] = {
    {PT_LOAD, "load"},       {PT_NOTE, "note"},
    {PT_NULL, "null"},       {PT_DYNAMIC, "dynamic"},
    {PT_INTERP, "interp"},   {PT_SHLIB, "shlib"},
    {PT_PHDR, "phdr"},       {PT_GNU_EH_FRAME, "eh_frame_hdr"},
    {PT_GNU_STACK, "stack"}, {OL_PT_GNU_SFRAME, "sframe"},
    {PT_GNU_RELRO, "relro"},
};

struct reading {
    const ol_elf *elf;
    ol_arena *arena;
    ol_elf_core *core;
    ol_section_list *sections;
    uint32_t thread;
    bool seen[OL_COUNT(note_kinds)];
};

static void add_section(struct reading *reading, ol_section section, uint64_t load_address)
{
    section.expanded_size = section.size;
    ol_section_list_add(reading->sections, section);
    OL_PUSH(&reading->core->load_addresses, load_address);
}

static void add_bytes(struct reading *reading, const char *name, ol_bytes bytes, unsigned alignment)
{
    ol_section section = {name, .size = bytes.size,
                          .file_offset = (uint64_t)(bytes.data - reading->elf->image.data),
                          .alignment = alignment, .flags = OL_SECTION_STORED | OL_SECTION_WRITE};
    add_section(reading, section, 0);
}

/* Linux's elf_prstatus has signals, four IDs and four times, then the registers, then an int that
 * is padded to their width. */
static ol_bytes take_registers(struct reading *reading, ol_bytes status)
{
    const ol_elf *elf = reading->elf;
    ol_cursor fields = ol_elf_cursor(elf, status);
    ol_take_bytes(&fields, 16 + 2U * elf->word_size);
    reading->thread = (uint32_t)ol_take(&fields, 4);
    ol_take_bytes(&fields, 12 + 8U * elf->word_size);
    uint16_t machine = elf->header.e_machine;
    bool is_wide = elf->word_size == 8 || machine == EM_X86_64 || machine == EM_S390 ||
                   (machine == EM_MIPS && elf->header.e_flags & EF_MIPS_ABI2);
    fields.rest.size -= OL_MIN(fields.rest.size, is_wide ? 8U : 4U);
    return fields.rest;
}

/* It ends elf_prpsinfo. Linux puts a space after each argument. */
static const char *command_in(ol_arena *arena, ol_bytes process)
{
    const char *text = (const char *)process.data + process.size - COMMAND_SIZE;
    size_t length = strnlen(text, COMMAND_SIZE);
    return ol_arena_copy(arena, text, length - (length && text[length - 1] == ' '));
}

static void add_note(struct reading *reading, const ol_elf_note *note)
{
    bool is_linux = ol_elf_note_is_from(note, "CORE");
    if (note->type == NT_AUXV)
        add_bytes(reading, ".auxv", note->payload, reading->elf->word_size);
    if (note->type == NT_PRPSINFO && is_linux && note->payload.size > COMMAND_SIZE)
        reading->core->command = command_in(reading->arena, note->payload);
    for (size_t i = 0; i < OL_COUNT(note_kinds); i++) {
        const struct note_kind *kind = &note_kinds[i];
        if (kind->type != note->type || (kind->owner && !ol_elf_note_is_from(note, kind->owner)))
            continue;
        ol_bytes bytes =
            note->type == NT_PRSTATUS ? take_registers(reading, note->payload) : note->payload;
        add_bytes(reading,
                  ol_arena_printf(reading->arena, "%s/%" PRIu32, kind->name, reading->thread),
                  bytes, NOTE_ALIGNMENT);
        if (!reading->seen[i])
            add_bytes(reading, kind->name, bytes, NOTE_ALIGNMENT);
        reading->seen[i] = true;
    }
}

static bool add_notes(struct reading *reading, const GElf_Phdr *segment)
{
    ol_bytes bytes;
    /* That the file is cut short is reported anyway. */
    if (!ol_slice(reading->elf->image, segment->p_offset, segment->p_filesz, &bytes))
        return true;
    ol_elf_notes notes = ol_elf_notes_in(reading->elf, bytes, segment->p_align);
    for (ol_elf_note note; ol_elf_take_note(&notes, &note);)
        add_note(reading, &note);
    return !notes.failed;
}

static const char *segment_name(uint32_t type)
{
    for (size_t i = 0; i < OL_COUNT(segment_kinds); i++)
        if (segment_kinds[i].type == type)
            return segment_kinds[i].name;
    return "proc";
}

/* The part of a segment that is in the file, or else the rest. */
static void add_part(struct reading *reading, size_t index, bool is_stored)
{
    const GElf_Phdr *segment = &reading->elf->segments[index];
    bool is_split = segment->p_filesz && segment->p_memsz > segment->p_filesz;
    uint64_t start = is_stored ? 0 : segment->p_filesz;
    ol_section section = {
        .name = ol_arena_printf(reading->arena, "%s%zu%s", segment_name(segment->p_type), index,
                                is_split ? is_stored ? "a" : "b" : ""),
        .address = segment->p_vaddr + start,
        .size = (is_stored ? segment->p_filesz : segment->p_memsz) - start,
        .file_offset = segment->p_offset + start,
        .alignment = segment->p_align,
        .flags =
            (is_stored ? OL_SECTION_STORED : 0) | (segment->p_flags & PF_W ? OL_SECTION_WRITE : 0),
    };
    if (!is_stored && section.address)
        section.alignment = OL_MIN(section.alignment, section.address & -section.address);
    if (segment->p_type == PT_LOAD)
        section.flags |= OL_SECTION_ALLOC | (segment->p_flags & PF_X ? OL_SECTION_CODE : 0);
    add_section(reading, section, segment->p_paddr + start);
}

bool ol_elf_read_core(ol_object *object, ol_elf_core *core, ol_error *error)
{
    const ol_elf *elf = ol_object_elf(object);
    struct reading reading = {elf, &object->arena, core, .sections = ol_section_list_start(object)};
    OL_KEEP(&object->arena, &core->load_addresses);
    OL_PUSH(&core->load_addresses, 0);
    uint64_t stored = 0;
    for (size_t i = 0; i < elf->segment_count; i++) {
        const GElf_Phdr *segment = &elf->segments[i];
        if (segment->p_filesz)
            add_part(&reading, i, true);
        if (segment->p_memsz > segment->p_filesz)
            add_part(&reading, i, false);
        if (segment->p_type == PT_NOTE && !add_notes(&reading, segment))
            return OL_FAIL(error, OL_ERROR_BAD_SEGMENT, i);
        if (ol_fits(elf->image, segment->p_offset, segment->p_filesz))
            stored += segment->p_filesz;
        if (stored / OL_LIMIT_OVERLAP > elf->image.size)
            return OL_FAIL(error, OL_ERROR_OVERLAP_LIMIT, OL_LIMIT_OVERLAP);
    }
    return true;
}
