/* Each record's place is foretold without its field: by .eh_frame_hdr, or by the order of its
 * neighbours. For an object with records for f, g and h, where g was collected:
 *
 *     f   is where the map puts the section
 *     g   has no address, so its record is discarded
 *     h   should follow f's, and does if the record there has the same body and CIE
 *
 * Where that fails, a record is found by the function that it names, which is reading it back. */
#include "layout/linked/unwind/index.h"

#include "layout/linked/symbols/symbols.h"
#include "layout/linked/treatment.h"

struct placer {
    const ol_linked *linked;
    const ol_input *input;
    const ol_comparison *comparison;
    const struct table *table;
    uint64_t header_size;  /* of a record, before the function's address */
    ol_fact next;          /* where the next record would be if they stay in order */
    bool may_be_discarded; /* the whole section, by a script */
};

/* The address of the function that the record at `offset` describes. */
static ol_fact function_of(const struct placer *placer, uint64_t offset)
{
    const ol_comparison *comparison = placer->comparison;
    offset += placer->header_size;
    OL_EACH_RELOCATION_AT (relocation, &comparison->relocations, offset) {
        const ol_reloc_type *type = ol_arch_type(comparison->arch, relocation->type);
        if (!type || !type->formula.code[0] || relocation->symbol >= placer->input->symbol_count)
            continue;
        const ol_symbol *symbol = &placer->input->symbols[relocation->symbol];
        ol_place function = ol_place_of(placer->input, symbol->section, symbol->value);
        function.address.value = ol_function_at(
            &placer->linked->layout, function.output ? function.output->number : 0,
            function.address.value +
                (uint64_t)ol_addend_of(placer->input->object, relocation, comparison->contents));
        return function.address;
    }
    return ol_missing(OL_NOTE_RECORD_DISCARDED);
}

/* The FDE of an empty function is dropped, and the next function has the same address. */
static bool covers_code(const struct placer *placer, uint64_t offset)
{
    ol_cursor range = {
        .rest = ol_skip(placer->comparison->contents, offset + FRAME_HEADER_SIZE + WORD_SIZE)};
    return ol_take(&range, WORD_SIZE);
}

struct cie {
    uint64_t offset, size;
    ol_fact
        next; /* where its next FDE would be if those of each CIE stay together, as under gold */
};

