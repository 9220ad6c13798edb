/* -r: the relocations. */
#include "readelf/relocation_tables.h"

enum { NAME_WIDTH = 22, NARROW_TYPE_WIDTH = 17, WIDE_TYPE_WIDTH = 22 };

/* By word size and then by -W. */
static const char *const headings[2][2] = {
    {" Offset     Info    Type            Sym.Value  Sym. Name",
     " Offset     Info    Type                Sym. Value  Symbol's Name"},
    {"  Offset          Info           Type           Sym. Value    Sym. Name",
     "    Offset             Info             Type               Symbol's Value  Symbol's Name"},
};

/* Scripts must see what GNU 2.40 prints, which is a number for these. TSV and JSON name them. */
static bool is_newer_than_gnu(uint16_t machine, uint32_t type)
{
    if (machine == EM_X86_64)
        return type >= 43 && type < 250;
    if (machine == EM_AARCH64)
        return (type >= 314 && type < 512) || (type >= 580 && type < 1024) || type > 1032;
    if (machine == EM_ARM)
        return type == 130;
    if (machine == EM_LOONGARCH)
        return type == 13 || type == 14 || type > 100;
    return machine == EM_RISCV && (type == 12 || type == 41 || type >= 59);
}

static const char *gnu_type_name(const ol_arch *arch, uint32_t number)
{
    /* GNU 2.40 has its own names for the kernel's types. */
    static const char *const old_bpf_names[] = {
        [1] = "R_BPF_INSN_64",     [2] = "R_BPF_INSN_32",      [3] = "R_BPF_INSN_16",
        [4] = "R_BPF_INSN_DISP16", [10] = "R_BPF_INSN_DISP32",
    };
    const ol_reloc_type *type = ol_arch_type(arch, number);
    if (!type || is_newer_than_gnu(arch->machine, number))
        return NULL;
    const char *old = arch->machine == EM_BPF ? OL_LOOKUP(old_bpf_names, number) : NULL;
    return old ? old : type->name;
}

static void out_type(struct out *out, const ol_arch *arch, uint32_t number, bool wide)
{
    const char *name = gnu_type_name(arch, number);
    if (!name)
        out_printf(out, "unrecognized: %-7x",
                   arch && arch->elf.type_with_data ? number & 0xff : number);
    else if (wide)
        out_padded(out, name, -WIDE_TYPE_WIDTH);
    else
        out_field(out, name, NARROW_TYPE_WIDTH, NARROW_TYPE_WIDTH);
}

static void out_version(struct out *out, const struct symbol *symbol)
{
    if (!symbol->version)
        return;
    out_text(out, version_mark(symbol));
    out_name(out, symbol->version);
}

/* An indirect function's value is not what gets stored, so a call stands in its place. */
static void out_symbol_value(struct view *view, const struct symbol *symbol)
{
    if (GELF_ST_TYPE(symbol->entry.st_info) != STT_GNU_IFUNC) {
        out_address(view, symbol->entry.st_value);
        out_text(view->out, is_64_bit(view) ? " " : "   ");
        return;
    }
    int width = is_64_bit(view) ? 14 : 8;
    size_t length = out_column(view, symbol->name && *symbol->name ? symbol->name : "??", width);
    out_version(view->out, symbol);
    out_text(view->out, "()");
    out_spaces(view->out, OL_MAX(width + 1 - (ptrdiff_t)length, 1));
}

static void out_symbol_name(struct view *view, const struct symbol *symbol)
{
    struct word word;
    const char *name = or_corrupt(symbol->name);
    if (!symbol->entry.st_name && GELF_ST_TYPE(symbol->entry.st_info) != STT_SECTION)
        name = "<null>";
    else if (!symbol->entry.st_name && !*name && symbol_place(view, symbol, &word))
        name = symbol->section == SHN_ABS ? "ABS"
               : symbol->section == SHN_COMMON
                   ? "COMMON"
                   : format_word(&word, "<section 0x%x>", symbol->section);
    out_column(view, name, NAME_WIDTH);
    out_version(view->out, symbol);
}

