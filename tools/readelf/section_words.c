#include "readelf/section_words.h"

#include "readelf/machine.h"

enum { MBIND_FLAG = 0x1000000 };

static const struct name types[] = {
    {SHT_NULL, "NULL"},
    {SHT_PROGBITS, "PROGBITS"},
    {SHT_SYMTAB, "SYMTAB"},
    {SHT_STRTAB, "STRTAB"},
    {SHT_RELA, "RELA"},
    {SHT_GROUP, "GROUP"},
    {SHT_HASH, "HASH"},
    {SHT_DYNAMIC, "DYNAMIC"},
    {SHT_NOTE, "NOTE"},
    {SHT_NOBITS, "NOBITS"},
    {SHT_REL, "REL"},
    {SHT_SHLIB, "SHLIB"},
    {SHT_DYNSYM, "DYNSYM"},
    {SHT_INIT_ARRAY, "INIT_ARRAY"},
    {SHT_FINI_ARRAY, "FINI_ARRAY"},
    {SHT_PREINIT_ARRAY, "PREINIT_ARRAY"},
    {SHT_SYMTAB_SHNDX, "SYMTAB SECTION INDICES"},
    {OL_SHT_RELR, "RELR"},
    {OL_SHT_CREL, "CREL"},
    {0x6fff4700, "GNU_INCREMENTAL_INPUTS"},
    {0x6ffffff0, "VERSYM"},
    {SHT_GNU_ATTRIBUTES, "GNU_ATTRIBUTES"},
    {SHT_GNU_HASH, "GNU_HASH"},
    {SHT_GNU_LIBLIST, "GNU_LIBLIST"},
    {0x6ffffffc, "VERDEF"},
    {SHT_GNU_verdef, "VERDEF"},
    {SHT_GNU_verneed, "VERNEED"},
    {SHT_GNU_versym, "VERSYM"},
    {0x7ffffffd, "AUXILIARY"},
    {0x7fffffff, "FILTER"},
    {0},
};

struct flag {
    uint64_t bit;
    char letter;
    const char *name;
};

static const struct flag flags_of_all[] = {
    {SHF_WRITE, 'W', "WRITE"},           {SHF_ALLOC, 'A', "ALLOC"},
    {SHF_EXECINSTR, 'X', "EXEC"},        {SHF_MERGE, 'M', "MERGE"},
    {SHF_STRINGS, 'S', "STRINGS"},       {SHF_INFO_LINK, 'I', "INFO LINK"},
    {SHF_LINK_ORDER, 'L', "LINK ORDER"}, {SHF_OS_NONCONFORMING, 'O', "OS NONCONF"},
    {SHF_GROUP, 'G', "GROUP"},           {SHF_TLS, 'T', "TLS"},
    {SHF_COMPRESSED, 'C', "COMPRESSED"}, {SHF_GNU_RETAIN, 'R', "GNU_RETAIN"},
    {MBIND_FLAG, 'D', "GNU_MBIND"},      {SHF_ORDERED, 0, "ORDERED"},
    {SHF_EXCLUDE, 'E', "EXCLUDE"},
};

const char *section_type(const struct view *view, uint32_t type, struct word *word)
{
    const char *name = name_in(types, type);
    if (name || (name = name_in(view->machine->section_types, type)))
        return name;
    if (type >= SHT_LOUSER)
        return format_word(word, "LOUSER+%#x", type - SHT_LOUSER);
    if (type >= SHT_LOPROC)
        return format_word(word, "LOPROC+%#x", type - SHT_LOPROC);
    if (type >= SHT_LOOS)
        return format_word(word, "LOOS+%#x", type - SHT_LOOS);
    return format_word(word, "%08x: <unknown>", type);
}

static bool os_has_flag(const struct view *view, uint64_t bit)
{
    uint8_t abi = view->elf.header.e_ident[EI_OSABI];
    return !(bit & SHF_MASKOS) || abi == ELFOSABI_GNU || abi == ELFOSABI_FREEBSD ||
           (bit == MBIND_FLAG && abi == ELFOSABI_NONE);
}

/* Empty for a bit that means nothing in this file. */
static struct flag flag_for(const struct view *view, uint64_t bit)
{
    const struct machine *machine = view->machine;
    for (size_t i = 0; i < OL_COUNT(flags_of_all); i++)
        if (flags_of_all[i].bit == bit && os_has_flag(view, bit))
            return flags_of_all[i];
    if (bit == machine->section_flag.bit)
        return (struct flag){bit, machine->section_flag.letter, machine->section_flag.name};
    return (struct flag){0};
}

/* One `o` or `p` stands for all the later bits of its range, even those that have a letter. */
const char *section_letters(const struct view *view, uint64_t flags, struct word *word)
{
    char *at = word->text;
    while (flags) {
        uint64_t bit = flags & -flags;
        char letter = flag_for(view, bit).letter;
        flags ^= bit;
        if (letter) {
            *at++ = letter;
        } else if (bit & SHF_MASKOS) {
            *at++ = 'o';
            flags &= ~(uint64_t)SHF_MASKOS;
        } else if (bit & SHF_MASKPROC) {
            *at++ = 'p';
            flags = 0;
        } else {
            *at++ = 'x';
        }
    }
    *at = '\0';
    return word->text;
}

void out_section_flags(struct view *view, uint64_t flags)
{
    static const struct {
        uint64_t mask;
        const char *name;
    } ranges[] = {{SHF_MASKOS, "OS"}, {SHF_MASKPROC, "PROC"}, {UINT64_MAX, "UNKNOWN"}};
    const char *separator = "";
    for (uint64_t bit = 1; bit && bit <= flags; bit <<= 1) {
        const char *name = flags & bit ? flag_for(view, bit).name : NULL;
        if (!name)
            continue;
        out_printf(view->out, "%s%s", separator, name);
        separator = ", ";
        flags ^= bit;
    }
    for (size_t i = 0; i < OL_COUNT(ranges); i++) {
        if (!(flags & ranges[i].mask))
            continue;
        out_printf(view->out, "%s%s (%0*jx)", separator, ranges[i].name, 2 * view->elf.word_size,
                   (uintmax_t)(flags & ranges[i].mask));
        separator = ", ";
        flags &= ~ranges[i].mask;
    }
}

void out_key_to_letters(struct view *view)
{
    const struct machine *machine = view->machine;
    out_text(view->out, "Key to Flags:\n"
                        "  W (write), A (alloc), X (execute), M (merge), S (strings), I (info),\n"
                        "  L (link order), O (extra OS processing required), G (group), T (TLS),\n"
                        "  C (compressed), x (unknown), o (OS specific), E (exclude),\n  ");
    if (os_has_flag(view, SHF_GNU_RETAIN))
        out_text(view->out, "R (retain), ");
    if (os_has_flag(view, MBIND_FLAG))
        out_text(view->out, "D (mbind), ");
    if (machine->section_flag.bit)
        out_printf(view->out, "%c (%s), ", machine->section_flag.letter,
                   machine->section_flag.meaning);
    out_text(view->out, "p (processor specific)\n");
}
