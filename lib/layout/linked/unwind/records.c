/* Each record is placed on its own: by the order of its neighbours, by .eh_frame_hdr, or else by
 * the function that it names. For an object with records for f, g and h, where g was collected:
 *
 *     f    is where the map puts the section
 *     g    has no address, so its record is discarded
 *     h    should follow f's. It does if the record there has the same body and names h.
 *
 * Only the last way reads the field that is to be checked, so only that is read back. */
#include "layout/linked/unwind/index.h"

#include "layout/linked/symbols/symbols.h"
#include "layout/linked/treatment.h"

struct placer {
    const ol_linked *linked;
    const ol_input *input;
    const ol_comparison *comparison;
    const struct table *table;
    uint64_t header_size; /* of a record, before the function's address */
    ol_fact next;         /* where the next record would be if they stay in order */
};

/* The address of the function that the record at `offset` describes. */
static ol_fact function_of(const struct placer *placer, uint64_t offset)
{
    const ol_comparison *comparison = placer->comparison;
    const ol_relocations *list = &comparison->relocations;
    offset += placer->header_size;
    for (size_t i = ol_relocations_from(list, offset);
         i < list->count && list->items[i].offset == offset; i++) {
        const ol_relocation *relocation = &list->items[i];
        const ol_reloc_type *type = ol_arch_type(comparison->arch, relocation->type);
        ol_patch field;
        if (!type || !type->formula.code[0] || relocation->symbol >= placer->input->symbol_count ||
            !ol_patch_read(&field, type->field, comparison->header,
                           ol_skip(comparison->contents, offset)))
            continue;
        const ol_symbol *symbol = &placer->input->symbols[relocation->symbol];
        ol_fact function = ol_place_of(placer->input, symbol->section, symbol->value).address;
        function.value +=
            (uint64_t)(relocation->has_addend ? relocation->addend : ol_patch_stored(&field));
        return function;
    }
    return ol_missing(OL_NOTE_RECORD_DISCARDED);
}

/* The FDE of an empty function is dropped, and the next function has the same address. */
static bool covers_code(const struct placer *placer, uint64_t offset)
{
    ol_cursor range = {
        .rest = ol_skip(placer->comparison->contents, offset + FRAME_HEADER_SIZE + WORD_SIZE)};
    return placer->header_size && ol_take(&range, WORD_SIZE);
}

/* An input's record that is being looked for. */
struct wanted {
    uint64_t offset, size;
    uint64_t function;
};

static const struct record *if_alike(const struct placer *placer, const struct record *record,
                                     struct wanted wanted)
{
    if (!record)
        return NULL;
    /* GNU ld pads and trims the end of a record. */
    uint64_t from = wanted.offset + placer->header_size;
    uint64_t end = wanted.offset + OL_MIN(wanted.size, record->size);
    return ol_first_difference(placer->comparison, from, end, placer->table->output,
                               record->address + placer->header_size) == end
               ? record
               : NULL;
}

static bool names_function(const struct record *record, struct wanted wanted)
{
    return record && record->function == wanted.function;
}

/* Where the record should be, going by its neighbours and by .eh_frame_hdr. Where none of those
 * names the function, it is the likeliest that has the same body, or NULL. */
static const struct record *foretell(const struct placer *placer, struct wanted wanted,
                                     ol_fact sibling)
{
    const struct record *next =
        if_alike(placer, ol_record_from(placer->table, placer->next), wanted);
    if (names_function(next, wanted))
        return next;
    const struct record *beside = if_alike(placer, ol_record_from(placer->table, sibling), wanted);
    if (names_function(beside, wanted))
        return beside;
    const struct record *listed = NULL;
    if (placer->table == &placer->linked->unwind->frames)
        listed = if_alike(placer, ol_record_in_header(placer->linked, wanted.function), wanted);
    if (listed)
        return listed;
    return next ? next : beside;
}

/* Looks the record up by the very field that is to be checked. `*has_any` says whether the function
 * has a record at all. */
static const struct record *read_back(const struct placer *placer, struct wanted wanted,
                                      bool *has_any)
{
    const record_list *list = &placer->table->by_function;
    *has_any = false;
    for (size_t i =
             OL_PARTITION(list->items, list->count, record, record->function < wanted.function);
         i < list->count && list->items[i].function == wanted.function; i++) {
        *has_any = true;
        if (if_alike(placer, &list->items[i], wanted))
            return &list->items[i];
    }
    return NULL;
}

/* `sibling` is where the record would be if those of each CIE stay together, as under gold. */
static ol_fact place_record(struct placer *placer, uint64_t offset, uint64_t size, ol_fact *sibling)
{
    ol_fact function = function_of(placer, offset);
    if (!function.is_known)
        return ol_missing(function.note == OL_NOTE_UNLOCATED ? OL_NOTE_UNLOCATED
                                                             : OL_NOTE_RECORD_DISCARDED);
    struct wanted wanted = {offset, size, function.value};
    const struct record *found = foretell(placer, wanted, *sibling);
    bool is_read_back = false;
    if (!names_function(found, wanted)) {
        const struct record *named = read_back(placer, wanted, &is_read_back);
        /* Where no record names the function, the foretold one stays: its field is wrong. */
        if (is_read_back)
            found = named;
    }
    if (!found)
        return ol_missing(is_read_back && covers_code(placer, offset) ? OL_NOTE_STRANGE_RECORD
                                                                      : OL_NOTE_RECORD_DISCARDED);
    placer->next = *sibling = ol_known(found->address + found->size, OL_DERIVED);
    return ol_known(found->address,
                    OL_MAX(is_read_back ? OL_READ_BACK : OL_DERIVED, function.certainty));
}

