/* Addresses in a disassembly, with their labels. */
#include "objdump/listing.h"

static void piece(const struct dump *dump, enum syntax syntax, const char *text)
{
    paint(dump->painter, dump->out, syntax);
    out_text(dump->out, text);
}

static void print_number(const struct dump *dump, uint64_t value, int digits)
{
    paint(dump->painter, dump->out, SYNTAX_NUMBER);
    out_hex(dump->out, wrap_address(dump, value), digits);
}

static void print_distance(const struct dump *dump, uint64_t address, uint64_t from)
{
    if (address == from)
        return;
    piece(dump, SYNTAX_NUMBER, address < from ? "-0x" : "+0x");
    print_number(dump, address < from ? from - address : address - from, 0);
}

void print_file_offset(const struct dump *dump, const struct code *code, const char *title,
                       uint64_t address)
{
    piece(dump, SYNTAX_TEXT, title);
    out_hex(dump->out, dump->object->sections[code->section].file_offset + address - code->address,
            0);
    out_char(dump->out, ')');
}

static void print_optional_offset(const struct dump *dump, const struct code *code,
                                  uint64_t address)
{
    if (dump->settings->file_offsets)
        print_file_offset(dump, code, " (File Offset: 0x", address);
}

void print_labelled(struct dump *dump, const struct code *code, struct label label,
                    uint64_t address, int digits)
{
    if (!dump->settings->no_addresses) {
        print_number(dump, address, digits);
        piece(dump, SYNTAX_TEXT, " ");
    }
    piece(dump, SYNTAX_TEXT, "<");
    paint(dump->painter, dump->out, SYNTAX_SYMBOL);
    if (label.symbol) {
        print_symbol_name(dump, label.symbol);
        if (label.symbol->place != OL_SYMBOL_UNDEFINED ||
            dump->object->header.kind == OL_OBJECT_RELOCATABLE)
            print_distance(dump, address, label.address);
    } else {
        out_name(dump->out, dump->object->sections[code->section].name);
        print_distance(dump, address, code->address);
    }
    piece(dump, SYNTAX_TEXT, ">");
    print_optional_offset(dump, code, address);
}

/* In a file without any symbol there are no labels, not even a section's name. */
static bool print_if_nameless(struct dump *dump, const struct labels *labels,
                              const struct code *code, uint64_t address, int digits)
{
    if (labels->names.all.count || labels->marks.all.count)
        return false;
    if (!dump->settings->no_addresses) {
        piece(dump, SYNTAX_NUMBER, "0x");
        print_number(dump, address, digits);
    }
    print_optional_offset(dump, code, address);
    return true;
}

void print_prefix(struct dump *dump, const struct labels *labels, const struct code *code,
                  const struct label *label, uint64_t address)
{
    if (!print_if_nameless(dump, labels, code, address, dump->digits))
        print_labelled(dump, code, label ? *label : (struct label){0}, address, dump->digits);
    out_char(dump->out, ' ');
}

void print_target(struct dump *dump, const struct labels *labels, const struct code *code,
                  const ol_relocation *relocation, uint64_t address)
{
    int digits = dump->settings->prefix_addresses ? dump->digits : 0;
    if (print_if_nameless(dump, labels, code, address, digits))
        return;
    const ol_symbol *symbol = relocation ? relocation_symbol(dump, code->table, relocation) : NULL;
    uint64_t base = symbol ? symbol_address(dump, symbol) : 0;
    struct label label = symbol && symbol->place == OL_SYMBOL_UNDEFINED
                             ? (struct label){.address = base, .symbol = symbol}
                             : label_for(dump, labels, code->section, base + address);
    print_labelled(dump, code, label, base + address, digits);
}
