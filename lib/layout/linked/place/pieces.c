/* A map names a section but does not number it, so each of its pieces has to be matched with a
 * section of the file. Among namesakes, their sizes, symbols and bytes decide.
 *
 * Clang's -fno-unique-section-names calls every function's section .text. The line
 * `.text 0x1150 0x14 a.o` is then the one of 0x14 bytes whose function the output lists at 0x1150
 * or, in a stripped output, the first unused one whose bytes are there. */
#include "layout/linked/place/place.h"

#include "layout/linked/place/compare.h"
#include "layout/linked/symbols/symbols.h"
#include "layout/linked/treatment.h"
#include "read/coff/coff.h"

/* A section that a piece may be. */
struct candidate {
    ol_input *input;
    uint32_t section;
    uint32_t next; /* with the same name, as a place among the candidates, plus 1 */
    bool is_taken, differs;
    bool is_dead;      /* it went with the function that it describes, and counts as taken */
    ol_fact listed_at; /* where the output's symbols put it; only looked up among namesakes */
};

struct matcher {
    ol_linked *linked;
    const ol_output_section *const *outputs;
    ol_input_section *sources;
    uint32_t *first_piece, *next_piece;     /* by file and by piece, plus 1 */
    OL_VECTOR(struct candidate) candidates; /* of the current file */
    OL_VECTOR(struct candidate *) listed;   /* those with a `listed_at`, in that order */
    ol_comparison comparison;
};

static bool size_agrees(const ol_linked *linked, const struct candidate *match,
                        const ol_map_piece *piece)
{
    const ol_section *section = &match->input->sections[match->section];
    uint64_t size = section->expanded_size;
    if (size == piece->size)
        return true;
    if (section->flags & OL_SECTION_CODE)
        return ol_arch_deletes_code(linked->layout.arch) && piece->size < size;
    enum ol_treatment treatment = ol_treatment_of(match->input, match->section);
    return treatment == OL_TREAT_COPY || treatment == OL_TREAT_PDATA ? size == piece->original_size
                                                                     : treatment != OL_TREAT_OTHER;
}

/* Data that starts with the address of a function is dropped with that function. */
static bool describes_dead_code(const struct candidate *match, const ol_relocations *list)
{
    const ol_input *input = match->input;
    if (input->sections[match->section].flags & OL_SECTION_CODE || !list->count ||
        list->items[0].symbol >= input->symbol_count)
        return false;
    const ol_symbol *symbol = &input->symbols[list->items[0].symbol];
    return symbol->binding == OL_BIND_LOCAL &&
           input->sections[symbol->section].flags & OL_SECTION_CODE &&
           input->placements[symbol->section].start.note == OL_NOTE_SECTION_DISCARDED;
}

static const ol_output_section *output_of(const struct matcher *matcher, size_t piece)
{
    const ol_link_map *map = matcher->linked->map;
    size_t after = OL_PARTITION(map->sections.items, map->sections.count, section,
                                section->first_piece <= piece);
    return after ? matcher->outputs[after - 1] : NULL;
}

static bool is_plausible(struct matcher *matcher, const struct candidate *match,
                         const ol_output_section *output, uint64_t address)
{
    ol_comparison *comparison = &matcher->comparison;
    return (!match->listed_at.is_known || match->listed_at.value == address) &&
           ol_comparison_load(comparison, matcher->linked, match->input, match->section,
                              &(ol_error){0}) &&
           !describes_dead_code(match, &comparison->relocations) &&
           (ol_treatment_of(match->input, match->section) != OL_TREAT_COPY ||
            ol_comparison_fits(matcher->linked, comparison,
                               &(ol_placement){ol_known(address, OL_DERIVED), .output = output}));
}

static struct candidate *candidate_at(const struct matcher *matcher, uint32_t number)
{
    return number && number <= matcher->candidates.count ? &matcher->candidates.items[number - 1]
                                                         : NULL;
}

static bool is_free_for(const struct matcher *matcher, const struct candidate *match,
                        const ol_map_piece *piece)
{
    return !match->is_taken && size_agrees(matcher->linked, match, piece);
}

