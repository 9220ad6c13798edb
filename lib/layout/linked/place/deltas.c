/* Relaxation deltas. RISC-V linkers delete bytes, and record nothing of it. So input and output are
 * walked side by side, comparing opcodes and registers but never a relocated field. At each
 * instruction that may have lost bytes, the walk goes on in every way that fits:
 *
 *     input    auipc ra; jalr ra; li a0, 1
 *     output   jal ra; li a0, 1              fits only a delta of 4, for all that follows
 *
 * The wrong ways soon fail. If all do, a second walk lets any relocated instruction change, and
 * keeps the way that changes least. */
#include "layout/linked/place/compare.h"

#include "arch/rewrite.h"

enum { MOST_PATHS = 64, SHORTEST_INSTRUCTION = 2 };

struct cut {
    uint64_t offset;              /* of the first byte after it */
    uint64_t deleted;             /* up to there */
    size_t previous;              /* plus 1 */
    const ol_relocation *strange; /* where no rewrite describes what is left */
};

struct path {
    uint64_t deleted;
    size_t last_cut;       /* plus 1 */
    uint64_t strange_size; /* of the instructions that changed in an unknown way */
    bool is_ambiguous;
};

struct paths {
    struct path items[MOST_PATHS];
    size_t count;
};

struct walk {
    const ol_comparison *comparison;
    const ol_placement *placement;
    uint64_t most_deleted;
    uint64_t offset; /* all paths have come this far in the input */
    struct paths paths;
    OL_VECTOR(struct cut) cuts;
    bool is_lenient;
};

static uint64_t address_on(const struct walk *walk, const struct path *path, uint64_t offset)
{
    return walk->placement->start.value + offset - path->deleted;
}

static void advance(struct walk *walk, uint64_t to)
{
    size_t kept = 0;
    for (size_t i = 0; i < walk->paths.count; i++) {
        struct path path = walk->paths.items[i];
        if (ol_first_difference(walk->comparison, walk->offset, to, walk->placement->output,
                                address_on(walk, &path, walk->offset)) == to)
            walk->paths.items[kept++] = path;
    }
    walk->paths.count = kept;
    walk->offset = to;
}

static void branch(struct walk *walk, struct paths *next, struct path path, uint64_t end,
                   uint64_t deleted, const ol_relocation *strange)
{
    path.deleted += deleted;
    path.strange_size += strange ? end - strange->offset : 0;
    size_t at = 0;
    while (at < next->count && next->items[at].deleted != path.deleted)
        at++;
    if (path.deleted > walk->most_deleted || at == MOST_PATHS)
        return;
    if (at < next->count && next->items[at].strange_size <= path.strange_size) {
        next->items[at].is_ambiguous |= next->items[at].strange_size == path.strange_size;
        return;
    }
    if (deleted || strange) {
        OL_PUSH(&walk->cuts, (struct cut){end, path.deleted, path.last_cut, strange});
        path.last_cut = walk->cuts.count;
    }
    next->items[at] = path;
    next->count += at == next->count;
}

/* A bit for each number of bytes that the instruction at `field` may have lost on this path. */
static unsigned possible_losses(const struct walk *walk, const struct path *path,
                                const ol_patch *field, const ol_rewrite_set *rewrites)
{
    const ol_comparison *comparison = walk->comparison;
    ol_bytes input = ol_skip(comparison->contents, walk->offset);
    ol_bytes output =
        ol_output_bytes(walk->placement->output, address_on(walk, path, walk->offset));
    unsigned losses = ol_patch_is_intact_in(field, comparison->header, output);
    OL_EACH (index, rewrites) {
        ol_rewrite_match match;
        if (ol_rewrite_matches(&comparison->arch->rewrites[*index], input, output, &match))
            losses |= 1U << (match.before.own_size - match.after.own_size);
    }
    return losses;
}

static void step_over_instruction(struct walk *walk, const ol_relocation *relocation,
                                  const ol_patch *field, const ol_rewrite_set *rewrites)
{
    struct paths next;
    next.count = 0;
    for (size_t i = 0; i < walk->paths.count; i++) {
        const struct path *path = &walk->paths.items[i];
        for (unsigned losses = possible_losses(walk, path, field, rewrites); losses;
             losses &= losses - 1)
            branch(walk, &next, *path, walk->offset + field->size, (unsigned)__builtin_ctz(losses),
                   NULL);
    }
    for (size_t i = 0; walk->is_lenient && i < walk->paths.count; i++)
        for (unsigned loss = 0; loss <= field->size; loss += SHORTEST_INSTRUCTION)
            branch(walk, &next, walk->paths.items[i], walk->offset + field->size, loss, relocation);
    memcpy(walk->paths.items, next.items, next.count * sizeof *next.items);
    walk->paths.count = next.count;
    walk->offset += field->size;
}

