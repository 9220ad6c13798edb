/* -r and -R, and relocations for the disassembly. */
#include "objdump/source.h"

#include "read/archive/archive.h"

enum { TYPE_WIDTH = 16 };

/* Where GNU objdump keeps an older name than GNU readelf. */
static const char *const old_arm_names[] = {
    [14] = "R_ARM_SWI8",          [25] = "R_ARM_GOTPC",          [26] = "R_ARM_GOT32",
    [32] = "R_ARM_ALU_PCREL_7_0", [33] = "R_ARM_ALU_PCREL_15_8", [34] = "R_ARM_ALU_PCREL_23_15",
    [39] = "R_ARM_ROSEGREL32",
};

static const char *const coff_i386_names[] = {
    [0x1] = "16",     [0x2] = "DISP16",   [0x6] = "dir32",   [0x7] = "rva32",
    [0xa] = "secidx", [0xb] = "secrel32", [0xf] = "8",       [0x10] = "16",
    [0x12] = "DISP8", [0x13] = "DISP16",  [0x14] = "DISP32",
};

static bool is_elf_for(const struct dump *dump, uint16_t machine)
{
    return dump->elf && dump->object->header.machine == machine;
}

/* A MIPS64 record holds three types, each applied to the result of the one before. */
static void unpack_mips64(const struct dump *dump, ol_relocations *list)
{
    if (!is_elf_for(dump, EM_MIPS) || dump->object->header.word_size != 8 || !list->count)
        return;
    OL_RESERVE(list, 2 * list->count);
    for (size_t i = list->count; i-- > 0;) {
        ol_relocation packed = list->items[i];
        for (size_t step = 0; step < 3; step++) {
            ol_relocation *item = &list->items[3 * i + step];
            *item = packed;
            item->type = packed.type >> 8 * step & 0xff;
            item->symbol = step || item->type == R_MIPS_NONE ? 0 : packed.symbol;
        }
    }
    list->count *= 3;
}

bool read_relocations(const struct dump *dump, size_t section, ol_relocations *list)
{
    ol_error error;
    if (!ol_object_relocations(dump->object, section, list, &error))
        return dump_failed(dump, &error);
    if (dump->elf && dump->object->header.kind != OL_OBJECT_RELOCATABLE)
        OL_EACH (relocation, list)
            relocation->offset -= dump->object->sections[section].address;
    unpack_mips64(dump, list);
    return true;
}

bool read_dynamic_relocations(const struct dump *dump, ol_relocations *list)
{
    ol_error error;
    bool all = !dump->elf || dump->settings->views & SHOW_DYNAMIC_RELOCATIONS;
    if (!(all ? ol_object_dynamic_relocations : ol_elf_bound_relocations)(dump->object, list,
                                                                          &error))
        return dump_failed(dump, &error);
    unpack_mips64(dump, list);
    return true;
}

size_t print_relocation_type(const struct dump *dump, uint32_t type)
{
    const char *name = is_elf_for(dump, EM_ARM) ? OL_LOOKUP(old_arm_names, type) : NULL;
    if (dump->coff && dump->object->header.machine == OL_COFF_I386)
        name = OL_LOOKUP(coff_i386_names, type);
    if (!name)
        name = ol_relocation_name(dump->object, type);
    if (!name)
        return (size_t)out_number(dump->out, type, 10, 0, ' ');
    size_t length = strlen(name);
    out_bytes(dump->out, name, length);
    return length;
}

const ol_symbol *relocation_symbol(const struct dump *dump, enum ol_symbol_table table,
                                   const ol_relocation *relocation)
{
    const ol_symbol *symbol = ol_object_symbol(dump->object, table, relocation->symbol);
    return symbol && symbol->kind != OL_KIND_PADDING ? symbol : NULL;
}