/* A namesake that was collected as garbage may have the same bytes, but has no symbol there. */
static struct candidate *choose_by_symbol(struct matcher *matcher, const ol_map_piece *piece,
                                          const ol_output_section *output)
{
    struct candidate **listed = matcher->listed.items;
    for (size_t i = OL_PARTITION(listed, matcher->listed.count, entry,
                                 (*entry)->listed_at.value < piece->address);
         i < matcher->listed.count && listed[i]->listed_at.value == piece->address; i++) {
        struct candidate *match = listed[i];
        if (ol_piece_is_named(piece, match->input->sections[match->section].name) &&
            is_free_for(matcher, match, piece) &&
            is_plausible(matcher, match, output, piece->address))
            return match;
    }
    return NULL;
}

/* Among namesakes, the first that is free and has the piece's size, symbols and bytes. */
static struct candidate *choose(struct matcher *matcher, struct candidate *first, size_t number)
{
    const ol_map_piece *piece = &matcher->linked->map->pieces.items[number];
    const ol_output_section *output =
        first->next && !piece->address_unknown ? output_of(matcher, number) : NULL;
    struct candidate *named = output ? choose_by_symbol(matcher, piece, output) : NULL;
    if (named)
        return named;
    struct candidate *sized = NULL;
    for (struct candidate *match = first; match; match = candidate_at(matcher, match->next)) {
        if (!is_free_for(matcher, match, piece))
            continue;
        if (!output || is_plausible(matcher, match, output, piece->address))
            return match;
        sized = sized ? sized : match;
    }
    first->differs |= !sized;
    return sized;
}

/* GNU ld credits sections of its own to the first file, but none of them is code. */
static bool must_be_in_file(const ol_map_piece *piece)
{
    return piece->size &&
           ol_bytes_start_with((ol_bytes){(const uint8_t *)piece->name, piece->name_length},
                               ".text") &&
           !memmem(piece->name, piece->name_length, "stub", strlen("stub"));
}

static void match_piece(struct matcher *matcher, const ol_input *input, ol_dict *by_name,
                        size_t number)
{
    ol_linked *linked = matcher->linked;
    const ol_map_piece *piece = &linked->map->pieces.items[number];
    uint32_t *head = ol_dict_put(by_name, piece->name, piece->name_length);
    struct candidate *first = candidate_at(matcher, *head);
    bool has_namesakes = first && (first->next || first->is_taken);
    /* One that is taken stays at the head, to show that there were several. */
    while (first && first->is_taken && first->next && candidate_at(matcher, first->next)->is_taken)
        first = candidate_at(matcher, *head = first->next);
    if (!first && must_be_in_file(piece) && !ol_state_of(input)->is_among_imports)
        ol_linked_reject(linked, input, OL_ERROR_OTHER_SECTIONS,
                         ol_arena_copy(&linked->layout.arena, piece->name, piece->name_length), 0);
    struct candidate *match = first ? choose(matcher, first, number) : NULL;
    if (match) {
        match->is_taken = true;
        match->input->placements[match->section] = (ol_placement){
            ol_missing(OL_NOTE_NONE),
            .is_doubtful = has_namesakes && !(match->listed_at.is_known &&
                                              match->listed_at.value == piece->address)};
        matcher->sources[number] = (ol_input_section){match->input, match->section};
    }
}

static void list_candidates(struct matcher *matcher, ol_input *const *inputs, size_t count,
                            ol_dict *by_name)
{
    matcher->candidates.count = matcher->listed.count = 0;
    ol_dict_reserve(by_name, inputs[0]->section_count / 2);
    for (size_t i = 0; i < count; i++) {
        for (uint32_t k = (uint32_t)inputs[i]->section_count; --k > 0;) {
            const ol_section *section = &inputs[i]->sections[k];
            if (section->role != OL_SECTION_CONTENT)
                continue;
            uint32_t *first = ol_dict_at(by_name, section->name);
            OL_PUSH(&matcher->candidates, (struct candidate){inputs[i], k, .next = *first});
            *first = (uint32_t)matcher->candidates.count;
        }
    }
}

/* The candidates of one input are neighbours, in falling order of section. */
static void look_up_starts(const ol_linked *linked, struct candidate *candidates, size_t count)
{
    const ol_input *input = candidates->input;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        if (symbol->place != OL_SYMBOL_IN_SECTION || symbol->value)
            continue;
        size_t at = OL_PARTITION(candidates, count, match, match->section > symbol->section);
        ol_place place;
        if (at < count && candidates[at].section == symbol->section &&
            !candidates[at].listed_at.is_known &&
            ol_linked_find_symbol(linked, input, symbol, &place))
            candidates[at].listed_at = place.address;
    }
}

