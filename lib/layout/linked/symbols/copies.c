/* Copy relocations. A program that uses a library's variable directly has room for it, and the
 * loader fills that in. Without the relocation every field is right, and the variable is 0. */
#include "layout/linked/symbols/symbols.h"

#include "layout/word.h"

static bool is_from_input(const ol_linked *linked, const ol_symbol *symbol)
{
    uint64_t address = symbol->value;
    OL_EACH (input, &linked->inputs)
        for (size_t i = 1; i < (*input)->section_count; i++)
            if ((*input)->placements[i].output == &linked->layout.outputs[symbol->section] &&
                address - (*input)->placements[i].start.value < (*input)->sections[i].size)
                return true;
    OL_EACH (name, &linked->symbols->names)
        if (name->standing && name->target.definition->place == OL_SYMBOL_COMMON &&
            name->last_symbol &&
            ol_output_symbol_at(linked, name->last_symbol)->symbol->value == address)
            return true;
    return false;
}

/* No input defines it, and a script's symbol has a size only as another name for an input's. */
static bool is_room_for_copy(const ol_linked *linked, uint32_t number)
{
    OL_EACH_OUTPUT_SYMBOL (entry, linked, number) {
        const ol_symbol *symbol = entry->symbol;
        if (entry->is_dynamic && symbol->place == OL_SYMBOL_IN_SECTION &&
            symbol->kind == OL_KIND_DATA && symbol->size)
            return symbol->flags & OL_SYMBOL_NEEDED_VERSION ||
                   (linked->has_every_input && !is_from_input(linked, symbol));
    }
    return false;
}

void ol_linked_check_copy(const ol_linked *linked, uint32_t name)
{
    ol_target *target = &ol_name_at(linked, name)->target;
    ol_fact *address = &target->place.address;
    if (!linked->layout.is_program || !target->place.output)
        return;
    /* The relocation may be for an alias, but not for another variable. */
    ol_word word = ol_word_at(&linked->layout, target->place.output, address->value);
    bool is_copied = word.holding == OL_HOLDS_COPY && word.home == address->value && !word.addend;
    if (is_copied || is_room_for_copy(linked, name)) {
        target->origin = OL_ORIGIN_COPY;
        address->note = is_copied ? OL_NOTE_COPIED : OL_NOTE_NOT_COPIED;
    }
}

/* Only the library knows which of them a reference without a version means. */
void ol_linked_choose_copy(const ol_linked *linked, ol_site *site)
{
    ol_target *target = &site->target;
    const char *at = strrchr(site->symbol->name, '@');
    uint64_t usual = target->place.address.value;
    OL_EACH_OUTPUT_SYMBOL (entry, linked, target->key) {
        const ol_symbol *copy = entry->symbol;
        if (!entry->is_dynamic || !copy->version || !copy->section || copy->value == usual)
            continue;
        if (at ? ol_same(copy->version, at + 1) : site->is_second) {
            target->place.address.value = copy->value;
            target->place.output = &linked->layout.outputs[copy->section];
        }
        target->has_rival = !at;
        target->place.address.certainty = at ? OL_DERIVED : OL_AMBIGUOUS;
    }
}