struct placed {
    ol_run run;
    ol_fact sibling; /* of a CIE */
};

typedef OL_VECTOR(struct placed) placed_list;

/* A CIE is wherever the first of its live FDEs says. */
static void place_frames(struct placer *placer, placed_list *list)
{
    const ol_output_section *output = placer->table->output;
    const ol_layout *layout = &placer->linked->layout;
    struct frame frame, there;
    for (uint64_t at = 0; ol_read_frame(layout, placer->comparison->contents, at, &frame);
         at += frame.size) {
        OL_PUSH(list, (struct placed){.run = {at, ol_missing(OL_NOTE_RECORD_DISCARDED)}});
        size_t index =
            OL_PARTITION(list->items, list->count - 1, placed, placed->run.offset < frame.cie);
        if (frame.is_cie)
            continue;
        struct placed *cie = &list->items[index];
        ol_fact address = place_record(placer, at, frame.size, &cie->sibling);
        if (ol_note_status(address.note) == OL_STATUS_UNKNOWN && !cie->run.address.is_known)
            cie->run.address = address;
        if (address.is_known && !cie->run.address.is_known &&
            ol_read_frame(layout, output->bytes, address.value - output->address, &there))
            cie->run.address = ol_known(output->address + there.cie, OL_DERIVED);
        list->items[list->count - 1].run.address = address;
    }
}

static void place_exidx(struct placer *placer, placed_list *list)
{
    for (uint64_t at = 0; ol_fits(placer->comparison->contents, at, EXIDX_ENTRY_SIZE);
         at += EXIDX_ENTRY_SIZE)
        OL_PUSH(list, (struct placed){
                          .run = {at, place_record(placer, at, EXIDX_ENTRY_SIZE, &(ol_fact){0})}});
}

/* Only a record's first two fields are as they were: the rest says where its rows went. */
static void place_sframe(struct placer *placer, placed_list *list)
{
    const ol_comparison *comparison = placer->comparison;
    struct sframe sframe;
    OL_PUSH(list, (struct placed){.run = {0, ol_missing(OL_NOTE_REBUILT)}});
    if (!ol_read_sframe(comparison->contents, comparison->header->big_endian, &sframe))
        return;
    placer->next = ol_missing(OL_NOTE_NONE);
    for (uint64_t i = 0; i < sframe.count; i++) {
        uint64_t at = sframe.first + i * sframe.record_size;
        ol_fact address = place_record(placer, at, sframe.address_size + WORD_SIZE, &(ol_fact){0});
        /* Every live function keeps its record. */
        if (!address.is_known && function_of(placer, at).is_known)
            address.note = OL_NOTE_STRANGE_RECORD;
        OL_PUSH(list, (struct placed){.run = {at, address}});
    }
}

void ol_linked_place_records(const ol_linked *linked, const ol_input *input, size_t section,
                             const ol_comparison *comparison)
{
    ol_placement *placement = &input->placements[section];
    enum ol_treatment treatment = ol_treatment_of(input, section);
    struct placer placer = {linked, input, comparison, &linked->unwind->exidx, 0, placement->start};
    void (*place)(struct placer *, placed_list *) = place_exidx;
    if (treatment == OL_TREAT_FRAMES) {
        placer.table = &linked->unwind->frames;
        placer.header_size = FRAME_HEADER_SIZE;
        place = place_frames;
    } else if (treatment == OL_TREAT_SFRAME) {
        placer.table = &linked->unwind->sframe;
        place = place_sframe;
    }
    /* A script may put the table inside another section, where its records cannot be told apart. */
    if (!placer.table->output || (placement->output && placement->output->size &&
                                  placement->output != placer.table->output)) {
        placement->is_doubtful = true;
        return;
    }
    OL_LOCAL placed_list list = {0};
    place(&placer, &list);
    if (!list.count)
        return;
    ol_run *runs = OL_NEW(&input->object->arena, ol_run, list.count);
    OL_EACH (placed, &list)
        runs[placement->run_count++] = placed->run;
    placement->runs = runs;
    placement->output = placer.table->output;
    placement->counts_from_start = placer.table->counts_from_start;
}

static bool find_label(const ol_linked *linked, const ol_site *site, uint64_t offset,
                       uint64_t *address)
{
    const ol_input *input = site->target.input;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *label = &input->symbols[i];
        if (label->place == OL_SYMBOL_IN_SECTION &&
            label->section == site->target.definition->section && label->value == offset &&
            ol_linked_find_symbol(linked, input, label, address))
            return true;
    }
    return false;
}

/* The start files label the start of the table, which is in no record. Each linker puts that
 * somewhere else: where its symbol table or its map says, or at either end of the whole. */
ol_fact ol_linked_frames_address(const ol_linked *linked, const ol_site *site, size_t choice)
{
    const ol_symbol *symbol = site->target.definition;
    const ol_placement *placement = &site->target.input->placements[symbol->section];
    const ol_output_section *output = linked->unwind->frames.output;
    uint64_t offset =
        symbol->value + (symbol->kind == OL_KIND_SECTION ? (uint64_t)site->addend : 0);
    uint64_t places[4];
    size_t count = find_label(linked, site, offset, &places[0]);
    if (!offset && placement->start.is_known)
        places[count++] = placement->start.value;
    if (!offset && output) {
        places[count++] = output->address;
        places[count++] = output->address + output->size;
    }
    if (choice >= count)
        return ol_missing(OL_NOTE_TARGET_UNLOCATED);
    ol_fact address =
        ol_known(places[choice] - offset + symbol->value, choice ? OL_AMBIGUOUS : OL_DERIVED);
    address.has_more = choice + 1 < count;
    return address;
}
