/* Identical code folding (ICF): a linker keeps one of several sections that are the same, in their
 * bytes and in what their relocations refer to:
 *
 *     int f(void) { return one() + 1; }
 *     int g(void) { return one() + 1; }     a call to g may go to f
 *     int h(void) { return two() + 1; }     has the same bytes, but a call to g may not go here
 *
 * A map shows a folded section as it shows a discarded one, so the classes of equal sections are
 * worked out anew. Sections start with a colour for their bytes. Each round mixes in the colours of
 * their targets, until no class splits; so functions that call each other can be equal too. */
#include "layout/linked/icf.h"

#include "base/limits.h"
#include "layout/linked/merged.h"
#include "layout/linked/symbols/symbols.h"
#include "layout/linked/treatment.h"

struct node {
    const ol_input *input;
    uint32_t section;
    bool is_kept;
    uint64_t address; /* of one that is kept */
    uint64_t by_bytes, colour, next_colour;
    size_t first_edge, edge_count;
};

typedef OL_VECTOR(struct node *) node_list;

struct ol_icf {
    OL_VECTOR(struct node) nodes; /* one for each section of each input */
    node_list edges;
    node_list by_address; /* those that are kept, and could have had others folded into them */
    node_list alike;  /* the classes with kept and left-out members; by colour, the kept first */
    bool has_stopped; /* at OL_LIMIT_FOLDING_DEPTH */
    atomic_bool is_ready;
};

void ol_linked_start_icf(ol_linked *linked)
{
    struct ol_icf *icf = linked->icf = OL_NEW(&linked->layout.arena, struct ol_icf, 1);
    OL_KEEP(&linked->layout.arena, &icf->nodes, &icf->edges, &icf->by_address, &icf->alike);
    size_t count = 0;
    OL_EACH (input, &linked->inputs) {
        ol_state_of(*input)->first_section = count;
        count += (*input)->section_count;
    }
}

static struct node *node_of(const struct ol_icf *icf, const ol_input *input, size_t section)
{
    return &icf->nodes.items[ol_state_of(input)->first_section + section];
}

static uint64_t mix(uint64_t colour, uint64_t more)
{
    return ol_hash((uint64_t[]){colour, more}, 2 * sizeof colour);
}

/* ELF forbids compressing what is loaded, and unpacking it here would race with its own thread. */
static bool may_fold(const ol_input *input, size_t index)
{
    const uint32_t wanted = OL_SECTION_ALLOC | OL_SECTION_STORED;
    const ol_section *section = &input->sections[index];
    return (section->flags & (wanted | OL_SECTION_COMPRESSED)) == wanted &&
           (!(section->flags & OL_SECTION_WRITE) ||
            ol_starts_with(section->name, ".data.rel.ro")) &&
           ol_treatment_of(input, index) == OL_TREAT_COPY;
}

static ol_bytes contents_of(const struct node *node)
{
    ol_bytes contents;
    ol_object_contents(node->input->object, node->section, &contents, &(ol_error){0});
    return contents;
}

static int compare_addresses(const void *left, const void *right)
{
    return OL_COMPARE((*(struct node *const *)left)->address,
                      (*(struct node *const *)right)->address);
}

static int compare_colours(const void *left, const void *right)
{
    const struct node *a = *(struct node *const *)left, *b = *(struct node *const *)right;
    return a->colour != b->colour     ? OL_COMPARE(a->colour, b->colour)
           : a->is_kept != b->is_kept ? OL_COMPARE(b->is_kept, a->is_kept)
                                      : compare_addresses(left, right);
}

static void list_nodes(const ol_linked *linked, struct ol_icf *icf)
{
    icf->nodes.count = icf->edges.count = icf->by_address.count = icf->alike.count = 0;
    OL_EACH (input, &linked->inputs)
        for (uint32_t i = 0; i < (*input)->section_count; i++)
            OL_PUSH(&icf->nodes, (struct node){*input, i, .colour = icf->nodes.count});
    OL_EACH (node, &icf->nodes) {
        if (!may_fold(node->input, node->section))
            continue;
        ol_fact start = node->input->placements[node->section].start;
        ol_bytes contents = contents_of(node);
        node->is_kept = start.is_known;
        node->address = start.value;
        node->colour = node->by_bytes =
            mix(ol_hash(contents.data, contents.size),
                node->input->sections[node->section].flags & OL_SECTION_CODE);
        OL_PUSH(&icf->alike, node);
        if (node->is_kept && contents.size)
            OL_PUSH(&icf->by_address, node);
    }
    OL_SORT(&icf->by_address, compare_addresses);
}

/* The kept section that holds an address, or NULL. */
static struct node *node_at(const struct ol_icf *icf, uint64_t address)
{
    size_t after = OL_PARTITION(icf->by_address.items, icf->by_address.count, node,
                                (*node)->address <= address);
    struct node *node = after ? icf->by_address.items[after - 1] : NULL;
    return node && address - node->address < node->input->sections[node->section].size ? node
                                                                                       : NULL;
}

/* Nothing was folded in a class that is all kept or all left out, so each member of that is like no
 * other. Returns how many classes remain. */
static size_t drop_settled(struct ol_icf *icf)
{
    struct node **all = icf->alike.items;
    size_t count = 0, classes = 0;
    OL_SORT(&icf->alike, compare_colours);
    for (size_t first = 0, end = 0; first < icf->alike.count; first = end) {
        while (end < icf->alike.count && all[end]->colour == all[first]->colour)
            end++;
        bool is_mixed = all[first]->is_kept && !all[end - 1]->is_kept;
        classes += is_mixed;
        for (size_t i = first; i < end; i++)
            if (is_mixed)
                all[count++] = all[i];
            else
                all[i]->colour = (uint64_t)(all[i] - icf->nodes.items);
    }
    icf->alike.count = count;
    return classes;
}

