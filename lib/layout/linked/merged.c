/* Merged sections. A linker keeps one copy of each string or constant, and no map says where. So a
 * piece is looked up by its bytes, in the parts of the output that no ordinary section covers:
 *
 *     .rodata.str1.1 + 6 of a.o    is within "world\0", which the output has whole at 0x2010
 *                                  or, if not, as the tail of "hello world\0"
 *
 * Where there are several copies, each is offered in turn, and the result is ambiguous. */
#include "layout/linked/merged.h"

#include "layout/linked/treatment.h"

enum { SIEVE_BITS = 1 << 16 };

/* A string, as it is sorted by its end. Those that end alike are then neighbours. */
struct tail {
    uint64_t last_bytes; /* the last one in the highest place */
    const uint8_t *end;
    uint64_t address; /* of `end` */
    size_t size;
};

/* The pieces of one shape in one set of gaps. */
struct ol_merged {
    const char *section; /* NULL for all that are loaded */
    uint64_t unit, step;
    bool holds_strings;

    ol_dict numbers;               /* of the different pieces, from 1 */
    uint8_t sieve[SIEVE_BITS / 8]; /* of constants: spares most other bytes the lookup */
    /* The addresses of piece n, in order, are those from ends[n - 1] up to ends[n]. */
    OL_VECTOR(size_t) ends;
    OL_VECTOR(uint64_t) addresses;
    OL_VECTOR(struct tail) tails;
    atomic_bool has_tails;
    struct ol_merged *next;
};

static struct ol_merged shape_of(const ol_section *section)
{
    bool holds_strings = section->flags & OL_SECTION_STRINGS;
    uint64_t alignment = OL_MAX(section->alignment, 1);
    return (struct ol_merged){
        section->flags & OL_SECTION_ALLOC ? NULL : section->name, section->entry_size,
        holds_strings ? section->entry_size : OL_MIN(section->entry_size, alignment),
        .holds_strings = holds_strings};
}

static struct ol_merged *merged_section_for(const ol_linked *linked, const ol_section *section)
{
    struct ol_merged shape = shape_of(section);
    for (struct ol_merged *merged = linked->merged; merged; merged = merged->next) {
        if (merged->unit == shape.unit && merged->step == shape.step &&
            merged->holds_strings == shape.holds_strings &&
            (merged->section && shape.section ? ol_same(merged->section, shape.section)
                                              : merged->section == shape.section))
            return merged;
    }
    return NULL;
}

static bool is_zero(const uint8_t *unit, uint64_t size)
{
    while (size && !unit[size - 1])
        size--;
    return !size;
}

/* The piece that `bytes` start with; 0 where they end before it does. */
static size_t piece_size(const struct ol_merged *merged, ol_bytes bytes)
{
    if (!merged->holds_strings)
        return merged->unit <= bytes.size ? merged->unit : 0;
    if (merged->unit == 1) {
        const uint8_t *end = bytes.size ? memchr(bytes.data, 0, bytes.size) : NULL;
        return end ? (size_t)(end - bytes.data) + 1 : 0;
    }
    for (uint64_t at = 0; ol_fits(bytes, at, merged->unit); at += merged->unit)
        if (is_zero(bytes.data + at, merged->unit))
            return at + merged->unit;
    return 0;
}

/* Empty where the gap is not one that it may lie in. */
static ol_bytes bytes_of(const struct ol_merged *merged, const ol_region *gap)
{
    const ol_output_section *output = gap->output;
    ol_bytes bytes = ol_output_bytes(output, gap->address);
    bool belongs =
        merged->section ? ol_same(merged->section, output->name) : output->flags & OL_SECTION_ALLOC;
    return (ol_bytes){bytes.data, belongs ? OL_MIN(bytes.size, gap->size) : 0};
}

static inline unsigned sieve_bit(ol_bytes piece)
{
    uint64_t start = 0;
    if (piece.size >= sizeof start)
        memcpy(&start, piece.data, sizeof start);
    else
        start = ol_load(piece.data, (unsigned)piece.size, false);
    return (start * UINT64_C(0x9e3779b97f4a7c15) >> 32) % SIEVE_BITS;
}

typedef void piece_function(struct ol_merged *merged, ol_bytes piece, uint64_t address,
                            void *context);

/* From `at` to where a constant of some input may start. */
static uint64_t sift(const struct ol_merged *merged, ol_bytes bytes, uint64_t at)
{
    for (; !merged->holds_strings && ol_fits(bytes, at, merged->unit); at += merged->step) {
        unsigned bit = sieve_bit((ol_bytes){bytes.data + at, merged->unit});
        if (merged->sieve[bit / 8] >> bit % 8 & 1)
            break;
    }
    return at;
}

