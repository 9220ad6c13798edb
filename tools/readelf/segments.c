/* -l: the program headers, and the sections in each segment. */
#include "readelf/machine.h"

#include "read/elf/members.h"

enum { FIRST_MBIND = 0x6474e555, MBIND_COUNT = 4096 };

static const struct name types[] = {
    {PT_NULL, "NULL"},
    {PT_LOAD, "LOAD"},
    {PT_DYNAMIC, "DYNAMIC"},
    {PT_INTERP, "INTERP"},
    {PT_NOTE, "NOTE"},
    {PT_SHLIB, "SHLIB"},
    {PT_PHDR, "PHDR"},
    {PT_TLS, "TLS"},
    {PT_GNU_EH_FRAME, "GNU_EH_FRAME"},
    {PT_GNU_STACK, "GNU_STACK"},
    {PT_GNU_RELRO, "GNU_RELRO"},
    {PT_GNU_PROPERTY, "GNU_PROPERTY"},
    {OL_PT_GNU_SFRAME, "GNU_SFRAME"},
    {0x65a3dbe5, "OPENBSD_MUTABLE"},
    {0x65a3dbe6, "OPENBSD_RANDOMIZE"},
    {0x65a3dbe7, "OPENBSD_WXNEEDED"},
    {0x65a41be6, "OPENBSD_BOOTDATA"},
    {0},
};

static const char *segment_type(const struct view *view, uint32_t type, struct word *word)
{
    uint8_t abi = view->elf.header.e_ident[EI_OSABI];
    const char *name = name_in(types, type);
    if (name || (name = name_in(view->machine->segment_types, type)))
        return name;
    if (type - FIRST_MBIND < MBIND_COUNT && (abi == ELFOSABI_GNU || abi == ELFOSABI_FREEBSD))
        return format_word(word, "GNU_MBIND+%#x", type - FIRST_MBIND);
    if (type >= PT_LOPROC && type <= PT_HIPROC)
        return format_word(word, "LOPROC+%#x", type - PT_LOPROC);
    if (type >= PT_LOOS && type <= PT_HIOS)
        return format_word(word, "LOOS+%#x", type - PT_LOOS);
    return format_word(word, "<unknown>: %x", type);
}

static const struct layout {
    const char *heading;
    int offset_digits, size_digits;
    const char *before_sizes, *before_flags, *before_alignment;
} layouts[] = {
    {"Offset   VirtAddr   PhysAddr   FileSiz MemSiz  Flg Align", 6, 5, " ", " ", " "},
    {"Offset   VirtAddr           PhysAddr           FileSiz  MemSiz   Flg Align", 6, 6, " ", " ",
     " "},
    {"Offset             VirtAddr           PhysAddr\n"
     "                 FileSiz            MemSiz              Flags  Align",
     16, 16, "\n                 ", "  ", "    0x"},
};

static void show_segment(struct view *view, const struct layout *layout, size_t index)
{
    struct out *out = view->out;
    const GElf_Phdr *segment = &view->elf.segments[index];
    int address_digits = 2 * view->elf.word_size;
    struct word word;
    out_printf(out, "  %-14.14s 0x%0*jx 0x%0*jx 0x%0*jx%s0x%0*jx 0x%0*jx%s%c%c%c%s",
               segment_type(view, segment->p_type, &word), layout->offset_digits,
               (uintmax_t)segment->p_offset, address_digits, (uintmax_t)segment->p_vaddr,
               address_digits, (uintmax_t)segment->p_paddr, layout->before_sizes,
               layout->size_digits, (uintmax_t)segment->p_filesz, layout->size_digits,
               (uintmax_t)segment->p_memsz, layout->before_flags,
               segment->p_flags & PF_R ? 'R' : ' ', segment->p_flags & PF_W ? 'W' : ' ',
               segment->p_flags & PF_X ? 'E' : ' ', layout->before_alignment);
    out_printf(out, layout->size_digits == 16 ? "%jx\n" : "%#jx\n", (uintmax_t)segment->p_align);

    const char *interpreter = ol_elf_interpreter(&view->elf, index);
    if (interpreter) {
        out_text(out, "      [Requesting program interpreter: ");
        out_name(out, interpreter);
        out_text(out, "]\n");
    } else if (segment->p_type == PT_INTERP && segment->p_filesz) {
        fault(view, &(ol_error){OL_ERROR_BAD_SEGMENT, {index}});
    }
}

static void show_mapping(struct view *view)
{
    const ol_elf *elf = &view->elf;
    if (ol_extent(0, elf->segment_count, elf->section_count) > OL_LIMIT_MAPPING) {
        fault(view, &(ol_error){OL_ERROR_MAPPING_LIMIT, {OL_LIMIT_MAPPING}});
        return;
    }
    out_text(view->out, "\n Section to Segment mapping:\n  Segment Sections...\n");
    for (size_t i = 0; i < elf->segment_count; i++) {
        out_printf(view->out, "   %02zu     ", i);
        for (size_t section = 1; section < elf->section_count; section++) {
            if (!ol_elf_segment_holds(&elf->segments[i], &elf->sections[section]))
                continue;
            out_section_name(view, section);
            out_char(view->out, ' ');
        }
        out_char(view->out, '\n');
    }
}

void show_segments(struct view *view)
{
    const ol_elf *elf = &view->elf;
    size_t count = elf->segment_count;
    if (!count) {
        say_absent(view, "There are no program headers in this file.");
        return;
    }
    if (!shows(view, SHOW_HEADER)) {
        out_text(view->out, "\nElf file type is ");
        out_file_type(view);
        out_printf(view->out,
                   "\nEntry point 0x%jx\nThere %s %zu program %s, starting at offset %ju\n",
                   (uintmax_t)elf->header.e_entry, plural(count, "is", "are"), count,
                   plural(count, "header", "headers"), (uintmax_t)elf->header.e_phoff);
    }
    const struct layout *layout = &layouts[!is_64_bit(view) ? 0 : view->settings->wide ? 1 : 2];
    out_printf(view->out, "\nProgram Headers:\n  Type           %s\n", layout->heading);
    for (size_t i = 0; i < count; i++)
        show_segment(view, layout, i);
    if (elf->section_names.size)
        show_mapping(view);
}
