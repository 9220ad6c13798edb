/* What the names of a DLL's symbols stand for. GNU's import libraries hold ordinary objects, which
 * define them. From a short import member the linker makes slot and thunk itself, and no map says
 * where. So they are found by content, as the GOT's slots and the PLT's entries are:
 *
 *     __imp_f    the slot that the import directory has the loader fill with f
 *     f          the jump through that slot or, for a variable, the slot itself: auto-import
 */
#include "layout/linked/pe/pe.h"

#include "layout/linked/symbols/symbols.h"

enum { SEVERAL = UINT32_MAX };

struct importer {
    ol_linked *linked;
    ol_dict by_name; /* to a place among the imports, plus 1; see key_of */
    ol_fact *thunks; /* by import; NULL until one is needed */
    ol_arena arena;
};

static const ol_pe_import *import_at(const struct ol_pe *pe, uint64_t slot)
{
    size_t i = OL_PARTITION(pe->imports.items, pe->imports.count, import, import->slot < slot);
    return i < pe->imports.count && pe->imports.items[i].slot == slot ? &pe->imports.items[i]
                                                                      : NULL;
}

/* Its size is 0 where the code at that address is no jump through a slot. */
static ol_plt_entry thunk_at(const ol_layout *layout, const ol_output_section *output,
                             uint64_t address)
{
    const ol_header *header = &layout->output->header;
    ol_plt_entry entry = {.address = address};
    if (output && output->flags & OL_SECTION_CODE)
        ol_plt_decode(layout->arch->import_thunks,
                      &(ol_plt_site){ol_output_bytes(output, address), address, 0, header, header},
                      &entry);
    entry.slot &= ol_mask(8U * header->word_size);
    return entry;
}

const ol_pe_import *ol_import_behind(const ol_layout *layout, uint64_t address)
{
    const struct ol_pe *pe = layout->output ? ol_linked_of(layout)->pe : NULL;
    if (!pe)
        return NULL;
    ol_plt_entry thunk = thunk_at(layout, ol_output_at(layout, address), address);
    return import_at(pe, thunk.size ? thunk.slot : address);
}

void ol_pe_describe_import(ol_linked *linked, const ol_object *member)
{
    struct ol_pe *pe = linked->pe;
    ol_arena *arena = &linked->layout.arena;
    const ol_coff *coff = ol_object_coff(member);
    if (!coff || coff->variant != OL_COFF_IMPORT)
        return;
    uint32_t *number =
        ol_dict_at(&pe->described_by_slot,
                   ol_arena_string(arena, member->symbols[OL_SYMBOLS_STATIC].items[0].name));
    if (*number)
        return;
    OL_PUSH(&pe->described, (ol_pe_import){ol_arena_string(arena, coff->import.dll),
                                           ol_arena_string(arena, coff->import.name),
                                           .number = coff->import.ordinal});
    *number = (uint32_t)pe->described.count;
}

/* Windows ignores case in a DLL's name. */
static const char *key_of(struct importer *importer, const ol_pe_import *import)
{
    char *key = import->name
                    ? ol_arena_printf(&importer->arena, "%s %s", import->dll, import->name)
                    : ol_arena_printf(&importer->arena, "%s #%u", import->dll, import->number);
    for (size_t i = strlen(import->dll); i--;)
        key[i] = (char)(key[i] >= 'A' && key[i] <= 'Z' ? key[i] - 'A' + 'a' : key[i]);
    return key;
}

static void index_imports(struct importer *importer)
{
    const ol_pe_imports *imports = &importer->linked->pe->imports;
    OL_EACH (import, imports) {
        const char *keys[] = {key_of(importer, import), import->name};
        for (size_t i = 0; i < OL_COUNT(keys) && keys[i]; i++) {
            uint32_t *number = ol_dict_at(&importer->by_name, keys[i]);
            *number = *number ? SEVERAL : (uint32_t)(import - imports->items) + 1;
        }
    }
}

/* Only the import library knows what a symbol is called in its DLL. Without that, it is taken to
 * have its own name, less what i386 adds: _f@8 is f@8, or else f. */
static uint32_t number_by_custom(const struct importer *importer, const char *name)
{
    uint32_t number = 0;
    if (importer->linked->layout.arch->symbols.adds_underscore && (*name == '_' || *name == '@')) {
        number = ol_dict_find(&importer->by_name, name + 1);
        number =
            number ? number : ol_dict_get(&importer->by_name, name + 1, strcspn(name + 1, "@"));
    }
    return number ? number : ol_dict_find(&importer->by_name, name);
}

static ol_target made_for(const ol_layout *layout, const ol_pe_import *import, uint64_t address)
{
    return (ol_target){{ol_known(address, OL_DERIVED), ol_output_at(layout, address)},
                       .defined_in = import->dll,
                       .origin = OL_ORIGIN_IMPORT};
}

/* Whether the linker has put a symbol among the slots that the loader fills. dlltool's slots for
 * delay loading are there too, in no directory; they lead to the code that fills them. */
