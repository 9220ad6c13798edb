/* -p: segments, the dynamic section, versions, and the machine's flags. */
#include "objdump/objdump.h"

#include "objdump/coff/coff.h"
#include "read/elf/members.h"

#include <inttypes.h>

/* Newer than the <elf.h> of some systems. */
enum { RELRSZ = 35, RELR = 36, RELRENT = 37, USED = 0x7ffffffe };

struct name {
    int64_t number;
    const char *name;
};

// clang-format off
#define SEGMENT(name) {PT_##name, #name}
#define TAG(name) {DT_##name, #name}

static const struct name segment_types[] = {
    SEGMENT(NULL), SEGMENT(LOAD), SEGMENT(DYNAMIC), SEGMENT(INTERP), SEGMENT(NOTE), SEGMENT(SHLIB),
    SEGMENT(PHDR), SEGMENT(TLS),
    {PT_GNU_EH_FRAME, "EH_FRAME"}, {PT_GNU_STACK, "STACK"},
    {PT_GNU_RELRO, "RELRO"}, {OL_PT_GNU_SFRAME, "SFRAME"},
    {0},
};

/* Those whose value is a string. */
static const struct name string_tags[] = {
    TAG(NEEDED), TAG(SONAME), TAG(RPATH), TAG(RUNPATH), TAG(CONFIG), TAG(DEPAUDIT), TAG(AUDIT),
    TAG(AUXILIARY), TAG(FILTER),
    {0},
};

static const struct name other_tags[] = {
    TAG(PLTRELSZ), TAG(PLTGOT), TAG(HASH), TAG(STRTAB), TAG(SYMTAB), TAG(RELA), TAG(RELASZ),
    TAG(RELAENT), TAG(STRSZ), TAG(SYMENT), TAG(INIT), TAG(FINI), TAG(SYMBOLIC), TAG(REL),
    TAG(RELSZ), TAG(RELENT), TAG(PLTREL), TAG(DEBUG), TAG(TEXTREL), TAG(JMPREL), TAG(BIND_NOW),
    TAG(INIT_ARRAY), TAG(FINI_ARRAY), TAG(INIT_ARRAYSZ), TAG(FINI_ARRAYSZ), TAG(FLAGS),
    TAG(PREINIT_ARRAY), TAG(PREINIT_ARRAYSZ), TAG(CHECKSUM), TAG(PLTPADSZ), TAG(MOVEENT),
    TAG(MOVESZ), TAG(POSFLAG_1), TAG(SYMINSZ), TAG(SYMINENT), TAG(GNU_HASH), TAG(PLTPAD),
    TAG(MOVETAB), TAG(SYMINFO), TAG(VERSYM), TAG(RELACOUNT), TAG(RELCOUNT), TAG(FLAGS_1),
    TAG(VERDEF), TAG(VERDEFNUM), TAG(VERNEED), TAG(VERNEEDNUM), {RELRSZ, "RELRSZ"}, {RELR, "RELR"},
    {RELRENT, "RELRENT"}, {DT_FEATURE_1, "FEATURE"}, {USED, "USED"},
    {0},
};

static const struct name mips_tags[] = {
#include "common/mips_tags.def"
    {0},
};
// clang-format on

/* NULL where the number has none. */
static const char *find_name(const struct name *names, int64_t number)
{
    while (names->name && names->number != number)
        names++;
    return names->name;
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
    const char *type = find_name(segment_types, segment->p_type);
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
    const char *name = find_name(string_tags, entry->d_tag);
    bool is_string = name;
    if (!name)
        name = find_name(other_tags, entry->d_tag);
    if (!name && dump->object->header.machine == EM_MIPS)
        name = find_name(mips_tags, entry->d_tag);
    if (name)
        out_printf(dump->out, "  %-20s ", name);
    else
        out_printf(dump->out, "  %#-20" PRIx64 " ", (uint64_t)entry->d_tag);
    const char *string = ol_string_at(strings, entry->d_un.d_val);
    if (is_string) {
        print_string(dump->out, string);
    } else {
        out_text(dump->out, "0x");
        print_address(dump, entry->d_un.d_val);
    }
    out_char(dump->out, '\n');
    if (is_string && !string)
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

void show_private_headers(struct dump *dump)
{
    const ol_elf *elf = dump->elf;
    if (dump->coff)
        print_coff_headers(dump);
    if (!elf)
        return;
    if (elf->segment_count)
        out_text(dump->out, "\nProgram Header:\n");
    for (size_t i = 0; i < elf->segment_count; i++)
        print_segment(dump, &elf->segments[i]);
    if (elf->header.e_type != ET_CORE)
        print_dynamic_section(dump);
    print_versions(dump);
    print_machine_flags(dump->out, elf);
}
