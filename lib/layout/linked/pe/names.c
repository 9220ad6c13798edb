/* The names of a PE link that no input's section defines, apart from imports. */
#include "layout/linked/pe/pe.h"

#include "base/file.h"
#include "layout/linked/symbols/symbols.h"
#include "toolchain/dialect.h"
#include "toolchain/symbols.h"

void ol_pe_add_references(ol_linked *linked)
{
    OL_EACH (entry, &linked->inputs) {
        const ol_input *input = *entry;
        uint32_t *names = ol_state_of(input)->names;
        for (size_t i = 0; i < input->symbol_count; i++)
            if (!names[i] && ol_symbol_is_global(&input->symbols[i]))
                names[i] =
                    ol_linked_add_name(linked, input->symbols[i].name, input->object->file->bytes);
    }
}

static bool is_unsettled(const ol_name *name)
{
    return name->target.origin == OL_ORIGIN_UNDEFINED;
}

/* The C runtime defines some of these too, for linkers that do not. */
static void settle_linker_symbol(ol_linked *linked, const char *text, ol_name *name)
{
    ol_target *target = &name->target;
    enum ol_mark mark = ol_linker_symbol_named(text).mark;
    bool is_guess =
        target->origin != OL_ORIGIN_LINKER && (!name->last_symbol || linked->has_symbols_from_map);
    if (mark == OL_MARK_IMAGE_START)
        *target = (ol_target){.place.address = linked->layout.base, .origin = OL_ORIGIN_LINKER};
    else if (mark == OL_MARK_RUNTIME_LIST && is_guess)
        *target = (ol_target){.place.address = ol_missing(OL_NOTE_NAME_UNPLACED),
                              .origin = OL_ORIGIN_LINKER};
    else if (target->origin == OL_ORIGIN_LINKER && !target->place.output)
        target->place.output = ol_output_at(&linked->layout, target->place.address.value);
}

/* A weak external is undefined, and names a symbol that stands in if nothing defines it. Compilers
 * spell a weak definition so, and a weak reference as one that falls back on an absolute 0. */
static void apply_default(ol_linked *linked, const ol_input *input, size_t index, bool *has_default)
{
    const uint32_t *names = ol_state_of(input)->names;
    uint64_t tag = input->symbols[index].value;
    ol_name *name = ol_name_at(linked, names[index]);
    ol_target stand_in = {0};
    if (!is_unsettled(name) && !has_default[names[index]])
        return;
    if (input->symbols[tag].place == OL_SYMBOL_ABSOLUTE && !input->symbols[tag].value)
        ol_target_leave_undefined(&stand_in, true, OL_DERIVED);
    else if (names[tag])
        stand_in = ol_name_at(linked, names[tag])->target;
    else if (input->symbols[tag].place != OL_SYMBOL_UNDEFINED)
        ol_target_define(&stand_in, input, &input->symbols[tag]);
    if (!has_default[names[index]] && stand_in.origin)
        name->target = stand_in;
    else if (stand_in.place.address.value != name->target.place.address.value)
        name->target.is_doubtful = true; /* linkers differ over which of several counts */
    has_default[names[index]] = true;
}

/* Takes NAME=STAND-IN, which is to Microsoft's linker what a weak external is. */
static void apply_alternate(ol_linked *linked, const ol_item *item)
{
    const char *equals = item->kind == OL_ITEM_ALTERNATE ? strchr(item->value, '=') : NULL;
    const ol_global *global = equals ? ol_resolver_find_part(linked->symbols->resolver, item->value,
                                                             (size_t)(equals - item->value))
                                     : NULL;
    uint32_t stand_in = global ? ol_linked_name(linked, equals + 1) : 0;
    if (stand_in && is_unsettled(ol_name_at(linked, global->number + 1)))
        ol_name_at(linked, global->number + 1)->target = ol_name_at(linked, stand_in)->target;
}

static void apply_directives(ol_linked *linked, ol_object *object)
{
    ol_bytes text;
    ol_arguments options = {0};
    if (ol_object_contents(object, ol_object_find_section(object, ".drectve"), &text,
                           &(ol_error){0}) &&
        text.size) {
        text.size = strnlen((const char *)text.data, text.size);
        ol_arguments_split(&options, text, &(ol_error){0});
    }
    for (size_t i = 0; i < options.words.count; i++) {
        ol_item item = ol_link_dialect.read_item(linked->linker, options.words.items, i);
        apply_alternate(linked, &item);
    }
    ol_arguments_free(&options);
}

/* No map lists lld's common symbols. It puts them after their file's own .bss, so that is tried. */
static void predict_commons(ol_linked *linked, const ol_input *input)
{
    ol_place next = {0};
    for (size_t i = 1; i < input->section_count; i++)
        if (ol_same(input->sections[i].name, ".bss") && input->placements[i].start.is_known)
            next = ol_place_of(input, i, input->sections[i].size);
    for (size_t i = 0; next.output && i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        uint32_t number = ol_state_of(input)->names[i];
        ol_target *target = number ? &ol_name_at(linked, number)->target : NULL;
        if (!target || symbol->place != OL_SYMBOL_COMMON || target->definition != symbol ||
            target->place.address.is_known)
            continue;
        next.address.value = ol_align_up(next.address.value, symbol->value);
        target->place = next;
        target->is_doubtful = true;
        next.address.value += symbol->size;
    }
}

void ol_pe_settle_names(ol_linked *linked)
{
    struct ol_linked_symbols *symbols = linked->symbols;
    bool *has_default = OL_NEW(&linked->layout.arena, bool, symbols->names.count + 1);
    for (size_t i = 0; i < symbols->names.count; i++)
        settle_linker_symbol(linked, symbols->resolver->globals.items[i]->name,
                             &symbols->names.items[i]);
    ol_pe_read_pseudo_relocations(linked);
    ol_pe_settle_imports(linked);
    OL_EACH (input, &linked->inputs) {
        for (size_t i = 0; i < (*input)->symbol_count; i++)
            if ((*input)->symbols[i].flags & OL_SYMBOL_HAS_DEFAULT && ol_state_of(*input)->names[i])
                apply_default(linked, *input, i, has_default);
        if (linked->linker->is_for_windows) {
            apply_directives(linked, (*input)->object);
            predict_commons(linked, *input);
        }
    }
    if (linked->link)
        OL_EACH (item, &linked->link->run.line.items)
            apply_alternate(linked, item);
    /* A PE linker leaves nothing undefined, but makes more names than are known here. */
    OL_EACH (name, &symbols->names)
        if (is_unsettled(name) && !linked->layout.link_failed)
            name->target.place.address.note = OL_NOTE_NAME_UNPLACED;
}

bool ol_pe_has_lost(const ol_linked *linked, const ol_target *target)
{
    const ol_coff *coff = ol_object_coff(target->input->object);
    const ol_symbol *leader =
        &target->input->symbols[coff->sections[target->definition->section].comdat_symbol];
    uint32_t name = ol_symbol_is_global(leader) ? ol_linked_name(linked, leader->name) : 0;
    return name && ol_name_at(linked, name)->target.input != target->input;
}
