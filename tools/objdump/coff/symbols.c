/* -t for COFF: each record as stored. */
#include "objdump/coff/coff.h"

#include <inttypes.h>

static void print_aux(struct out *out, ol_coff_symbol symbol, ol_coff_aux aux)
{
    bool is_static = symbol.storage_class == OL_CLASS_STATIC;
    if (symbol.storage_class == OL_CLASS_FILE) {
        out_text(out, "File ");
    } else if (is_static && !symbol.type) {
        out_printf(out, "AUX scnlen 0x%" PRIx32 " nreloc %u nlnno %u", aux.section.length,
                   aux.section.relocation_count, aux.section.line_number_count);
        if (aux.section.checksum || aux.section.associate || aux.section.selection)
            out_printf(out, " checksum 0x%" PRIx32 " assoc %" PRIu32 " comdat %u",
                       aux.section.checksum, aux.section.associate, aux.section.selection);
    } else if ((is_static || symbol.storage_class == OL_CLASS_EXTERNAL) &&
               ol_coff_is_function(symbol)) {
        out_printf(
            out, "AUX tagndx %" PRIu32 " ttlsiz 0x%" PRIx32 " lnnos %" PRIu32 " next %" PRIu32,
            aux.function.tag, aux.function.size, aux.function.line_numbers, aux.function.next);
    } else {
        out_printf(out, "AUX lnno %" PRIu32 " size 0x%" PRIx32 " tagndx %" PRIu32,
                   aux.function.size & UINT16_MAX, aux.function.size >> 16, aux.function.tag);
    }
    out_char(out, '\n');
}

/* An import member stores no records; these are the ones that its symbols would have. */
static ol_coff_symbol implied_record(const ol_symbol *symbol)
{
    return (ol_coff_symbol){
        .value = (uint32_t)symbol->value,
        .section = (int32_t)symbol->section,
        .type = symbol->kind == OL_KIND_FUNCTION ? 0x20 : 0,
        .storage_class = symbol->binding == OL_BIND_LOCAL ? OL_CLASS_STATIC : OL_CLASS_EXTERNAL,
    };
}

static void print_record(struct dump *dump, size_t index, const ol_symbol *symbol)
{
    struct out *out = dump->out;
    ol_coff_symbol raw =
        dump->coff->symbols.size ? ol_coff_symbol_at(dump->coff, index) : implied_record(symbol);
    out_char(out, '[');
    out_decimal(out, index, 3);
    out_text(out, raw.section < 0 ? "](sec -" : "](sec ");
    out_decimal(out, (uint64_t)llabs(raw.section), raw.section < 0 ? 0 : 2);
    out_text(out, ")(fl 0x00)(ty ");
    out_number(out, raw.type, 16, 4, ' ');
    out_text(out, ")(scl ");
    out_decimal(out, raw.storage_class, 3);
    out_text(out, ") (nx ");
    out_decimal(out, raw.aux_count, 0);
    out_text(out, ") 0x");
    print_address(dump, raw.value);
    out_char(out, ' ');
    out_name(out, demangled(dump, symbol->name));
    out_char(out, '\n');
    for (size_t i = 1; i <= raw.aux_count; i++) {
        ol_coff_aux aux = ol_coff_aux_at(dump->coff, index + i);
        if (dump->coff->variant == OL_COFF_BIG_OBJECT) /* GNU reads only the tag there */
            aux.function.size = aux.function.line_numbers = aux.function.next = 0;
        print_aux(out, raw, aux);
    }
}

void print_coff_symbols(struct dump *dump)
{
    const ol_symbols *symbols = &dump->object->symbols[OL_SYMBOLS_STATIC];
    for (size_t i = 0; i < symbols->count; i++) {
        const ol_symbol *symbol = &symbols->items[i];
        if (symbol->kind != OL_KIND_PADDING &&
            section_is_chosen(dump, gnu_section_name(dump->object, symbol)))
            print_record(dump, i, symbol);
    }
}