static uint64_t magnitude(int64_t number)
{
    return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

/* False for a symbol that is not in its table. */
static bool out_target(struct view *view, const struct relocation_table *table,
                       const ol_relocation *entry)
{
    struct out *out = view->out;
    struct symbol symbol;
    if (entry->symbol) {
        if (!read_symbol(view, table->symbols, entry->symbol, &symbol))
            return false;
        out_char(out, ' ');
        out_symbol_value(view, &symbol);
        out_symbol_name(view, &symbol);
    }
    if (!entry->has_addend)
        return true;
    if (entry->symbol) {
        out_bytes(out, entry->addend < 0 ? " - " : " + ", 3);
    } else {
        out_spaces(out, is_64_bit(view) ? 20 : 12);
        out_repeat(out, '-', entry->addend < 0);
    }
    out_hex(out, magnitude(entry->addend), 0);
    return true;
}

static inline void out_number_column(struct view *view, uint64_t number)
{
    if (is_64_bit(view) && !view->settings->wide)
        out_hex(view->out, number, 12);
    else
        out_address(view, number);
}

static bool show_entry(struct view *view, const struct relocation_table *table,
                       const ol_relocation *entry)
{
    struct out *out = view->out;
    bool wide = view->settings->wide;
    out_number_column(view, entry->offset);
    out_text(out, "  ");
    out_number_column(view, (uint64_t)entry->symbol << (is_64_bit(view) ? 32 : 8) | entry->type);
    out_char(out, ' ');
    out_type(out, table->arch, table->has_three_types ? entry->type & 0xff : entry->type, wide);
    bool valid = out_target(view, table, entry);
    int64_t second_addend;
    if (ol_arch_second_addend(table->arch, entry->type, &second_addend))
        out_printf(out, " + %jx", (uintmax_t)second_addend);
    out_char(out, '\n');
    for (int i = 1; table->has_three_types && i < 3; i++) {
        out_text(out, i == 1 ? "                    Type2: " : "                    Type3: ");
        out_type(out, table->arch, entry->type >> 8 * i & 0xff, false);
        out_char(out, '\n');
    }
    return valid;
}

static void show_title(struct view *view, const struct relocation_table *table)
{
    struct out *out = view->out;
    if (!table->section) {
        out_printf(out, "\n'%s' relocation section at offset 0x%jx contains %ju bytes:\n",
                   table->title, (uintmax_t)table->offset, (uintmax_t)table->size);
        return;
    }
    uint64_t count =
        ol_elf_is_relr(table->encoding) ? table->size / view->elf.word_size : table->entries.count;
    out_text(out, "\nRelocation section '");
    out_section_name(view, table->section);
    out_text(out, "' at offset 0x");
    out_hex(out, table->offset, 0);
    out_text(out, " contains ");
    out_decimal(out, count, 0);
    out_text(out, plural(count, " entry:\n", " entries:\n"));
}

static void show_table(struct view *view, const struct relocation_table *table)
{
    struct out *out = view->out;
    const ol_relocations *entries = &table->entries;
    show_title(view, table);
    if (ol_elf_is_relr(table->encoding)) {
        out_printf(out, "  %zu %s\n", entries->count, plural(entries->count, "offset", "offsets"));
        OL_EACH (entry, entries) {
            out_address(view, entry->offset);
            out_char(out, '\n');
        }
        return;
    }
    out_text(out, headings[is_64_bit(view)][view->settings->wide]);
    out_text(out, entries->count && entries->items[0].has_addend ? " + Addend\n" : "\n");
    size_t invalid = 0;
    for (size_t i = 0; i < entries->count; i++)
        if (!show_entry(view, table, &entries->items[i]) && !invalid++)
            report_bad_relocation(view, table, i);
}

void show_relocations(struct view *view)
{
    if (each_relocation_table(view, show_table))
        return;
    if (view->settings->use_dynamic)
        say_absent(view, "There are no dynamic relocations in this file.");
    else if (has_loaded_relocations(view))
        say_absent(view, "There are no static relocations in this file.\n"
                         "To see the dynamic relocations add --use-dynamic to the command line.");
    else
        say_absent(view, "There are no relocations in this file.");
}