/* Adds an edge if the relocation refers to a section. Returns a colour for all the rest. */
static uint64_t follow(const ol_linked *linked, struct ol_icf *icf, const struct node *from,
                       const ol_relocation *relocation)
{
    const ol_input *input = from->input;
    const ol_symbol *symbol = ol_symbol_of(input, relocation);
    uint64_t addend = (uint64_t)ol_addend_of(input->object, relocation, contents_of(from));
    if (!symbol)
        return addend;
    uint32_t name = ol_symbol_is_global(symbol) ? ol_linked_name_meant(linked, symbol) : 0;
    const ol_target *named = name ? &ol_name_at(linked, name)->target : NULL;
    if (named && named->origin == OL_ORIGIN_SECTION) {
        input = named->input;
        symbol = named->definition;
    } else if (named && named->place.address.is_known) {
        struct node *node = node_at(icf, named->place.address.value);
        if (node)
            OL_PUSH(&icf->edges, node);
        return named->place.address.value - (node ? node->address : 0) + addend;
    } else if (named || symbol->place != OL_SYMBOL_IN_SECTION) {
        return symbol->place == OL_SYMBOL_ABSOLUTE
                   ? symbol->value + addend
                   : mix(name ? name : ol_hash(symbol->name, strlen(symbol->name)), addend);
    }
    uint64_t offset = ol_offset_of_piece(symbol, (int64_t)addend), start;
    ol_bytes piece;
    if (input->placements[symbol->section].is_merged &&
        ol_linked_merged_piece(linked, input, symbol->section, offset, &piece, &start)) {
        piece = ol_skip(piece, offset - start);
        return mix(ol_hash(piece.data, piece.size), symbol->value + addend - offset);
    }
    OL_PUSH(&icf->edges, node_of(icf, input, symbol->section));
    return symbol->value + addend;
}

static void read_edges(const ol_linked *linked, struct ol_icf *icf)
{
    OL_LOCAL ol_relocations list = {0};
    OL_EACH (entry, &icf->alike) {
        struct node *node = *entry;
        ol_object_relocations(node->input->object, node->section, &list, &(ol_error){0});
        node->first_edge = icf->edges.count;
        OL_EACH (relocation, &list)
            node->colour = mix(mix(node->colour, mix(relocation->offset, relocation->type)),
                               follow(linked, icf, node, relocation));
        node->edge_count = icf->edges.count - node->first_edge;
    }
}

static void find_classes(const ol_linked *linked, void *index)
{
    struct ol_icf *icf = index;
    list_nodes(linked, icf);
    drop_settled(icf);
    read_edges(linked, icf);
    size_t classes = drop_settled(icf);
    for (unsigned round = 0; round < OL_LIMIT_FOLDING_DEPTH; round++) {
        OL_EACH (node, &icf->alike) {
            (*node)->next_colour = (*node)->colour;
            for (size_t i = 0; i < (*node)->edge_count; i++)
                (*node)->next_colour =
                    mix((*node)->next_colour, icf->edges.items[(*node)->first_edge + i]->colour);
        }
        OL_EACH (node, &icf->alike)
            (*node)->colour = (*node)->next_colour;
        size_t members = icf->alike.count, before = classes;
        classes = drop_settled(icf);
        if (classes == before && icf->alike.count == members)
            return;
    }
    icf->has_stopped = true;
}

static const struct node *node_of_target(const ol_linked *linked, const ol_target *target)
{
    ol_linked_once(linked, &linked->icf->is_ready, find_classes, linked->icf);
    return node_of(linked->icf, target->input, target->definition->section);
}

bool ol_linked_is_folded_wrongly(const ol_linked *linked, const ol_target *target)
{
    /* Of a name with several definitions, this may not be the one that was folded. */
    if (target->definition->binding != OL_BIND_GLOBAL)
        return false;
    const struct node *folded = node_of_target(linked, target);
    const struct node *kept = node_at(linked->icf, target->place.address.value);
    return kept && kept->by_bytes == folded->by_bytes && kept->colour != folded->colour;
}

ol_fact ol_linked_folded_address(const ol_linked *linked, const ol_site *site, size_t choice)
{
    const ol_symbol *symbol = site->target.definition;
    uint64_t colour = node_of_target(linked, &site->target)->colour;
    const node_list *all = &linked->icf->alike;
    size_t first = OL_PARTITION(all->items, all->count, node, (*node)->colour < colour);
    size_t count =
        OL_PARTITION(all->items, all->count, node,
                     (*node)->colour < colour || ((*node)->colour == colour && (*node)->is_kept)) -
        first;
    if (!count || linked->icf->has_stopped)
        return ol_missing(count ? OL_NOTE_FOLDS_TOO_DEEP : OL_NOTE_NO_EQUAL_SECTION);
    /* Thousands may be equal, so the later choices start from the hint. */
    struct node *const *kept = &all->items[first];
    size_t hinted = OL_PARTITION(kept, count, node, (*node)->address < site->hint - symbol->value);
    const struct node *node = kept[choice ? (hinted + choice - 1) % count : 0];
    ol_fact address = ol_place_of(node->input, node->section, symbol->value).address;
    address.has_more = count > 1 && choice < count;
    address.certainty = OL_MAX(address.certainty, count > 1 ? OL_AMBIGUOUS : OL_DERIVED);
    return address;
}
