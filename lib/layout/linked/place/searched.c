/* Places sections without a map: by the symbols that they define or, failing that, by their bytes.
 * A section that could be in several places, or in none, stays unlocated.
 *
 * If add is at offset 0x10 of .text, and the output lists it at 0x1150, the section should be at
 * 0x1140. It is taken to be there once its bytes agree, apart from what relocations may change. */
#include "layout/linked/place/place.h"

#include "arch/rewrite.h"
#include "base/file.h"
#include "layout/linked/place/compare.h"
#include "layout/linked/symbols/symbols.h"
#include "layout/linked/treatment.h"

/* Shorter code turns up by chance, so it does not show that a file was linked. */
enum { TELLING_SIZE = 32, SHORTEST_NEEDLE = 2 };

struct search {
    ol_linked *linked;
    ol_input *input;
    ol_comparison comparison;
    const ol_symbol **anchors; /* by section: its most telling symbol that the output has */
    bool is_in_link;
};

static bool may_lose_bytes(const struct search *search, size_t section)
{
    return ol_arch_deletes_code(search->linked->layout.arch) &&
           search->input->sections[section].flags & OL_SECTION_CODE;
}

static int weight_of(const ol_symbol *symbol)
{
    enum { NONE, MAY_HAVE_LOST, MAY_HAVE_NAMESAKES, SURE };
    if (!symbol)
        return NONE;
    if (symbol->binding == OL_BIND_GLOBAL)
        return SURE;
    return symbol->binding == OL_BIND_LOCAL ? MAY_HAVE_NAMESAKES : MAY_HAVE_LOST;
}

static void choose_anchors(struct search *search)
{
    const ol_input *input = search->input;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        ol_place place;
        if (symbol->place != OL_SYMBOL_IN_SECTION)
            continue;
        const ol_symbol *rival = search->anchors[symbol->section];
        /* Where bytes are deleted, only the first symbol is at a known distance from the start. */
        bool by_place =
            may_lose_bytes(search, symbol->section) && rival && rival->value != symbol->value;
        if ((by_place ? symbol->value < rival->value : weight_of(symbol) > weight_of(rival)) &&
            ol_linked_find_symbol(search->linked, input, symbol, &place))
            search->anchors[symbol->section] = symbol;
    }
}

/* What is left in the output of the bytes before an anchor, which may begin with padding. */
static uint64_t distance_from_start(const struct search *search, const ol_symbol *anchor)
{
    const ol_relocations *list = &search->comparison.relocations;
    bool is_padded = may_lose_bytes(search, anchor->section) && list->count &&
                     !list->items[0].offset &&
                     ol_arch_is_padding(search->comparison.arch, list->items[0].type);
    return anchor->value - (is_padded ? OL_MIN((uint64_t)list->items[0].addend, anchor->value) : 0);
}

static void place_by_symbol(struct search *search, size_t index)
{
    const ol_symbol *anchor = search->anchors[index];
    bool is_member = ol_state_of(search->input)->is_member;
    ol_place place;
    if (!ol_linked_find_symbol(search->linked, search->input, anchor, &place))
        return;
    uint64_t address = place.address.value - distance_from_start(search, anchor);
    const ol_output_section *output = place.output;
    /* A weak definition may have lost to a copy with the same bytes, and a member may not have been
     * needed. */
    bool is_sure = anchor->binding == OL_BIND_GLOBAL && !is_member;
    bool may_have_lost = anchor->binding != OL_BIND_GLOBAL && anchor->binding != OL_BIND_LOCAL;
    ol_placement placement = {ol_known(address, may_have_lost ? OL_AMBIGUOUS : OL_DERIVED),
                              .output = output};
    if (address - output->address > output->size)
        return;
    if (!ol_comparison_fits(search->linked, &search->comparison, &placement)) {
        if (!is_sure || may_lose_bytes(search, index))
            return;
        ol_linked_check_bytes(search->linked, search->input, index, &search->comparison,
                              &placement);
        if (ol_state_of(search->input)->problem.error.code)
            return;
    }
    placement.is_doubtful = !is_sure;
    search->input->placements[index] = placement;
    search->is_in_link |= !is_member || anchor->binding == OL_BIND_GLOBAL;
}

/* The longest stretch that no relocation can change; where bytes are deleted, the first. */
static ol_bytes find_needle(const ol_comparison *comparison, bool is_code)
{
    bool from_start = is_code && ol_arch_deletes_code(comparison->arch);
    ol_bytes needle = {0};
    uint64_t from = 0;
    for (size_t i = 0; i <= comparison->relocations.count; i++) {
        const ol_relocation *relocation =
            i < comparison->relocations.count ? &comparison->relocations.items[i] : NULL;
        bool is_wide =
            relocation && is_code && ol_rewrites_of(comparison->arch, relocation->type).count;
        uint64_t to =
            OL_MIN(relocation ? relocation->offset : UINT64_MAX, comparison->contents.size);
        uint64_t lead = is_wide && !from_start ? OL_REWRITE_MAX_LEAD : 0;
        if (to > from + lead + needle.size)
            needle = (ol_bytes){comparison->contents.data + from, to - lead - from};
        if (from_start || !relocation)
            break;
        from = OL_MAX(from, to + (is_wide ? OL_REWRITE_MAX_SIZE
                                          : OL_MIN(ol_field_size(comparison, relocation),
                                                   comparison->contents.size)));
    }
    return needle;
}