static void each_piece(const ol_linked *linked, struct ol_merged *merged, piece_function *visit,
                       void *context)
{
    OL_EACH (gap, &linked->layout.gaps) {
        ol_bytes bytes = bytes_of(merged, gap);
        uint64_t at = sift(merged, bytes, ol_align_up(gap->address, merged->step) - gap->address);
        for (size_t size; (size = piece_size(merged, ol_skip(bytes, at)));
             at = sift(merged, bytes, at + (merged->holds_strings ? size : merged->step)))
            visit(merged, (ol_bytes){bytes.data + at, size}, gap->address + at, context);
    }
}

static uint32_t number_piece(struct ol_merged *merged, ol_bytes piece)
{
    uint32_t *number = ol_dict_put(&merged->numbers, piece.data, piece.size);
    if (!*number) {
        *number = (uint32_t)merged->ends.count;
        OL_PUSH(&merged->ends, 0);
    }
    return *number;
}

struct copy {
    uint64_t address;
    uint32_t number;
};

typedef OL_VECTOR(struct copy) copy_list;

/* Any few bytes look like a constant, so only those that some input has are kept. */
static void note_copy(struct ol_merged *merged, ol_bytes piece, uint64_t address, void *context)
{
    uint32_t number = merged->holds_strings ? number_piece(merged, piece)
                                            : ol_dict_get(&merged->numbers, piece.data, piece.size);
    if (!number)
        return;
    merged->ends.items[number]++;
    OL_PUSH((copy_list *)context, (struct copy){address, number});
}

static void index_pieces(const ol_linked *linked, struct ol_merged *merged)
{
    OL_LOCAL copy_list copies = {0};
    each_piece(linked, merged, note_copy, &copies);
    OL_RESERVE(&merged->addresses, copies.count);
    size_t start = 0;
    OL_EACH (end, &merged->ends) {
        size_t count = *end;
        *end = start;
        start += count;
    }
    OL_EACH (copy, &copies)
        merged->addresses.items[merged->ends.items[copy->number]++] = copy->address;
}

