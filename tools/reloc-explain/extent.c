/* The instructions that a relocation's field is part of. */
#include "reloc-explain/reloc.h"

#include "disassembler/disassembler.h"

const ol_symbol_index *symbols_of(struct page *page, const ol_row *row)
{
    if (!page->has_symbols && page->run->mode != MODE_LOADED)
        ol_index_symbols(&page->symbols, row->site.input->object, OL_SYMBOLS_STATIC);
    page->has_symbols = true;
    return &page->symbols;
}

/* Nothing marks the 16-bit code of a boot sector, and reading it as 32-bit code gives nonsense.
 * But hardly any other code has fields of that size. */
static bool may_be_16_bit(const ol_site *site)
{
    ol_object *object = site->input->object;
    OL_LOCAL ol_relocations list = {0};
    ol_object_relocations(object, site->section, &list, &(ol_error){0});
    OL_EACH (relocation, &list) {
        const ol_reloc_type *type = ol_arch_type(object->arch, relocation->type);
        if (type && type->field && type->field->size == sizeof(uint16_t))
            return true;
    }
    return false;
}

static unsigned length_at(struct page *page, const ol_row *row, uint64_t offset)
{
    struct instruction instruction;
    out_clear(&page->scratch);
    return describe_instruction(&page->scratch, row->site.input->object, false,
                                ol_skip(row->contents, offset), 0, &instruction)
               ? instruction.length
               : 0;
}

/* Widens an extent to whole x86 instructions, reading on from the function's start. */
static struct extent widen(struct page *page, const ol_row *row, struct extent field)
{
    const ol_site *site = &row->site;
    struct reading *reading = &page->reading;
    if (reading->section != site->section)
        *reading = (struct reading){site->section, .is_16_bit = page->run->mode != MODE_LOADED &&
                                                                may_be_16_bit(site)};
    if (reading->is_16_bit)
        return field;
    const ol_symbol *label = ol_symbol_at(symbols_of(page, row), site->section, field.start);
    uint64_t at = label ? label->value : 0;
    if (reading->offset <= field.start)
        at = OL_MAX(at, reading->offset);
    struct extent whole = {.is_code = true};
    for (unsigned length;
         (at < field.end || at <= field.start) && (length = length_at(page, row, at)); at += length)
        if (at <= field.start)
            whole.start = at;
    reading->offset = whole.start;
    whole.end = at;
    /* A field at the very start of an instruction is data among the code. */
    bool is_data = !row->rewrite && row->before.size && whole.start == field.start;
    return at < field.end || is_data ? field : whole;
}

struct extent find_extent(struct page *page, const ol_row *row)
{
    const ol_site *site = &row->site;
    uint64_t start = site->relocation->offset - row->lead;
    struct extent extent = {start, .end = start + OL_MAX(row->replaced, row->before.size)};
    if (extent.end == start || !ol_site_is_code(site))
        return extent;
    if (ol_arch_has_variable_length(row->layout->arch))
        return widen(page, row, extent);
    const ol_field *field = row->before.size ? row->before.field : NULL;
    extent.is_code = !field || !ol_field_is_integer(field);
    extent.is_thumb = field && ol_arch_field_is_thumb(row->layout->arch, field);
    return extent;
}

/* The disassembler is slow, so it is asked only where the opcode leaves a doubt. */
ol_pointee pointee_of(struct page *page, const ol_row *row)
{
    if (!ol_site_is_anonymous(&row->site))
        return (ol_pointee){0};
    uint64_t immediate_size = ol_row_immediate_size(row);
    struct extent extent =
        immediate_size && !row->rewrite ? find_extent(page, row) : (struct extent){0};
    if (extent.is_code)
        immediate_size = extent.end - row->site.relocation->offset - row->before.size;
    return ol_pointee_of(row, symbols_of(page, row), immediate_size);
}