/* For x86 COFF, GNU takes the field to hold the symbol's own value, and subtracts that. */
static uint64_t value_in_field(const struct dump *dump, const ol_symbol *symbol)
{
    uint16_t machine = dump->object->header.machine;
    if (!dump->coff || (machine != OL_COFF_AMD64 && machine != OL_COFF_I386) ||
        symbol->place == OL_SYMBOL_UNDEFINED)
        return 0;
    return symbol->place == OL_SYMBOL_COMMON ? symbol->size
                                             : ol_symbol_address(dump->object, symbol);
}

void print_relocation_value(struct dump *dump, enum ol_symbol_table table,
                            const ol_relocation *relocation, bool in_line)
{
    const ol_symbol *symbol = relocation_symbol(dump, table, relocation);
    if (!symbol)
        out_text(dump->out, "*ABS*");
    else if (in_line && !*symbol->name)
        out_name(dump->out, gnu_section_name(dump->object, symbol));
    else
        print_symbol_name(dump, symbol);
    uint64_t value = symbol ? value_in_field(dump, symbol) : 0;
    print_addend(dump, (int64_t)((uint64_t)relocation->addend - value), in_line ? 0 : dump->digits);
    int64_t second;
    if (ol_arch_second_addend(dump->object->arch, relocation->type, &second) && second)
        out_printf(dump->out, "+0x%016jx", (uintmax_t)second);
}

/* GNU spaces the heading once, so in an archive of mixed classes it suits the first member. */
static int heading_digits(const struct dump *dump)
{
    const ol_archive *archive = dump->input->archive;
    ol_bytes first = archive ? archive->members.items[0].bytes : (ol_bytes){0};
    return ol_bytes_start_with(first, ELFMAG "\1")   ? 8
           : ol_bytes_start_with(first, ELFMAG "\2") ? 16
                                                     : dump->digits;
}

/* `source` is NULL without -l. */
static void print_records(struct dump *dump, enum ol_symbol_table table, const ol_relocations *list,
                          struct source *source, size_t section)
{
    struct out *out = dump->out;
    if (!list->count) {
        out_text(out, " (none)\n\n");
        return;
    }
    out_text(out, "\nOFFSET");
    out_spaces(out, heading_digits(dump) - 5);
    out_text(out, "TYPE              VALUE\n");
    OL_EACH (relocation, list) {
        if (relocation->offset < dump->settings->start || relocation->offset > dump->settings->stop)
            continue;
        if (source)
            print_source(source, dump, section, relocation->offset);
        print_address(dump, relocation->offset);
        out_char(out, ' ');
        out_spaces(out, TYPE_WIDTH - (ptrdiff_t)print_relocation_type(dump, relocation->type));
        out_spaces(out, 2);
        print_relocation_value(dump, table, relocation, false);
        out_char(out, '\n');
    }
    out_text(out, "\n\n");
}

void show_relocations(struct dump *dump)
{
    OL_LOCAL ol_relocations list = {0};
    struct source *source = source_open(dump);
    OL_EACH (index, &dump->order) {
        const ol_section *section = &dump->object->sections[*index];
        if (!section_is_chosen(dump, section->name) || !(section->flags & OL_SECTION_RELOCATED) ||
            !read_relocations(dump, *index, &list))
            continue;
        out_text(dump->out, "RELOCATION RECORDS FOR [");
        out_name(dump->out, section->name);
        out_text(dump->out, "]:");
        source_start_over(source);
        print_records(dump, OL_SYMBOLS_STATIC, &list, source, *index);
    }
    source_close(source, dump);
}

void show_dynamic_relocations(struct dump *dump)
{
    OL_LOCAL ol_relocations list = {0};
    if (dump->object->symbols[OL_SYMBOLS_DYNAMIC].count && read_dynamic_relocations(dump, &list)) {
        out_text(dump->out, "DYNAMIC RELOCATION RECORDS");
        print_records(dump, OL_SYMBOLS_DYNAMIC, &list, NULL, 0);
    }
}
