/* -h: the file header. */
#include "readelf/machine.h"

static const struct name os_abis[] = {
    {0, "UNIX - System V"},
    {1, "UNIX - HP-UX"},
    {2, "UNIX - NetBSD"},
    {3, "UNIX - GNU"},
    {6, "UNIX - Solaris"},
    {7, "UNIX - AIX"},
    {8, "UNIX - IRIX"},
    {9, "UNIX - FreeBSD"},
    {10, "UNIX - TRU64"},
    {11, "Novell - Modesto"},
    {12, "UNIX - OpenBSD"},
    {13, "VMS - OpenVMS"},
    {14, "HP - Non-Stop Kernel"},
    {15, "AROS"},
    {16, "FenixOS"},
    {17, "Nuxi CloudABI"},
    {18, "Stratus Technologies OpenVOS"},
    {0},
};

static const char *const file_types[] = {
    [ET_NONE] = "NONE (None)",
    [ET_REL] = "REL (Relocatable file)",
    [ET_EXEC] = "EXEC (Executable file)",
    [ET_DYN] = "DYN (Shared object file)",
    [ET_CORE] = "CORE (Core file)",
};

void out_file_type(struct view *view)
{
    unsigned type = view->elf.header.e_type;
    if (type == ET_DYN && ol_elf_dynamic_value(dynamic_of(view), DT_FLAGS_1) & DF_1_PIE)
        out_text(view->out, "DYN (Position-Independent Executable file)");
    else if (type < OL_COUNT(file_types))
        out_text(view->out, file_types[type]);
    else if (type >= ET_LOOS)
        out_printf(view->out, "%s Specific: (%x)", type >= ET_LOPROC ? "Processor" : "OS", type);
    else
        out_printf(view->out, "<unknown>: %x", type);
}

static void label(struct out *out, const char *text)
{
    out_text(out, "\n  ");
    out_padded(out, text, -35);
}

__attribute__((format(printf, 3, 4))) static void row(struct out *out, const char *text,
                                                      const char *format, ...)
{
    label(out, text);
    va_list arguments;
    va_start(arguments, format);
    out_vprintf(out, format, arguments);
    va_end(arguments);
}

static void show_identity(struct view *view)
{
    struct out *out = view->out;
    const uint8_t *identity = view->elf.header.e_ident;
    out_text(out, "ELF Header:\n  Magic:   ");
    out_hex_bytes(out, (ol_bytes){identity, EI_NIDENT}, ' ');
    out_char(out, ' ');
    row(out, "Class:", "ELF%d", 8 * view->elf.word_size);
    row(out, "Data:", "2's complement, %s endian", view->elf.big_endian ? "big" : "little");
    row(out, "Version:", "%d (current)", identity[EI_VERSION]);

    struct word word;
    const char *abi = name_in(os_abis, identity[EI_OSABI]);
    abi = abi ? abi : name_in(view->machine->os_abis, identity[EI_OSABI]);
    row(out, "OS/ABI:", "%s", abi ? abi : format_word(&word, "<unknown: %x>", identity[EI_OSABI]));
    row(out, "ABI Version:", "%d", identity[EI_ABIVERSION]);
}

/* A number too large for the header is in section 0, and is shown in brackets. */
static void show_counts(struct view *view)
{
    struct out *out = view->out;
    const GElf_Ehdr *header = &view->elf.header;
    const GElf_Shdr *first = view->elf.section_count ? view->elf.sections : NULL;
    row(out, "Size of this header:", "%u (bytes)", header->e_ehsize);
    row(out, "Size of program headers:", "%u (bytes)", header->e_phentsize);
    row(out, "Number of program headers:", "%u", header->e_phnum);
    if (first && header->e_phnum == PN_XNUM && first->sh_info)
        out_printf(out, " (%u)", first->sh_info);
    row(out, "Size of section headers:", "%u (bytes)", header->e_shentsize);
    row(out, "Number of section headers:", "%u", header->e_shnum);
    if (first && !header->e_shnum)
        out_printf(out, " (%zu)", view->elf.section_count);
    row(out, "Section header string table index:", "%u", header->e_shstrndx);
    if (first && header->e_shstrndx == SHN_XINDEX)
        out_printf(out, " (%u)", first->sh_link);
    if (first && view->elf.names_section >= view->elf.section_count)
        out_text(out, " <corrupt: out of range>");
    out_char(out, '\n');
}

void show_header(struct view *view)
{
    struct out *out = view->out;
    const GElf_Ehdr *header = &view->elf.header;
    struct word word;
    if (header->e_type == ET_DYN)
        dynamic_of(view); /* so that any message about it comes between lines */
    show_identity(view);
    label(out, "Type:");
    out_file_type(view);
    row(out, "Machine:", "%s", machine_title(header->e_machine, &word));
    row(out, "Version:", "0x%x", header->e_version);
    row(out, "Entry point address:", "0x%jx", (uintmax_t)header->e_entry);
    row(out, "Start of program headers:", "%jd (bytes into file)", (intmax_t)header->e_phoff);
    row(out, "Start of section headers:", "%jd (bytes into file)", (intmax_t)header->e_shoff);
    row(out, "Flags:", "0x%x", header->e_flags);
    out_header_flags(out, header->e_machine, header->e_flags);
    show_counts(view);
}
