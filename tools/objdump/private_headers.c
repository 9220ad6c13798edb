/* -p: segments, the dynamic section, versions, and the machine's flags. */
#include "objdump/objdump.h"

#include "read/elf/members.h"

#include <inttypes.h>

/* Newer than the <elf.h> of some systems. */
enum { RELRSZ = 35, RELR = 36, RELRENT = 37, USED = 0x7ffffffe };

struct name {
    int64_t number;
    const char *name;
    bool is_string; /* a dynamic entry whose value is one */
};

// clang-format off
#define SEGMENT(name) {PT_##name, #name, false}
#define NUMBER(name) {DT_##name, #name, false}
#define STRING(name) {DT_##name, #name, true}

static const struct name segment_types[] = {
    SEGMENT(NULL), SEGMENT(LOAD), SEGMENT(DYNAMIC), SEGMENT(INTERP), SEGMENT(NOTE), SEGMENT(SHLIB),
    SEGMENT(PHDR), SEGMENT(TLS),
    {PT_GNU_EH_FRAME, "EH_FRAME", false}, {PT_GNU_STACK, "STACK", false},
    {PT_GNU_RELRO, "RELRO", false}, {OL_PT_GNU_SFRAME, "SFRAME", false},
    {0},
};

static const struct name dynamic_tags[] = {
    STRING(NEEDED), STRING(SONAME), STRING(RPATH), STRING(RUNPATH), STRING(CONFIG),
    STRING(DEPAUDIT), STRING(AUDIT), STRING(AUXILIARY), STRING(FILTER),
    NUMBER(PLTRELSZ), NUMBER(PLTGOT), NUMBER(HASH), NUMBER(STRTAB), NUMBER(SYMTAB), NUMBER(RELA),
    NUMBER(RELASZ), NUMBER(RELAENT), NUMBER(STRSZ), NUMBER(SYMENT), NUMBER(INIT), NUMBER(FINI),
    NUMBER(SYMBOLIC), NUMBER(REL), NUMBER(RELSZ), NUMBER(RELENT), NUMBER(PLTREL), NUMBER(DEBUG),
    NUMBER(TEXTREL), NUMBER(JMPREL), NUMBER(BIND_NOW), NUMBER(INIT_ARRAY), NUMBER(FINI_ARRAY),
    NUMBER(INIT_ARRAYSZ), NUMBER(FINI_ARRAYSZ), NUMBER(FLAGS), NUMBER(PREINIT_ARRAY),
    NUMBER(PREINIT_ARRAYSZ), NUMBER(CHECKSUM), NUMBER(PLTPADSZ), NUMBER(MOVEENT), NUMBER(MOVESZ),
    NUMBER(POSFLAG_1), NUMBER(SYMINSZ), NUMBER(SYMINENT), NUMBER(GNU_HASH), NUMBER(PLTPAD),
    NUMBER(MOVETAB), NUMBER(SYMINFO), NUMBER(VERSYM), NUMBER(RELACOUNT), NUMBER(RELCOUNT),
    NUMBER(FLAGS_1), NUMBER(VERDEF), NUMBER(VERDEFNUM), NUMBER(VERNEED), NUMBER(VERNEEDNUM),
    {RELRSZ, "RELRSZ", false}, {RELR, "RELR", false}, {RELRENT, "RELRENT", false},
    {DT_FEATURE_1, "FEATURE", false}, {USED, "USED", false},
    {0},
};
// clang-format on

/* The table's last row where the number has no name. */
static const struct name *find_name(const struct name *names, int64_t number)
{
    while (names->name && names->number != number)
        names++;
    return names;
}

static void print_field(const struct dump *dump, const char *title, uint64_t value)
{
    out_text(dump->out, title);
    out_text(dump->out, " 0x");
    print_address(dump, value);
}

static void print_segment(const struct dump *dump, const GElf_Phdr *segment)
{
    struct out *out = dump->out;
    const char *type = find_name(segment_types, segment->p_type)->name;
    if (type) {
        out_padded(out, type, 8);
    } else {
        out_spaces(out, 6 - digit_count(segment->p_type, 16));
        out_printf(out, "0x%" PRIx32, segment->p_type);
    }
    print_field(dump, " off   ", segment->p_offset);
    print_field(dump, " vaddr", segment->p_vaddr);
    print_field(dump, " paddr", segment->p_paddr);
    out_printf(out, " align 2**%d\n",
               segment->p_align > 1 ? 64 - __builtin_clzll(segment->p_align - 1) : 0);
    print_field(dump, "         filesz", segment->p_filesz);
    print_field(dump, " memsz", segment->p_memsz);
    uint32_t flags = segment->p_flags;
    out_printf(out, " flags %c%c%c", flags & PF_R ? 'r' : '-', flags & PF_W ? 'w' : '-',
               flags & PF_X ? 'x' : '-');
    flags &= ~(uint32_t)(PF_R | PF_W | PF_X);
    if (flags)
        out_printf(out, " %" PRIx32, flags);
    out_char(out, '\n');
}

static void print_string(struct out *out, const char *string)
{
    out_name(out, string ? string : "<corrupt>");
}

static void print_dynamic_entry(const struct dump *dump, const GElf_Dyn *entry, ol_strings strings)
{
    const struct name *tag = find_name(dynamic_tags, entry->d_tag);
    if (tag->name)
        out_printf(dump->out, "  %-20s ", tag->name);
    else
        out_printf(dump->out, "  %#-20" PRIx64 " ", (uint64_t)entry->d_tag);
    const char *string = ol_string_at(strings, entry->d_un.d_val);
    if (tag->is_string) {
        print_string(dump->out, string);
    } else {
        out_text(dump->out, "0x");
        print_address(dump, entry->d_un.d_val);
    }
    out_char(dump->out, '\n');
    if (tag->is_string && !string)
        dump_failed(dump, &(ol_error){.code = OL_ERROR_BAD_DYNAMIC});
}

