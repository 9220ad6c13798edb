#include "explain/pointee.h"

#include "base/text.h"

bool ol_site_is_anonymous(const ol_site *site)
{
    const ol_target *target = &site->target;
    if (target->input != site->input || target->definition->place != OL_SYMBOL_IN_SECTION)
        return false;
    /* A label in code says more than the function around it. */
    return target->definition->kind == OL_KIND_SECTION ||
           (ol_starts_with(target->definition->name, ".L") &&
            !(ol_target_section(target)->flags & OL_SECTION_CODE));
}

bool ol_site_is_in_unwind_table(const ol_site *site)
{
    static const char *const tables[] = {".eh_frame", ".ARM.exidx", ".sframe", NULL};
    return ol_starts_with_any(ol_site_section(site)->name, tables);
}

static bool is_relative(const ol_row *row)
{
    return row->before.size && ol_formula_uses(&row->type->formula, OL_LETTER_P);
}

uint64_t ol_row_immediate_size(const ol_row *row)
{
    const ol_arch *arch = row->layout->arch;
    return is_relative(row) && arch->immediate_size && ol_site_is_code(&row->site) &&
                   !(row->type->flags & OL_TYPE_BRANCH)
               ? arch->immediate_size(row->contents, row->site.relocation->offset)
               : 0;
}

/* How far past its symbol the relocation points. That cannot be told of a number such as
 * `.L5 - .Ltable`, whose addend also holds the way from the table to P. */
static bool find_distance(const ol_row *row, uint64_t immediate_size, uint64_t *distance)
{
    const ol_arch *arch = row->layout->arch;
    *distance = (uint64_t)row->site.addend;
    if (!row->before.size || !is_relative(row))
        return row->before.size;
    if (!ol_site_is_code(&row->site))
        return ol_site_is_in_unwind_table(&row->site);
    bool is_branch = row->type->flags & (OL_TYPE_BRANCH | OL_TYPE_THUNK);
    if (ol_arch_has_variable_length(arch)) {
        *distance += row->before.size + immediate_size - ol_row_distance_in_formula(row);
        return is_branch || arch->immediate_size;
    }
    unsigned lead = ol_arch_pc_lead(arch, row->before.field);
    *distance += lead;
    return lead ? is_branch : !ol_field_is_integer(row->before.field);
}

/* A named object could be anything, but a nameless constant that reads as text is a literal. */
static ol_bytes literal_at(const ol_target *target, uint64_t offset)
{
    enum { SHORTEST_UNMARKED = 2 };
    const uint32_t kinds = OL_SECTION_ALLOC | OL_SECTION_WRITE | OL_SECTION_CODE | OL_SECTION_MERGE;
    const ol_section *section = ol_target_section(target);
    bool is_marked = section->flags & OL_SECTION_STRINGS && section->entry_size == 1;
    ol_bytes contents;
    if ((!is_marked && (section->flags & kinds) != OL_SECTION_ALLOC) ||
        !ol_object_contents(target->input->object, target->definition->section, &contents,
                            &(ol_error){0}))
        return (ol_bytes){0};
    ol_bytes text = ol_text_at(ol_skip(contents, offset));
    return is_marked || text.size >= SHORTEST_UNMARKED ? text : (ol_bytes){0};
}

ol_pointee ol_pointee_of(const ol_row *row, const ol_symbol_index *index, uint64_t immediate_size)
{
    const ol_target *target = &row->site.target;
    const ol_symbol *base = target->definition;
    ol_pointee pointee = {0};
    if (!ol_site_is_anonymous(&row->site))
        return pointee;
    uint64_t distance;
    if (ol_target_section(target)->flags & OL_SECTION_MERGE)
        pointee.shift = distance = ol_offset_of_piece(base, row->site.addend) - base->value;
    else if (!find_distance(row, immediate_size, &distance))
        return pointee;
    uint64_t offset = base->value + distance;
    const ol_symbol *symbol = ol_symbol_at(index, base->section, offset);
    if (symbol && (symbol->size || symbol->value == offset))
        return (ol_pointee){symbol, .within = offset - symbol->value,
                            .shift = symbol->value - base->value};
    pointee.string = literal_at(target, offset);
    pointee.shift = pointee.string.data ? distance : pointee.shift;
    return pointee;
}