/* At one address, in the order of the namesakes' chain. */
static int compare_listed(const void *left, const void *right)
{
    const struct candidate *a = *(struct candidate *const *)left,
                           *b = *(struct candidate *const *)right;
    int order = OL_COMPARE(a->listed_at.value, b->listed_at.value);
    return order ? order : OL_COMPARE(b, a);
}

static void index_by_address(struct matcher *matcher)
{
    struct candidate *all = matcher->candidates.items;
    size_t count = matcher->candidates.count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && all[end].input == all[first].input)
            end++;
        look_up_starts(matcher->linked, &all[first], end - first);
    }
    OL_EACH (match, &matcher->candidates)
        if (match->listed_at.is_known)
            OL_PUSH(&matcher->listed, match);
    OL_SORT(&matcher->listed, compare_listed);
}

/* Of several members with one name, those without a piece were not in the link. */
static void drop_unused_namesakes(const struct matcher *matcher, ol_input *const *inputs,
                                  size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool is_used = false;
        OL_EACH (match, &matcher->candidates)
            is_used |= match->input == inputs[i] && match->is_taken && !match->is_dead &&
                       inputs[i]->sections[match->section].flags & OL_SECTION_ALLOC &&
                       inputs[i]->sections[match->section].size;
        ol_state_of(inputs[i])->is_wanted &= is_used;
    }
}

/* lld-link can be told to merge unwind data with the code. */
static bool holds_code(const struct matcher *matcher, size_t number)
{
    const ol_map_piece *piece = &matcher->linked->map->pieces.items[number];
    const ol_output_section *output = output_of(matcher, number);
    return output && output->flags & OL_SECTION_CODE && !ol_piece_is_named(piece, ".xdata") &&
           !ol_piece_is_named(piece, ".pdata");
}

/* The code that a COFF section stays or goes with; NULL for any other. */
static const ol_placement *leader_of(const struct candidate *match)
{
    const ol_input *input = match->input;
    const ol_coff *coff = ol_object_coff(input->object);
    uint32_t leader = coff ? coff->sections[match->section].associate : 0;
    return leader < input->section_count && input->sections[leader].flags & OL_SECTION_CODE &&
                   !(input->sections[match->section].flags & OL_SECTION_CODE)
               ? &input->placements[leader]
               : NULL;
}

static void match_pieces(struct matcher *matcher, const ol_input *input, ol_dict *by_name,
                         bool for_code)
{
    for (uint32_t next = matcher->first_piece[ol_state_of(input)->map_file]; next;
         next = matcher->next_piece[next - 1])
        if (holds_code(matcher, next - 1) == for_code)
            match_piece(matcher, input, by_name, next - 1);
}

/* Of its size, and of its bytes apart from the fields. */
static uint64_t hash_of(struct matcher *matcher, const struct candidate *match)
{
    ol_comparison *comparison = &matcher->comparison;
    uint64_t hashes[2] = {match->input->sections[match->section].size}, from = 0;
    if (!ol_comparison_load(comparison, matcher->linked, match->input, match->section,
                            &(ol_error){0}))
        return 0;
    for (size_t i = 0; i <= comparison->relocations.count; i++) {
        const ol_relocation *field =
            i < comparison->relocations.count ? &comparison->relocations.items[i] : NULL;
        ol_bytes between = ol_skip(comparison->contents, from);
        between.size = field ? OL_MIN(between.size, field->offset - OL_MIN(from, field->offset))
                             : between.size;
        hashes[1] = between.size ? ol_hash(between.data, between.size) : 0;
        hashes[0] = ol_hash(hashes, sizeof hashes);
        from = field ? field->offset + ol_field_size(comparison, field) : from;
    }
    return hashes[0];
}

/* Microsoft's ABI calls each function's section .text, and lld's map may have demangled names. But
 * a section cannot be mistaken if no other of its file looks the same. Once the code is sure, so is
 * the order of what goes with it. */
