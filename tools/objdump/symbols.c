/* -t and -T, and symbols' names for the other views. */
#include "objdump/coff/coff.h"

#include "object/special.h"

enum { VERSION_WIDTH = 11 };

struct version {
    const char *name; /* empty for none */
    bool hidden;      /* new links do not bind to it */
};

static struct version version_of(const struct dump *dump, const ol_symbol *symbol)
{
    if (symbol->version)
        return (struct version){symbol->version, !(symbol->flags & OL_SYMBOL_DEFAULT_VERSION)};
    const ol_symbols *dynamic = &dump->object->symbols[OL_SYMBOLS_DYNAMIC];
    size_t index = ((uintptr_t)symbol - (uintptr_t)dynamic->items) / sizeof *symbol;
    uint16_t entry = index < dynamic->count ? ol_elf_symbol_version(&dump->versioned, index) : 0;
    return (struct version){entry & OL_VERSION_INDEX ? "Base" : "", entry & OL_VERSION_HIDDEN};
}

void print_symbol_name(struct dump *dump, const ol_symbol *symbol)
{
    out_name(dump->out, demangled(dump, symbol->name));
    if (!dump->versioned.version_count || symbol->kind == OL_KIND_SECTION)
        return;
    struct version version = version_of(dump, symbol);
    if (*version.name) {
        paint(dump->painter, dump->out, SYNTAX_SYMBOL);
        out_text(dump->out, version.hidden || symbol->place == OL_SYMBOL_UNDEFINED ? "@" : "@@");
        out_name(dump->out, version.name);
    }
}

/* Seven columns, which dpkg reads by position. */
static void print_letters(struct out *out, const ol_symbol *symbol, enum ol_symbol_table table)
{
    static const char scopes[] = {
        [OL_BIND_LOCAL] = 'l',  [OL_BIND_GLOBAL] = 'g', [OL_BIND_WEAK] = ' ',
        [OL_BIND_UNIQUE] = 'u', [OL_BIND_OTHER] = ' ',
    };
    static const char *const kinds[] = {
        [OL_KIND_NONE] = "   ",    [OL_KIND_DATA] = "  O", [OL_KIND_FUNCTION] = "  F",
        [OL_KIND_SECTION] = " d ", [OL_KIND_FILE] = " df", [OL_KIND_TLS] = "   ",
        [OL_KIND_IFUNC] = "i  ",
    };
    char letters[] = "         ";
    bool unplaced = symbol->place == OL_SYMBOL_UNDEFINED || symbol->place == OL_SYMBOL_COMMON;
    if (symbol->binding != OL_BIND_GLOBAL || !unplaced)
        letters[1] = scopes[symbol->binding];
    if (symbol->binding == OL_BIND_WEAK)
        letters[2] = 'w';
    memcpy(letters + 5, kinds[symbol->kind], 3);
    if (table == OL_SYMBOLS_DYNAMIC && letters[6] == ' ')
        letters[6] = 'D';
    out_bytes(out, letters, sizeof letters - 1);
}

static void print_version_column(struct out *out, struct version version)
{
    out_text(out, version.hidden ? " (" : "  ");
    size_t length = out_name(out, version.name);
    if (version.hidden) {
        out_char(out, ')');
        length++;
    }
    out_spaces(out, VERSION_WIDTH - (ptrdiff_t)length);
}

static void print_other(struct out *out, uint8_t other)
{
    static const char *const visibilities[] = {"", " .internal", " .hidden", " .protected"};
    if (other < OL_COUNT(visibilities)) {
        out_text(out, visibilities[other]);
    } else {
        out_text(out, " 0x");
        out_hex(out, other, 2);
    }
}

static void print_register(struct out *out, const GElf_Sym *stored)
{
    unsigned number = (unsigned)stored->st_value, binding = GELF_ST_BIND(stored->st_info);
    const char *scope = binding == STB_LOCAL ? "l " : binding == STB_WEAK ? " w" : "g ";
    out_printf(out, "REG_%c%-12u%s    R ", "GOLI"[number / 8], number % 8, scope);
}

static void print_symbol(struct dump *dump, enum ol_symbol_table table, const ol_symbol *symbol,
                         const GElf_Sym *stored)
{
    struct out *out = dump->out;
    const char *section = gnu_section_name(dump->object, symbol);
    if (!section_is_chosen(dump, section) ||
        (!dump->settings->special_symbols && ol_symbol_is_special(dump->object, symbol)))
        return;
    /* SPARC V9 declares its use of a register by a symbol, whose value is the register's number. */
    bool is_register = dump->object->header.machine == EM_SPARCV9 && stored->st_value < 32 &&
                       GELF_ST_TYPE(stored->st_info) == STT_SPARC_REGISTER;
    if (is_register) {
        print_register(out, stored);
    } else {
        print_address(dump, symbol_address(dump, symbol));
        print_letters(out, symbol, table);
    }
    out_name(out, section);
    out_char(out, '\t');
    print_address(dump, symbol->place == OL_SYMBOL_COMMON ? symbol->value : symbol->size);
    if (dump->versioned.version_count)
        print_version_column(out, version_of(dump, symbol));
    print_other(out, stored->st_other);
    out_char(out, ' ');
    out_name(out, is_register && !*symbol->name ? "#scratch" : demangled(dump, symbol->name));
    out_char(out, '\n');
}

static void print_elf_table(struct dump *dump, enum ol_symbol_table table)
{
    const ol_symbols *symbols = &dump->object->symbols[table];
    size_t section =
        ol_elf_find_section(dump->elf, table == OL_SYMBOLS_DYNAMIC ? SHT_DYNSYM : SHT_SYMTAB);
    ol_elf_symbols stored = {0};
    ol_error error;
    if (section && !ol_elf_symbols_of(dump->elf, section, &stored, &error))
        dump_failed(dump, &error);
    for (size_t i = 1; i < symbols->count; i++)
        print_symbol(dump, table, &symbols->items[i],
                     i < stored.count ? &stored.entries[i]
                                      : &(GElf_Sym){.st_other = symbols->items[i].visibility});
    ol_elf_symbols_free(&stored);
}

static void show_table(struct dump *dump, enum ol_symbol_table table, const char *title)
{
    out_text(dump->out, title);
    if (dump->object->symbols[table].count <= (dump->elf ? 1 : 0))
        out_text(dump->out, "no symbols\n");
    else if (dump->coff)
        print_coff_symbols(dump);
    else
        print_elf_table(dump, table);
    out_text(dump->out, "\n\n");
}

void show_symbols(struct dump *dump)
{
    show_table(dump, OL_SYMBOLS_STATIC, "SYMBOL TABLE:\n");
}

void show_dynamic_symbols(struct dump *dump)
{
    show_table(dump, OL_SYMBOLS_DYNAMIC, "DYNAMIC SYMBOL TABLE:\n");
}