/* A debug file keeps the section's header and nothing else. */
static bool has_emptied_dynamic_section(const struct dump *dump)
{
    OL_EACH (index, &dump->order)
        if (ol_same(dump->object->sections[*index].name, ".dynamic"))
            return true;
    return false;
}

static void print_dynamic_section(const struct dump *dump)
{
    OL_LOCAL ol_elf_dynamic dynamic = {0};
    ol_error error;
    bool whole = ol_elf_dynamic_of(dump->elf, &dynamic, &error);
    if (whole && (dynamic.entries.count || has_emptied_dynamic_section(dump))) {
        out_text(dump->out, "\nDynamic Section:\n");
        OL_EACH (entry, &dynamic.entries)
            if (entry->d_tag != DT_NULL)
                print_dynamic_entry(dump, entry, dynamic.strings);
    }
    if (!whole)
        dump_failed(dump, &error);
}

static void print_definition(struct out *out, const ol_elf_versions *versions,
                             const ol_elf_version_record *record)
{
    const GElf_Verdef *definition = &record->definition;
    out_printf(out, "%u 0x%02x 0x%08" PRIx32 " ", definition->vd_ndx, definition->vd_flags,
               definition->vd_hash);
    for (size_t i = 0; i < record->name_count; i++) {
        if (i == 1)
            out_text(out, "\n\t");
        print_string(out, versions->names.items[record->first_name + i].name);
        if (i)
            out_char(out, ' ');
    }
    out_char(out, '\n');
}

static void print_need(struct out *out, const ol_elf_versions *versions,
                       const ol_elf_version_record *record)
{
    out_text(out, "  required from ");
    print_string(out, record->file);
    out_text(out, ":\n");
    for (size_t i = 0; i < record->name_count; i++) {
        const ol_elf_version_name *name = &versions->names.items[record->first_name + i];
        out_printf(out, "    0x%08" PRIx32 " 0x%02x %02u ", name->need.vna_hash,
                   name->need.vna_flags, name->need.vna_other);
        print_string(out, name->name);
        out_char(out, '\n');
    }
}

static void print_versions(const struct dump *dump)
{
    ol_elf_versions versions;
    ol_error error;
    bool whole = ol_elf_versions_of(dump->elf, &versions, &error);
    if (versions.definitions.count)
        out_text(dump->out, "\nVersion definitions:\n");
    OL_EACH (record, &versions.definitions)
        print_definition(dump->out, &versions, record);
    if (versions.needs.count)
        out_text(dump->out, "\nVersion References:\n");
    OL_EACH (record, &versions.needs)
        print_need(dump->out, &versions, record);
    if (!whole)
        dump_failed(dump, &error);
    ol_elf_versions_free(&versions);
}

static void print_arm_flags(struct out *out, uint32_t flags)
{
    static const struct {
        uint32_t bit, since_version;
        const char *text;
    } bits[] = {
        {EF_ARM_ABI_FLOAT_SOFT, 5, " [soft-float ABI]"},
        {EF_ARM_ABI_FLOAT_HARD, 5, " [hard-float ABI]"},
        {EF_ARM_BE8, 4, " [BE8]"},
        {EF_ARM_LE8, 4, " [LE8]"},
        {EF_ARM_RELEXEC, 0, " [relocatable executable]"},
        {EF_ARM_PIC, 0, " [position independent]"},
    };
    uint32_t version = flags >> 24;
    if (version > 5)
        out_text(out, " <EABI version unrecognised>");
    else if (version)
        out_printf(out, " [Version%" PRIu32 " EABI]", version);
    flags &= ~(uint32_t)EF_ARM_EABIMASK;
    for (size_t i = 0; i < OL_COUNT(bits); i++) {
        if (flags & bits[i].bit && version >= bits[i].since_version) {
            out_text(out, bits[i].text);
            flags ^= bits[i].bit;
        }
    }
    if (flags)
        out_text(out, " <Unrecognised flag bits set>");
}

static void print_machine_flags(struct out *out, const GElf_Ehdr *header)
{
    uint32_t flags = header->e_flags;
    if (header->e_machine == EM_ARM || header->e_machine == EM_AARCH64) {
        out_printf(out, "private flags = 0x%" PRIx32 ":", flags);
        if (header->e_machine == EM_ARM)
            print_arm_flags(out, flags);
        else if (flags)
            out_text(out, " <Unrecognised flag bits set>");
        out_char(out, '\n');
    } else if (header->e_machine == EM_PPC64 && flags) {
        out_printf(out, "private flags = 0x%" PRIx32 ": [abiv%" PRIu32 "]\n", flags,
                   flags & EF_PPC64_ABI);
    } else if (header->e_machine == EM_MIPS) {
        out_printf(out, "private flags = %" PRIx32 ":\n", flags);
    }
}

void show_private_headers(struct dump *dump)
{
    const ol_elf *elf = dump->elf;
    if (dump->coff) {
        out_printf(dump->out, "\nCharacteristics 0x%x\n", dump->coff->characteristics);
        /* A script that looks for its imports here must not conclude that there are none. */
        if (dump->coff->variant == OL_COFF_IMAGE)
            report_failure(dump->out, dump->input->file->name,
                           _("-p is not supported for the headers and tables of a PE image"));
        return;
    }
    if (elf->segment_count)
        out_text(dump->out, "\nProgram Header:\n");
    for (size_t i = 0; i < elf->segment_count; i++)
        print_segment(dump, &elf->segments[i]);
    print_dynamic_section(dump);
    print_versions(dump);
    print_machine_flags(dump->out, &elf->header);
}
