/* Addresses in a disassembly, with their labels. */
#include "objdump/listing.h"

static void print_distance(const struct dump *dump, uint64_t address, uint64_t from)
{
    if (address == from)
        return;
    out_bytes(dump->out, address < from ? "-0x" : "+0x", 3);
    out_hex(dump->out, wrap_address(dump, address < from ? from - address : address - from), 0);
}

void print_file_offset(const struct dump *dump, const struct code *code, const char *title,
                       uint64_t address)
{
    out_text(dump->out, title);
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
        out_hex(dump->out, wrap_address(dump, address), digits);
        out_char(dump->out, ' ');
    }
    out_char(dump->out, '<');
    if (label.symbol) {
        print_symbol_name(dump, label.symbol);
        if (label.symbol->place != OL_SYMBOL_UNDEFINED ||
            dump->object->header.kind == OL_OBJECT_RELOCATABLE)
            print_distance(dump, address, label.address);
    } else {
        out_name(dump->out, dump->object->sections[code->section].name);
        print_distance(dump, address, code->address);
    }
    out_char(dump->out, '>');
    print_optional_offset(dump, code, address);
}

void print_target(struct dump *dump, const struct labels *labels, const struct code *code,
                  const ol_relocation *relocation, uint64_t address)
{
    if (!labels->names.all.count && !labels->marks.all.count) {
        out_text(dump->out, "0x");
        out_hex(dump->out, wrap_address(dump, address), 0);
        print_optional_offset(dump, code, address);
        return;
    }
    const ol_symbol *symbol = relocation ? relocation_symbol(dump, code->table, relocation) : NULL;
    uint64_t base = symbol ? symbol_address(dump, symbol) : 0;
    struct label label = symbol && symbol->place == OL_SYMBOL_UNDEFINED
                             ? (struct label){.address = base, .symbol = symbol}
                             : label_for(dump, labels, code->section, base + address);
    print_labelled(dump, code, label, base + address, 0);
}