/* An input's record that is being looked for. */
struct wanted {
    uint64_t offset, size;
    uint64_t function;
    const struct cie *cie; /* NULL outside .eh_frame */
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

static const struct record *if_next(const struct placer *placer, ol_fact address,
                                    struct wanted wanted)
{
    const struct record *record = if_alike(placer, ol_record_from(placer->table, address), wanted);
    if (!record || !wanted.cie)
        return record;
    /* Its length may have changed with the padding. */
    const ol_output_section *output = placer->table->output;
    struct frame there;
    ol_read_frame(&placer->linked->layout, output->bytes, record->cie, &there);
    uint64_t end = wanted.cie->offset + OL_MIN(wanted.cie->size, there.size);
    return ol_first_difference(placer->comparison, wanted.cie->offset + WORD_SIZE, end, output,
                               output->address + record->cie + WORD_SIZE) == end
               ? record
               : NULL;
}

/* Where the record should be, or NULL. `*is_sure` says that the output's own index has it there. */
static const struct record *foretell(const struct placer *placer, struct wanted wanted,
                                     bool *is_sure)
{
    const struct record *record =
        wanted.cie ? if_alike(placer, ol_record_in_header(placer->linked, wanted.function), wanted)
                   : NULL;
    *is_sure = record;
    record = record ? record : if_next(placer, placer->next, wanted);
    return record || !wanted.cie ? record : if_next(placer, wanted.cie->next, wanted);
}

/* An entry of .ARM.exidx may have its steps in a table. Folding functions can leave two entries for
 * one function, and folding tables one entry for two. */
static bool has_same_table(const struct placer *placer, const struct record *record,
                           struct wanted wanted)
{
    ol_fact table = placer->table == &placer->linked->unwind->exidx
                        ? function_of(placer, wanted.offset + WORD_SIZE)
                        : (ol_fact){0};
    uint64_t place = record->address + WORD_SIZE;
    return !table.is_known ||
           (uint32_t)(place + (uint64_t)ol_sign_extend(ol_output_word(&placer->linked->layout,
                                                                      placer->table->output, place),
                                                       31)) == table.value;
}

/* The one place where a field has a say in where it is. The foretold record stays unless others
 * name the function and suit it better; so where none does, its field is wrong. */
static const struct record *find_record(const struct placer *placer, struct wanted wanted,
                                        enum ol_certainty *certainty)
{
    bool is_sure, is_named = false;
    const struct record *foretold = foretell(placer, wanted, &is_sure), *named, *best = NULL;
    unsigned best_score = 0;
    for (size_t turn = 0;
         !is_sure && (named = ol_record_naming(placer->table, wanted.function, turn)); turn++) {
        bool is_foretold = foretold && named->address == foretold->address;
        unsigned score = is_foretold || if_alike(placer, named, wanted)
                             ? 1U + is_foretold + 2 * has_same_table(placer, named, wanted)
                             : 0;
        if (score > best_score) {
            best = is_foretold ? foretold : named;
            best_score = score;
        }
        is_named = true;
    }
    *certainty = is_named && (!best || best != foretold) ? OL_READ_BACK : OL_DERIVED;
    return is_named ? best : foretold;
}

/* An entry of .ARM.exidx holds until the next, so a linker drops one that repeats the one before.
 */
static bool is_repeat(const struct placer *placer, struct wanted wanted)
{
    const struct record *before =
        if_alike(placer, ol_record_covering(placer->table, wanted.function), wanted);
    return before && has_same_table(placer, before, wanted);
}

/* Why a live function's record is not in the output. */
static enum ol_note why_absent(const struct placer *placer, struct wanted wanted, bool is_named)
{
    bool is_exidx = placer->table == &placer->linked->unwind->exidx;
    if (placer->may_be_discarded || (wanted.cie && !covers_code(placer, wanted.offset)) ||
        (is_exidx && (is_named || is_repeat(placer, wanted))))
        return OL_NOTE_RECORD_DISCARDED;
    return is_named ? OL_NOTE_STRANGE_RECORD : OL_NOTE_NO_FRAME;
}

static ol_fact place_record(struct placer *placer, uint64_t offset, uint64_t size, struct cie *cie)
{
    ol_fact function = function_of(placer, offset);
    if (!function.is_known)
        return ol_missing(function.note == OL_NOTE_UNLOCATED ? OL_NOTE_UNLOCATED
                                                             : OL_NOTE_RECORD_DISCARDED);
    struct wanted wanted = {offset, size, function.value, cie};
    enum ol_certainty certainty;
    const struct record *found = find_record(placer, wanted, &certainty);
    if (!found)
        return ol_missing(why_absent(placer, wanted, certainty == OL_READ_BACK));
    placer->next = ol_known(found->address + found->size, OL_DERIVED);
    if (cie)
        cie->next = placer->next;
    return ol_known(found->address, OL_MAX(certainty, function.certainty));
}

struct placed {
    ol_run run;
    struct cie cie; /* if it is one */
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
        OL_PUSH(list, (struct placed){{at, ol_missing(OL_NOTE_RECORD_DISCARDED)},
                                      {at, .size = frame.size}});
        size_t index =
            OL_PARTITION(list->items, list->count - 1, placed, placed->run.offset < frame.cie);
        if (frame.is_cie)
            continue;
        struct placed *cie = &list->items[index];
        ol_fact address = place_record(placer, at, frame.size, &cie->cie);
        if (!address.is_known && address.note != OL_NOTE_RECORD_DISCARDED &&
            !cie->run.address.is_known)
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
        OL_PUSH(list,
                (struct placed){.run = {at, place_record(placer, at, EXIDX_ENTRY_SIZE, NULL)}});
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
        ol_fact address = place_record(placer, at, sframe.address_size + WORD_SIZE, NULL);
        OL_PUSH(list, (struct placed){.run = {at, address}});
    }
}

void ol_linked_place_records(const ol_linked *linked, const ol_input *input, size_t section,
                             const ol_comparison *comparison)
{
    ol_placement *placement = &input->placements[section];
    enum ol_treatment treatment = ol_treatment_of(input, section);
    struct placer placer = {linked,
                            input,
                            comparison,
                            &linked->unwind->exidx,
                            0,
                            placement->start,
                            .may_be_discarded = !placement->start.is_known && linked->map &&
                                                linked->linker->map_lists_unwind_tables};
    void (*place)(struct placer *, placed_list *) = place_exidx;
    if (treatment == OL_TREAT_FRAMES) {
        placer.table = &linked->unwind->frames;
        placer.header_size = FRAME_HEADER_SIZE;
        place = place_frames;
    } else if (treatment == OL_TREAT_SFRAME) {
        placer.table = &linked->unwind->sframe;
        place = place_sframe;
    }
    /* A script may scatter the table, so that its records cannot be told apart. */
    if (!placer.table->output || (placement->output && placement->output->size &&
                                  placement->output->number != placer.table->output->number)) {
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
                       ol_place *place)
{
    const ol_input *input = site->target.input;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *label = &input->symbols[i];
        if (label->place == OL_SYMBOL_IN_SECTION &&
            label->section == site->target.definition->section && label->value == offset &&
            ol_linked_find_symbol(linked, input, label, place))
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
    uint64_t offset = ol_offset_of_piece(symbol, site->addend);
    uint64_t places[4];
    size_t count = 0;
    ol_place label;
    if (find_label(linked, site, offset, &label))
        places[count++] = label.address.value;
    if (!offset && placement->start.is_known)
        places[count++] = placement->start.value;
    if (!offset && output) {
        places[count++] = output->address;
        places[count++] = output->address + output->size;
    }
    /* Without a table, mold leaves the label undefined. */
    if (!offset && !output)
        places[count++] = 0;
    if (choice >= count)
        return ol_missing(OL_NOTE_TARGET_UNLOCATED);
    ol_fact address = ol_known(places[choice] - offset + symbol->value, OL_DERIVED);
    address.has_more = choice + 1 < count;
    return address;
}
