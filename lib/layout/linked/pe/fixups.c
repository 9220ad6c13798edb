/* What must correct a field once a PE image is loaded. The linker writes each for the image's
 * preferred base, so that a field can hold the right bytes and still be wrong:
 *
 *     .quad g         needs a base relocation at P, for the loader to add how far the image moved
 *     .quad dll_var   holds the address of the variable's slot, and needs a pseudo-relocation too
 *     call f          must have neither
 */
#include "layout/linked/pe/pe.h"

#include "arch/based.h"
#include "layout/linked/symbols/symbols.h"
#include "layout/word.h"

enum { PSEUDO_SIZE = 12 };

static const uint8_t pseudo_header[PSEUDO_SIZE] = {[8] = 1};

/* On i386, GNU ld has them with and without the underscore, and lld only with it. */
static ol_fact bound_named(const ol_linked *linked, const char *name)
{
    return ol_linked_address_of(linked, name + !linked->layout.arch->symbols.adds_underscore);
}

static ol_pseudo_relocation take_record(const ol_layout *layout, ol_cursor *list)
{
    uint64_t slot = layout->base.value + ol_take(list, 4);
    uint64_t field = layout->base.value + ol_take(list, 4);
    return (ol_pseudo_relocation){field, slot, (uint8_t)ol_take(list, 4)};
}

/* A stripped image of lld's does not say where the list is, but it has a header, lies where no
 * input does, and goes on as long as the records name slots. */
static ol_bytes search_for_list(const ol_linked *linked)
{
    const ol_layout *layout = &linked->layout;
    OL_EACH (gap, &layout->gaps) {
        ol_bytes bytes = ol_output_bytes(gap->output, gap->address);
        bytes.size = ol_same(gap->output->name, ".rdata") ? OL_MIN(bytes.size, gap->size) : 0;
        for (const uint8_t *header;
             bytes.size && (header = memmem(bytes.data, bytes.size, pseudo_header, PSEUDO_SIZE));) {
            ol_cursor list = {.rest = bytes =
                                  ol_skip(bytes, (uint64_t)(header - bytes.data) + PSEUDO_SIZE)};
            size_t size = PSEUDO_SIZE;
            while (ol_import_behind(layout, take_record(layout, &list).slot) && !list.failed)
                size += PSEUDO_SIZE;
            if (size > PSEUDO_SIZE)
                return (ol_bytes){header, size};
        }
    }
    return (ol_bytes){0};
}

static int compare_fields(const void *left, const void *right)
{
    return OL_COMPARE(((const ol_pseudo_relocation *)left)->field,
                      ((const ol_pseudo_relocation *)right)->field);
}

void ol_pe_read_pseudo_relocations(ol_linked *linked)
{
    const ol_layout *layout = &linked->layout;
    struct ol_pe *pe = linked->pe;
    ol_fact start = bound_named(linked, "___RUNTIME_PSEUDO_RELOC_LIST__");
    ol_fact end = bound_named(linked, "___RUNTIME_PSEUDO_RELOC_LIST_END__");
    ol_cursor list = {0};
    if (start.is_known && end.is_known)
        pe->has_pseudo_list = ol_slice(ol_pe_bytes_at(layout->output, start.value), 0,
                                       end.value - start.value, &list.rest);
    else
        pe->has_pseudo_list = (list.rest = search_for_list(linked)).size;
    /* Without the header it is of the first version, in which the loader does part of the work. */
    if (list.rest.size)
        pe->has_pseudo_list = ol_bytes_equal(ol_take_bytes(&list, PSEUDO_SIZE),
                                             (ol_bytes){pseudo_header, PSEUDO_SIZE});
    while (pe->has_pseudo_list && list.rest.size >= PSEUDO_SIZE)
        OL_PUSH(&pe->pseudo_relocations, take_record(layout, &list));
    OL_SORT(&pe->pseudo_relocations, compare_fields);
}

static enum ol_note judge_pseudo(const struct ol_pe *pe, const ol_site *site, unsigned size)
{
    uint64_t place = site->place.address.value;
    const ol_pseudo_relocation *all = pe->pseudo_relocations.items;
    size_t count = pe->pseudo_relocations.count;
    size_t first = OL_PARTITION(all, count, record, record->field < place);
    size_t end = OL_PARTITION(all, count, record, record->field <= place);
    if (site->target.origin != OL_ORIGIN_AUTO_IMPORT)
        return first < end ? OL_NOTE_NEEDLESS_PSEUDO : OL_NOTE_NONE;
    if (!pe->has_pseudo_list)
        return OL_NOTE_NO_PSEUDO_LIST;
    return end - first == 1 && all[first].slot == site->target.place.address.value &&
                   all[first].bits == 8 * size
               ? OL_NOTE_AUTO_IMPORTED
               : OL_NOTE_NO_PSEUDO;
}

/* A script's symbol outside any section may be a number or an address, and GNU ld moves even an
 * absolute one unless it is a weak symbol's stand-in. */
static enum ol_motion motion_of(const ol_linked *linked, const ol_target *target)
{
    if (target->origin == OL_ORIGIN_WEAK_ZERO || target->origin == OL_ORIGIN_ABSOLUTE)
        return OL_FIXED;
    return target->place.output || target->input ||
                   target->place.address.value == linked->layout.base.value
               ? OL_MOVES
               : OL_EITHER;
}

static unsigned size_of_record(const ol_relocation *record)
{
    const ol_reloc_type *type = ol_based_type(record->type);
    return type && type->field ? type->field->size : sizeof(uint16_t);
}

static enum ol_note judge_base(const ol_linked *linked, const ol_site *site,
                               const ol_reloc_type *type)
{
    const ol_relocations *all = &linked->pe->base_relocations;
    uint64_t place = site->place.address.value, size = type->field->size;
    bool is_address = type->formula.code[0] == OL_OP_ADD && ol_field_is_integer(type->field);
    enum ol_motion motion = is_address ? motion_of(linked, &site->target) : OL_FIXED;
    size_t fitting = 0, overlapping = 0;
    for (size_t i = ol_relocations_from(all, place - (sizeof(uint64_t) - 1));
         i < all->count && all->items[i].offset < place + size; i++) {
        const ol_relocation *record = &all->items[i];
        overlapping += record->offset + size_of_record(record) > place;
        fitting += record->offset == place && size_of_record(record) == size;
    }
    if (overlapping > (motion & OL_MOVES && fitting))
        return motion & OL_MOVES ? OL_NOTE_WRONG_BASE_RELOCATION : OL_NOTE_NEEDLESS_BASE_RELOCATION;
    if (fitting)
        return OL_NOTE_REBASED;
    /* The low 16 bits of an address stay as they are. */
    return motion == OL_MOVES && size > sizeof(uint16_t) &&
                   ol_pe_can_move(ol_object_image(linked->layout.output))
               ? OL_NOTE_NO_BASE_RELOCATION
               : OL_NOTE_NONE;
}

ol_fact ol_pe_with_fixups(const ol_linked *linked, const ol_site *site, ol_fact symbol)
{
    const ol_reloc_type *type = ol_arch_type(linked->layout.arch, site->relocation->type);
    if (!symbol.is_known || !(site->place.output->flags & OL_SECTION_ALLOC) || !type->field->size)
        return symbol;
    enum ol_note base = judge_base(linked, site, type);
    enum ol_note pseudo = judge_pseudo(linked->pe, site, type->field->size);
    symbol.note = OL_MAX(symbol.note, OL_MAX(base, pseudo));
    return symbol;
}