static void weigh_doubts(struct matcher *matcher)
{
    OL_LOCAL ol_dict copies = {0}, doubted = {0};
    OL_LOCAL OL_VECTOR(uint64_t) hashes = {0};
    OL_EACH (match, &matcher->candidates)
        OL_PUSH(&hashes, match->is_dead ? 0 : hash_of(matcher, match));
    OL_EACH (hash, &hashes)
        ++*ol_dict_put(&copies, hash, sizeof *hash);
    OL_EACH (match, &matcher->candidates) {
        const uint64_t *hash = &hashes.items[match - matcher->candidates.items];
        ol_placement *placement = &match->input->placements[match->section];
        placement->is_doubtful &= ol_dict_get(&copies, hash, sizeof *hash) > 1;
        if (placement->is_doubtful && !leader_of(match) &&
            match->input->sections[match->section].size)
            *ol_dict_put(&doubted, hash, sizeof *hash) = true;
    }
    matcher->linked->may_confuse_sections |= doubted.count;
    OL_EACH (match, &matcher->candidates) {
        const uint64_t *hash = &hashes.items[match - matcher->candidates.items];
        ol_placement *placement = &match->input->placements[match->section];
        if (!match->is_taken && matcher->linked->has_demangled_names &&
            ol_dict_get(&doubted, hash, sizeof *hash))
            placement->start.note = OL_NOTE_NAMESAKE;
        if (!doubted.count && leader_of(match) &&
            !(match->input->sections[match->section].flags & OL_SECTION_RELOCATED))
            placement->is_doubtful = false;
    }
    OL_EACH (match, &matcher->candidates)
        if (match->is_dead)
            match->input->placements[match->section].start.note = leader_of(match)->start.note;
}

/* `inputs` are all that go by one name in the map. */
static void match_file(struct matcher *matcher, ol_input *const *inputs, size_t count)
{
    ol_linked *linked = matcher->linked;
    OL_LOCAL ol_dict by_name = {0};
    list_candidates(matcher, inputs, count, &by_name);
    if (by_name.count < matcher->candidates.count)
        index_by_address(matcher);
    /* Code comes first, since it tells which of the data that describes it is live. */
    match_pieces(matcher, *inputs, &by_name, true);
    OL_EACH (match, &matcher->candidates)
        if (linked->linker->is_for_windows && leader_of(match) && leader_of(match)->start.note)
            match->is_taken = match->is_dead = true;
    match_pieces(matcher, *inputs, &by_name, false);
    OL_EACH (match, &matcher->candidates) {
        ol_placement *placement = &match->input->placements[match->section];
        if (match->is_taken) {
            placement->start.note = OL_NOTE_SECTION_DISCARDED;
        } else if (match->differs && count == 1) {
            placement->start.note = OL_NOTE_REBUILT;
            if (ol_treatment_of(match->input, match->section) == OL_TREAT_COPY)
                ol_linked_reject(linked, match->input, OL_ERROR_OTHER_SECTIONS,
                                 match->input->sections[match->section].name, 0);
        }
    }
    if (linked->pe && by_name.count < matcher->candidates.count)
        weigh_doubts(matcher);
    if (count > 1)
        drop_unused_namesakes(matcher, inputs, count);
}

static void match_files(struct matcher *matcher)
{
    ol_linked *linked = matcher->linked;
    for (size_t i = linked->map->pieces.count; i-- > 0;) {
        const ol_map_piece *piece = &linked->map->pieces.items[i];
        if (piece->kind == OL_PIECE_INPUT && piece->file != OL_MAP_NO_FILE &&
            !piece->input_offset) {
            matcher->next_piece[i] = matcher->first_piece[piece->file];
            matcher->first_piece[piece->file] = (uint32_t)i + 1;
        }
    }
    ol_input *const *inputs = linked->inputs.items;
    for (size_t first = 0, end = 0; first < linked->inputs.count; first = end) {
        while (end < linked->inputs.count &&
               ol_state_of(inputs[end])->map_file == ol_state_of(inputs[first])->map_file)
            end++;
        match_file(matcher, &inputs[first], end - first);
    }
}

void ol_linked_match_pieces(ol_linked *linked, const ol_output_section *const *outputs,
                            ol_input_section *sources)
{
    ol_arena scratch = {0};
    struct matcher matcher = {
        .linked = linked,
        .outputs = outputs,
        .sources = sources,
        .first_piece = OL_NEW(&scratch, uint32_t, linked->map->files.count),
        .next_piece = OL_NEW(&scratch, uint32_t, linked->map->pieces.count),
    };
    OL_KEEP(&scratch, &matcher.candidates, &matcher.listed, &matcher.comparison);
    match_files(&matcher);
    ol_arena_free(&scratch);
}