static bool is_among_slots(const ol_linked *linked, const ol_target *target)
{
    const ol_layout *layout = &linked->layout;
    ol_pe_table slots = ol_pe_table_of(layout->output, OL_PE_IMPORT_SLOTS);
    uint64_t address = target->place.address.value;
    const ol_output_section *output = ol_output_at(layout, address);
    if (!output || address - slots.address >= slots.size)
        return false;
    const ol_output_section *first = ol_output_at(layout, ol_output_word(layout, output, address));
    return !first || !(first->flags & OL_SECTION_CODE);
}

/* What __imp_NAME stands for, whether or not anything refers to that. The loader goes by the import
 * directory, whatever the symbol table says. */
static ol_target slot_named(struct importer *importer, const char *slot_name)
{
    const ol_linked *linked = importer->linked;
    const struct ol_pe *pe = linked->pe;
    uint32_t name = ol_linked_name(linked, slot_name);
    ol_target target = name ? ol_name_at(linked, name)->target : (ol_target){0};
    ol_fact *address = &target.place.address;
    const ol_pe_import *listed = address->is_known ? import_at(pe, address->value) : NULL;
    if (address->is_known && !listed && is_among_slots(linked, &target))
        address->note = OL_NOTE_NO_IMPORT;
    if (target.input || (address->is_known && !listed))
        return target;
    uint32_t described = ol_dict_find(&pe->described_by_slot, slot_name);
    uint32_t number = described
                          ? ol_dict_find(&importer->by_name,
                                         key_of(importer, &pe->described.items[described - 1]))
                      : listed && !listed->name
                          ? 0
                          : number_by_custom(importer, slot_name + strlen(OL_IMPORT_PREFIX));
    const ol_pe_import *import =
        number && number != SEVERAL ? &pe->imports.items[number - 1] : listed;
    if (described && !number)
        return (ol_target){.place.address = ol_missing(OL_NOTE_NO_IMPORT),
                           .origin = OL_ORIGIN_IMPORT,
                           .defined_in = pe->described.items[described - 1].dll};
    return import ? made_for(&linked->layout, import, import->slot) : target;
}

/* A tail call in a file that is not open looks the same, but the linker's own come last. */
static void find_thunks(struct importer *importer)
{
    const ol_layout *layout = &importer->linked->layout;
    const struct ol_pe *pe = importer->linked->pe;
    importer->thunks = OL_NEW(&importer->arena, ol_fact, pe->imports.count);
    OL_EACH (gap, &layout->gaps) {
        uint64_t size = OL_MIN(gap->size, ol_output_bytes(gap->output, gap->address).size);
        for (uint64_t at = 0; gap->output->flags & OL_SECTION_CODE && at < size;
             at += layout->arch->import_thunks->step) {
            ol_plt_entry entry = thunk_at(layout, gap->output, gap->address + at);
            const ol_pe_import *import = entry.size ? import_at(pe, entry.slot) : NULL;
            ol_fact *thunk = import ? &importer->thunks[import - pe->imports.items] : NULL;
            if (thunk)
                *thunk = (ol_fact){entry.address, true, .has_more = thunk->is_known};
        }
    }
}

static bool is_auto_imported(const struct ol_pe *pe, uint64_t slot)
{
    OL_EACH (record, &pe->pseudo_relocations)
        if (record->slot == slot)
            return true;
    return false;
}

/* For a name without an address, whose slot has one. */
static void place_import(struct importer *importer, ol_target *target, const ol_target *slot)
{
    const ol_linked *linked = importer->linked;
    const ol_pe_import *import = import_at(linked->pe, slot->place.address.value);
    if (import && !importer->thunks)
        find_thunks(importer);
    ol_fact thunk = import ? importer->thunks[import - linked->pe->imports.items] : (ol_fact){0};
    /* Had it been a function, the symbol table or the import library would have defined it. */
    bool is_variable = slot->input ||
                       (!ol_linked_is_stripped(linked) && !linked->has_symbols_from_map) ||
                       is_auto_imported(linked->pe, slot->place.address.value);
    if (is_variable) {
        *target = *slot;
        target->origin = OL_ORIGIN_AUTO_IMPORT;
    } else if (thunk.is_known) {
        *target = made_for(&linked->layout, import, thunk.value);
        target->is_doubtful = thunk.has_more;
    } else if (import && linked->has_every_input) {
        *target = made_for(&linked->layout, import, 0);
        target->place.address = ol_missing(OL_NOTE_NO_IMPORT_THUNK);
    }
}