static bool may_hold(const ol_output_section *output, const ol_section *section)
{
    const uint32_t kind = OL_SECTION_ALLOC | OL_SECTION_TLS;
    const uint32_t rights = section->flags & (OL_SECTION_CODE | OL_SECTION_WRITE);
    if (!(section->flags & OL_SECTION_ALLOC))
        return ol_same(output->name, section->name);
    return !((output->flags ^ section->flags) & kind) && (output->flags & rights) == rights;
}

static void place_by_bytes(struct search *search, size_t index)
{
    const ol_layout *layout = &search->linked->layout;
    const ol_section *section = &search->input->sections[index];
    ol_bytes needle = find_needle(&search->comparison, section->flags & OL_SECTION_CODE);
    if (section->flags & OL_SECTION_DEBUG && !ol_output_named(layout, section->name))
        search->input->placements[index].start.note = OL_NOTE_SECTION_DISCARDED;
    if (needle.size < SHORTEST_NEEDLE)
        return;
    uint64_t offset = (uint64_t)(needle.data - search->comparison.contents.data);
    ol_placement found = {0};
    size_t count = 0;
    for (size_t i = 0; i < layout->output_count && count < 2; i++) {
        const ol_output_section *output = &layout->outputs[i];
        ol_bytes rest = may_hold(output, section) ? ol_skip(output->bytes, offset) : (ol_bytes){0};
        const uint8_t *at;
        while (count < 2 && rest.size &&
               (at = memmem(rest.data, rest.size, needle.data, needle.size))) {
            uint64_t address = output->address + (uint64_t)(at - output->bytes.data) - offset;
            ol_placement placement = {ol_known(address, OL_DERIVED), .output = output};
            if (ol_align_up(address, ol_alignment_of(search->input, index)) == address &&
                ol_comparison_fits(search->linked, &search->comparison, &placement) && !count++)
                found = placement;
            rest = ol_skip(rest, (uint64_t)(at - rest.data) + 1);
        }
    }
    if (count != 1)
        return;
    found.is_doubtful = true;
    search->input->placements[index] = found;
    search->is_in_link |= section->flags & OL_SECTION_ALLOC &&
                          (section->size >= TELLING_SIZE || !ol_state_of(search->input)->is_member);
}

static void place_input(struct search *search)
{
    ol_linked *linked = search->linked;
    ol_input *input = search->input;
    ol_linked_input *state = ol_state_of(input);
    choose_anchors(search);
    /* With symbols to go by, a member that has none of them in the output needs no search. */
    bool has_symbols = !ol_linked_is_stripped(linked);
    for (int by_bytes = 0; by_bytes < 2; by_bytes++) {
        if (by_bytes && state->is_member && has_symbols && !search->is_in_link)
            break;
        for (size_t i = 1; i < input->section_count && !state->problem.error.code; i++) {
            enum ol_treatment treatment = ol_treatment_of(input, i);
            if ((treatment != OL_TREAT_COPY && treatment != OL_TREAT_SFRAME &&
                 treatment != OL_TREAT_OTHER) ||
                input->placements[i].start.is_known || (!by_bytes && !search->anchors[i]) ||
                !ol_comparison_load(&search->comparison, linked, input, i, &state->problem.error))
                continue;
            if (by_bytes)
                place_by_bytes(search, i);
            else
                place_by_symbol(search, i);
        }
    }
    if (search->is_in_link)
        return;
    state->is_wanted = !state->is_member;
    for (size_t i = 1; i < input->section_count; i++)
        input->placements[i] = (ol_placement){.start = ol_missing(OL_NOTE_UNLOCATED)};
    if (has_symbols)
        ol_linked_reject(linked, input, OL_ERROR_NOT_IN_LINK, NULL, 0);
}

/* Without a map, merged pieces may be anywhere in the sections that usually hold them. */
static void list_gaps(ol_linked *linked)
{
    ol_layout *layout = &linked->layout;
    /* Firmware keeps its constants among the code. */
    bool has_constants = ol_output_named(layout, ".rodata");
    for (size_t i = 0; i < layout->output_count; i++) {
        const ol_output_section *output = &layout->outputs[i];
        if (output->flags & OL_SECTION_MERGE || strstr(output->name, "rodata") ||
            !(output->flags & OL_SECTION_ALLOC) || ol_same(output->name, ".sdata") ||
            (!has_constants && ol_same(output->name, ".text")))
            OL_PUSH(&linked->layout.gaps, (ol_region){output, output->address, output->size});
    }
}

void ol_linked_place_by_search(ol_linked *linked)
{
    ol_layout *layout = &linked->layout;
    struct search search = {.linked = linked};
    bool found_any = false;
    OL_EACH (input, &linked->inputs) {
        search.input = *input;
        search.is_in_link = false;
        search.anchors = OL_ALLOCATE(const ol_symbol *, (*input)->section_count);
        place_input(&search);
        free(search.anchors);
        found_any |= ol_state_of(*input)->is_wanted;
    }
    ol_relocations_free(&search.comparison.relocations);
    if (!found_any && linked->inputs.count)
        ol_layout_fail(layout, (ol_problem){{.code = OL_ERROR_NOT_IN_LINK},
                                            linked->inputs.items[0]->object->file->holder->name,
                                            .other_file = layout->output->file->name});
    list_gaps(linked);
}