static void add_section(ol_linked *linked, const ol_input *input, size_t index)
{
    const ol_section *section = &input->sections[index];
    struct ol_merged *merged = merged_section_for(linked, section);
    if (!merged) {
        merged = OL_NEW(&linked->layout.arena, struct ol_merged, 1);
        OL_KEEP(&linked->layout.arena, &merged->numbers, &merged->ends, &merged->addresses,
                &merged->tails);
        *merged = shape_of(section);
        merged->next = linked->merged;
        linked->merged = merged;
        OL_PUSH(&merged->ends, 0);
    }
    /* Unpacking now leaves nothing for threads to change. */
    ol_bytes contents;
    input->placements[index].is_merged =
        ol_object_contents(input->object, index, &contents, &ol_state_of(input)->problem.error);
    for (uint64_t at = 0; !merged->holds_strings && ol_fits(contents, at, merged->unit);
         at += merged->unit) {
        ol_bytes constant = {contents.data + at, merged->unit};
        number_piece(merged, constant);
        unsigned bit = sieve_bit(constant);
        merged->sieve[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
}

void ol_linked_find_merged(ol_linked *linked)
{
    OL_EACH (input, &linked->inputs)
        for (size_t i = 1; i < (*input)->section_count; i++)
            if ((*input)->sections[i].flags & OL_SECTION_MERGE &&
                !(*input)->placements[i].start.is_known &&
                ol_treatment_of(*input, i) == OL_TREAT_MERGE)
                add_section(linked, *input, i);
}

void ol_linked_index_merged(const ol_linked *linked)
{
    for (struct ol_merged *merged = linked->merged; merged; merged = merged->next)
        index_pieces(linked, merged);
}

static struct tail tail_of(ol_bytes piece, uint64_t address)
{
    struct tail tail = {0, piece.data + piece.size, address + piece.size, piece.size};
    for (size_t i = 1; i <= sizeof tail.last_bytes; i++)
        tail.last_bytes = tail.last_bytes << 8 | (i <= piece.size ? tail.end[-(ptrdiff_t)i] : 0);
    return tail;
}

/* Compares backwards, as far as the shorter one goes. */
static int compare_ends(const struct tail *a, const struct tail *b)
{
    size_t size = OL_MIN(a->size, b->size);
    unsigned unused = 8 * (unsigned)(sizeof a->last_bytes - OL_MIN(size, sizeof a->last_bytes));
    int order = OL_COMPARE(a->last_bytes >> unused, b->last_bytes >> unused);
    for (ptrdiff_t i = sizeof a->last_bytes + 1; !order && i <= (ptrdiff_t)size; i++)
        order = OL_COMPARE(a->end[-i], b->end[-i]);
    return order;
}

static int compare_tails(const void *left, const void *right)
{
    const struct tail *a = left, *b = right;
    int order = compare_ends(a, b);
    return order                ? order
           : a->size != b->size ? OL_COMPARE(a->size, b->size)
                                : OL_COMPARE(a->address, b->address);
}

static void note_tail(struct ol_merged *merged, ol_bytes piece, uint64_t address, void *context)
{
    (void)context;
    if (piece.size != merged->unit)
        OL_PUSH(&merged->tails, tail_of(piece, address));
}

static void index_tails(const ol_linked *linked, void *index)
{
    struct ol_merged *merged = index;
    merged->tails.count = 0;
    each_piece(linked, merged, note_tail, NULL);
    OL_SORT(&merged->tails, compare_tails);
}

/* The longer strings that end in `piece`. A linker may store it only as one of their tails. */
static size_t find_tails(const ol_linked *linked, struct ol_merged *merged, ol_bytes piece,
                         size_t *first)
{
    if (!merged->holds_strings)
        return 0;
    ol_linked_once(linked, &merged->has_tails, index_tails, merged);
    struct tail wanted = tail_of(piece, UINT64_MAX - piece.size);
    *first = OL_PARTITION(merged->tails.items, merged->tails.count, tail,
                          compare_tails(tail, &wanted) < 0);
    if (*first == merged->tails.count)
        return 0;
    return OL_PARTITION(merged->tails.items + *first, merged->tails.count - *first, tail,
                        !compare_ends(tail, &wanted));
}

static bool has_copy_at(const ol_linked *linked, const struct ol_merged *merged, ol_bytes piece,
                        uint64_t address)
{
    OL_EACH (gap, &linked->layout.gaps) {
        ol_bytes there;
        if (address - gap->address < gap->size &&
            ol_slice(bytes_of(merged, gap), address - gap->address, piece.size, &there) &&
            ol_bytes_equal(there, piece))
            return true;
    }
    return false;
}

/* The choices are: the likeliest copy; one at the hint; the whole copies, outwards from the hint;
 * and the tails of longer strings. */
static ol_fact find_copy(const ol_linked *linked, struct ol_merged *merged, ol_bytes piece,
                         uint64_t hint, size_t choice)
{
    uint32_t number = ol_dict_get(&merged->numbers, piece.data, piece.size);
    const uint64_t *wholes =
        merged->addresses.items + (number ? merged->ends.items[number - 1] : 0);
    size_t whole_count = number ? merged->ends.items[number] - merged->ends.items[number - 1] : 0;
    ol_fact copy = {.is_known = true, .has_more = true, .certainty = OL_AMBIGUOUS};
    if (choice == 1) {
        copy.value = hint;
        copy.is_known = has_copy_at(linked, merged, piece, hint);
        return copy;
    }
    size_t index = choice ? choice - 2 : 0;
    if (index < whole_count) {
        size_t middle = choice ? OL_PARTITION(wholes, whole_count, address, *address < hint) : 0;
        copy.value = wholes[(middle + (index % 2 ? whole_count - (index + 1) / 2 : index / 2)) %
                            whole_count];
        copy.certainty = !choice && whole_count == 1 ? OL_DERIVED : OL_AMBIGUOUS;
        return copy;
    }
    size_t first = 0;
    size_t tail_count = find_tails(linked, merged, piece, &first);
    if (index - whole_count >= tail_count)
        return ol_missing(OL_NOTE_NO_PIECE);
    copy.value = merged->tails.items[first + index - whole_count].address - piece.size;
    copy.certainty = !choice && tail_count == 1 ? OL_DERIVED : OL_AMBIGUOUS;
    return copy;
}

static bool find_piece(const struct ol_merged *merged, const ol_input *input, size_t section,
                       uint64_t offset, ol_bytes *piece, uint64_t *start)
{
    ol_bytes contents;
    if (!ol_object_contents(input->object, section, &contents, &(ol_error){0}) || !contents.size ||
        offset > contents.size)
        return false;
    uint64_t at = OL_MIN(offset, contents.size - 1);
    at -= at % merged->unit;
    while (merged->holds_strings && at && !is_zero(contents.data + at - merged->unit, merged->unit))
        at -= merged->unit;
    *piece = (ol_bytes){contents.data + at, piece_size(merged, ol_skip(contents, at))};
    *start = at;
    return piece->size;
}

bool ol_linked_merged_piece(const ol_linked *linked, const ol_input *input, size_t section,
                            uint64_t offset, ol_bytes *piece, uint64_t *start)
{
    return find_piece(merged_section_for(linked, &input->sections[section]), input, section, offset,
                      piece, start);
}

ol_fact ol_linked_merged_address(const ol_linked *linked, const ol_site *site, size_t choice)
{
    const ol_input *input = site->target.input;
    const ol_symbol *symbol = site->target.definition;
    struct ol_merged *merged = merged_section_for(linked, &input->sections[symbol->section]);
    ol_bytes piece;
    uint64_t start;
    if (!find_piece(merged, input, symbol->section, ol_offset_of_piece(symbol, site->addend),
                    &piece, &start))
        return ol_missing(OL_NOTE_NO_PIECE);
    uint64_t shift = symbol->value - start;
    uint64_t mask = ol_mask(linked->layout.arch->arithmetic_bits);
    ol_fact address = find_copy(linked, merged, piece, (site->hint - shift) & mask, choice);
    address.value = (address.value + shift) & mask;
    return address;
}