/* A thunk from an object has relocations of its own, and so is checked there. */
static void note_thunk(const ol_linked *linked, ol_target *target, const ol_pe_import *import)
{
    const ol_layout *layout = &linked->layout;
    const ol_plt_form *form = layout->arch->import_thunks->forms;
    uint64_t address = target->place.address.value;
    ol_plt_entry thunk = thunk_at(layout, target->place.output, address);
    bool arrives = thunk.size && thunk.slot == import->slot;
    bool is_linkers = !target->input && (linked->has_every_input || thunk.size);
    if (is_linkers)
        *target = (ol_target){target->place, .defined_in = import->dll, .origin = OL_ORIGIN_IMPORT,
                              .is_doubtful = target->is_doubtful};
    if (!arrives && is_linkers)
        target->place.address.note = OL_NOTE_NO_IMPORT_THUNK;
    else if (is_linkers && form->origin == OL_PLT_FROM_ZERO &&
             ol_pe_can_move(ol_object_image(layout->output)) &&
             !ol_relocation_at(&linked->pe->base_relocations, address + form->parts[0].offset))
        target->place.address.note = OL_NOTE_THUNK_NOT_REBASED;
    else if (arrives)
        target->place.address.note = OL_NOTE_IMPORT_THUNK;
}

static void settle_plain(struct importer *importer, const char *name, ol_target *target)
{
    const ol_linked *linked = importer->linked;
    bool is_unsettled = target->origin == OL_ORIGIN_UNDEFINED;
    bool is_code = target->place.output && target->place.output->flags & OL_SECTION_CODE;
    if (!is_unsettled && !is_code)
        return;
    ol_target slot =
        slot_named(importer, ol_arena_printf(&importer->arena, OL_IMPORT_PREFIX "%s", name));
    /* A definition of the user's own may have been taken instead of the library's. */
    if (slot.place.address.note == OL_NOTE_NO_IMPORT && (slot.input || !target->input) &&
        (is_unsettled || linked->has_every_input || slot.place.address.is_known)) {
        *target = is_unsettled ? slot : *target;
        target->place.address.note = OL_NOTE_NO_IMPORT;
        return;
    }
    if (!slot.place.address.is_known)
        return;
    if (is_unsettled)
        place_import(importer, target, &slot);
    const ol_pe_import *import = import_at(linked->pe, slot.place.address.value);
    if (import && target->place.address.is_known && target->origin != OL_ORIGIN_AUTO_IMPORT)
        note_thunk(linked, target, import);
}

/* Where a file takes a symbol for a DLL's that is the image's own, lld makes a pointer to it. */
static void find_own_pointer(const ol_linked *linked, const char *name, ol_target *target)
{
    const ol_layout *layout = &linked->layout;
    ol_fact wanted = ol_linked_address_of(linked, name);
    OL_EACH (gap, &layout->gaps) {
        uint64_t size = OL_MIN(gap->size, ol_output_bytes(gap->output, gap->address).size);
        for (uint64_t at = ol_align_up(gap->address, layout->arch->word_size);
             wanted.is_known && ol_same(gap->output->name, ".rdata") && at < gap->address + size;
             at += layout->arch->word_size)
            if (ol_output_word(layout, gap->output, at) == wanted.value)
                *target = (ol_target){{ol_known(at, OL_DERIVED), gap->output},
                                      .origin = OL_ORIGIN_LINKER,
                                      .is_doubtful = true};
    }
}

static void settle_slot(struct importer *importer, const char *name, ol_target *target)
{
    const ol_linked *linked = importer->linked;
    const char *plain = name + strlen(OL_IMPORT_PREFIX);
    ol_target slot = slot_named(importer, name);
    if (slot.origin)
        *target = slot;
    if (target->origin == OL_ORIGIN_UNDEFINED)
        find_own_pointer(linked, plain, target);
    else if (target->place.address.is_known && import_at(linked->pe, target->place.address.value))
        target->place.address.note = OL_NOTE_IMPORT_SLOT;
    /* lld wraps these too. */
    target->is_doubtful |= ol_resolver_referent(linked->symbols->resolver, plain) != plain;
}

/* The compiler reaches a variable that may be a DLL's through a pointer of its own, .refptr.NAME.
 * If it is one, lld lets the slot be that pointer. */
static void settle_pointer(struct importer *importer, const char *name, ol_target *target)
{
    ol_target slot =
        slot_named(importer, ol_arena_printf(&importer->arena, OL_IMPORT_PREFIX "%s", name));
    if (slot.place.address.is_known)
        *target = slot;
    if (slot.place.address.is_known && import_at(importer->linked->pe, slot.place.address.value))
        target->place.address.note = OL_NOTE_IMPORT_SLOT;
}

void ol_pe_settle_imports(ol_linked *linked)
{
    static const char pointer[] = ".refptr.";
    struct importer importer = {.linked = linked};
    OL_KEEP(&importer.arena, &importer.by_name);
    index_imports(&importer);
    for (size_t i = 0; i < linked->symbols->names.count; i++) {
        const char *text = linked->symbols->resolver->globals.items[i]->name;
        ol_name *name = &linked->symbols->names.items[i];
        if (ol_starts_with(text, OL_IMPORT_PREFIX))
            settle_slot(&importer, text, &name->target);
        else if (!ol_starts_with(text, pointer))
            settle_plain(&importer, text, &name->target);
        else if (name->standing == OL_LEFT_OUT && !name->target.place.address.is_known)
            settle_pointer(&importer, text + strlen(pointer), &name->target);
    }
    ol_arena_free(&importer.arena);
}