/* The assembler left the most padding that could be needed; the address says how much is. */
static void step_over_padding(struct walk *walk, uint64_t size)
{
    uint64_t alignment = 1;
    while (alignment <= size)
        alignment *= 2;
    struct paths next = {0};
    for (size_t i = 0; i < walk->paths.count; i++) {
        const struct path *path = &walk->paths.items[i];
        uint64_t address = address_on(walk, path, walk->offset);
        uint64_t kept = ol_align_up(address, alignment) - address;
        if (kept <= size)
            branch(walk, &next, *path, walk->offset + size, size - kept, NULL);
        /* mold 2 takes padding of 2 bytes, or any power of two, for the alignment itself. */
        uint64_t less = ol_align_up(address, size) - address;
        if (2 * size == alignment && less != kept)
            branch(walk, &next, *path, walk->offset + size, size - less, NULL);
    }
    walk->paths = next;
    walk->offset += size;
}

static void step(struct walk *walk, const ol_relocation *relocation)
{
    static const ol_field instruction = {OL_CONTAINER_CODE, 4, .coding = OL_CODING_PLAIN};
    const ol_comparison *comparison = walk->comparison;
    const ol_reloc_type *type = ol_arch_type(comparison->arch, relocation->type);
    ol_bytes rest = ol_skip(comparison->contents, relocation->offset);
    if (!type || !type->field || relocation->offset < walk->offset)
        return;
    if (ol_arch_is_padding(comparison->arch, type->number) &&
        (uint64_t)relocation->addend <= rest.size) {
        advance(walk, relocation->offset);
        step_over_padding(walk, (uint64_t)relocation->addend);
        return;
    }
    ol_rewrite_set rewrites = ol_rewrites_of(comparison->arch, type->number);
    ol_patch field;
    if ((rewrites.count || type->field->container == OL_CONTAINER_CODE) &&
        ol_patch_read(&field, type->field->size ? type->field : &instruction, comparison->header,
                      rest)) {
        advance(walk, relocation->offset);
        step_over_instruction(walk, relocation, &field, &rewrites);
    }
}

static void record(ol_linked *linked, const struct walk *walk, const struct path *path,
                   ol_placement *placement)
{
    uint32_t count = 1;
    for (size_t cut = path->last_cut; cut; cut = walk->cuts.items[cut - 1].previous)
        count++;
    ol_run *runs = OL_NEW(&linked->layout.arena, ol_run, count);
    const ol_relocations *list = &walk->comparison->relocations;
    if (path->strange_size)
        placement->strange = OL_NEW(&linked->layout.arena, bool, list->count);
    enum ol_certainty certainty = path->is_ambiguous ? OL_AMBIGUOUS : placement->start.certainty;
    runs[0] = (ol_run){0, ol_known(placement->start.value, certainty)};
    ol_run *run = runs + count;
    for (size_t i = path->last_cut; i; i = walk->cuts.items[i - 1].previous) {
        const struct cut *cut = &walk->cuts.items[i - 1];
        *--run = (ol_run){cut->offset,
                          ol_known(placement->start.value + cut->offset - cut->deleted, certainty)};
        if (placement->strange && cut->strange)
            placement->strange[cut->strange - list->items] = true;
    }
    placement->runs = runs;
    placement->run_count = count;
    placement->has_deltas = true;
    placement->is_doubtful |= path->is_ambiguous;
}

static bool follow(ol_linked *linked, const ol_comparison *comparison, ol_placement *placement,
                   uint64_t size, bool is_lenient)
{
    bool is_sized = size != UINT64_MAX;
    struct walk walk = {comparison, placement, is_sized ? comparison->contents.size - size : size,
                        .paths.count = 1, .is_lenient = is_lenient};
    for (size_t i = 0; i < comparison->relocations.count && walk.paths.count; i++)
        step(&walk, &comparison->relocations.items[i]);
    advance(&walk, comparison->contents.size);

    struct path *whole = NULL;
    for (size_t i = 0; i < walk.paths.count; i++) {
        struct path *path = &walk.paths.items[i];
        if (is_sized && path->deleted != walk.most_deleted)
            continue;
        if (whole)
            whole->is_ambiguous = true;
        else
            whole = path;
    }
    if (whole)
        record(linked, &walk, whole, placement);
    free(walk.cuts.items);
    return whole;
}

bool ol_linked_find_deltas(ol_linked *linked, const ol_comparison *comparison,
                           ol_placement *placement, uint64_t size)
{
    /* Without its size, the section is only being looked for, and must fit as it is. */
    return follow(linked, comparison, placement, size, false) ||
           (size != UINT64_MAX && follow(linked, comparison, placement, size, true));
}
