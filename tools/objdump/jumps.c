#include "objdump/jumps.h"

/* libiberty's, from which GNU objdump takes an arrow's colour. */
unsigned iterative_hash(const void *bytes, size_t size, unsigned seed);

enum { LANE_WIDTH = 3, LANE_WORDS = MOST_LANES / 64 };

struct arrow {
    uint64_t top, bottom; /* the lowest address that it touches, and the highest */
    uint64_t target;
    unsigned lane;
    uint8_t hue;
};

struct lane_set {
    uint64_t words[LANE_WORDS];
};

static int by_target(const void *left, const void *right)
{
    const struct arrow *a = left, *b = right;
    return OL_COMPARE(a->target, b->target);
}

static int by_length(const void *left, const void *right)
{
    const struct arrow *a = left, *b = right;
    int order = OL_COMPARE(a->bottom - a->top, b->bottom - b->top);
    order = order ? order : OL_COMPARE(a->top, b->top);
    return order ? order : by_target(a, b);
}

static int by_lane(const void *left, const void *right)
{
    const struct arrow *a = left, *b = right;
    return a->lane != b->lane ? OL_COMPARE(a->lane, b->lane) : OL_COMPARE(a->top, b->top);
}

static int by_value(const void *left, const void *right)
{
    return OL_COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

static void join_branches(struct jumps *jumps)
{
    jumps->arrows.count = 0;
    OL_EACH (branch, &jumps->branches)
        OL_PUSH(&jumps->arrows,
                (struct arrow){
                    OL_MIN(branch->address, branch->target),
                    OL_MAX(branch->address, branch->target), branch->target,
                    .hue = (uint8_t)iterative_hash(&branch->target, sizeof branch->target, 0)});
    OL_SORT(&jumps->arrows, by_target);
    struct arrow *joined = jumps->arrows.items;
    OL_EACH (arrow, &jumps->arrows) {
        if (arrow->target != joined->target)
            *++joined = *arrow;
        joined->top = OL_MIN(joined->top, arrow->top);
        joined->bottom = OL_MAX(joined->bottom, arrow->bottom);
    }
    jumps->arrows.count = (size_t)(joined - jumps->arrows.items) + 1;
}

static void add_lanes(struct lane_set *set, const struct lane_set *more)
{
    for (size_t i = 0; i < LANE_WORDS; i++)
        set->words[i] |= more->words[i];
}

/* The first lane that none of the leaves from `low` up to `high` has; MOST_LANES for none. */
static unsigned free_lane(const struct lane_set *tree, size_t low, size_t high)
{
    struct lane_set taken = {0};
    for (; low < high; low /= 2, high /= 2) {
        if (low % 2)
            add_lanes(&taken, &tree[low++]);
        if (high % 2)
            add_lanes(&taken, &tree[--high]);
    }
    for (unsigned i = 0; i < LANE_WORDS; i++)
        if (~taken.words[i])
            return 64 * i + (unsigned)__builtin_ctzll(~taken.words[i]);
    return MOST_LANES;
}

static void take_lane(struct lane_set *tree, size_t leaf, unsigned lane)
{
    for (size_t node = leaf; node && lane < MOST_LANES; node /= 2)
        tree[node].words[lane / 64] |= UINT64_C(1) << lane % 64;
}

/* Arrows take lanes from the shortest up, so any that is in the way of another has an end beside
 * it. A segment tree over the ends tells which lanes those have. */
static void choose_lanes(struct jumps *jumps)
{
    OL_VECTOR(uint64_t) ends = {0};
    OL_EACH (arrow, &jumps->arrows) {
        OL_PUSH(&ends, arrow->top);
        OL_PUSH(&ends, arrow->bottom);
    }
    OL_SORT(&ends, by_value);
    OL_SORT(&jumps->arrows, by_length);
    size_t count = ends.count;
    struct lane_set *tree = OL_ALLOCATE(struct lane_set, 2 * count + 1);
    OL_EACH (arrow, &jumps->arrows) {
        size_t low = count + OL_PARTITION(ends.items, count, end, *end < arrow->top);
        size_t high = count + OL_PARTITION(ends.items, count, end, *end <= arrow->bottom);
        arrow->lane = free_lane(tree, low, high);
        take_lane(tree, low, arrow->lane);
        take_lane(tree, high - 1, arrow->lane);
    }
    free(tree);
    free(ends.items);
}

bool jumps_arrange(struct jumps *jumps)
{
    jumps->lanes.count = jumps->next_branch = 0;
    if (!jumps->branches.count)
        return true;
    join_branches(jumps);
    choose_lanes(jumps);
    OL_SORT(&jumps->arrows, by_lane);
    for (size_t i = 0; i < jumps->arrows.count; i++) {
        unsigned lane = jumps->arrows.items[i].lane;
        if (lane == MOST_LANES)
            return false;
        if (lane == jumps->lanes.count)
            OL_PUSH(&jumps->lanes, i);
    }
    return true;
}

struct row {
    char marks[LANE_WIDTH * MOST_LANES + 1];
    uint8_t hues[LANE_WIDTH * MOST_LANES + 1]; /* 0 for no colour */
    size_t width;
};

static void put(struct row *row, size_t column, int mark, const struct arrow *arrow)
{
    row->marks[column] = (char)mark;
    row->hues[column] = arrow->hue;
}

/* Arrows nearer to the code have been drawn, and stay on top. */
static void draw(struct row *row, const struct arrow *arrow, uint64_t address, bool leaves)
{
    size_t column = row->width - LANE_WIDTH * (arrow->lane + 1), last = row->width - 1;
    if (!leaves && address != arrow->target) {
        put(row, column, '|', arrow);
        return;
    }
    bool inside =
        address != arrow->top && (address != arrow->bottom || (leaves && address == arrow->target));
    put(row, column, inside ? (leaves ? '+' : '>') : address == arrow->top ? '/' : '\\', arrow);
    for (size_t i = column + 1; i < last; i++)
        if (row->marks[i] == ' ')
            put(row, i, '-', arrow);
    int head = leaves ? '-' : '>';
    put(row, last, row->marks[last] == ' ' ? head : 'X', arrow);
}

static const struct arrow *arrow_at(struct jumps *jumps, unsigned lane, uint64_t address)
{
    for (size_t *next = &jumps->lanes.items[lane]; *next < jumps->arrows.count; ++*next) {
        const struct arrow *arrow = &jumps->arrows.items[*next];
        if (arrow->lane != lane || arrow->top > address)
            break;
        if (arrow->bottom >= address)
            return arrow;
    }
    return NULL;
}

static const struct branch *branch_at(struct jumps *jumps, uint64_t address)
{
    for (; jumps->next_branch < jumps->branches.count; jumps->next_branch++) {
        const struct branch *branch = &jumps->branches.items[jumps->next_branch];
        if (branch->address >= address)
            return branch->address == address ? branch : NULL;
    }
    return NULL;
}

static void print_in_colour(struct out *out, const struct row *row, enum palette palette)
{
    unsigned last = 0;
    for (size_t i = 0; i <= row->width; i++) {
        unsigned hue = row->hues[i];
        /* GNU names the upper half of the hues anew for each mark. */
        if (hue != last || hue > INT8_MAX)
            out_colour(out, palette,
                       !hue                          ? 0
                       : palette == EXTENDED_COLOURS ? 124 + hue % 108
                                                     : 31 + hue % 7);
        out_char(out, row->marks[i]);
        last = hue;
    }
}

void print_jumps(struct out *out, struct jumps *jumps, enum palette palette, uint64_t address)
{
    if (!jumps->lanes.count)
        return;
    struct row row;
    row.width = LANE_WIDTH * jumps->lanes.count;
    memset(row.marks, ' ', row.width + 1);
    memset(row.hues, 0, row.width + 1);
    const struct branch *branch = branch_at(jumps, address);
    for (unsigned lane = 0; lane < jumps->lanes.count; lane++) {
        const struct arrow *arrow = arrow_at(jumps, lane, address);
        if (arrow)
            draw(&row, arrow, address, branch && branch->target == arrow->target);
    }
    if (palette == NO_COLOURS)
        out_bytes(out, row.marks, row.width + 1);
    else
        print_in_colour(out, &row, palette);
}

void jumps_free(struct jumps *jumps)
{
    free(jumps->branches.items);
    free(jumps->arrows.items);
    free(jumps->lanes.items);
}
