/* Folds files into cards and sections into boxes. */
#include "link-explain/picture/picture.h"

#include "link-explain/dropped.h"

enum {
    MOST_OWN_CARDS = 8,
    FEW_BOXES = 10,
    MOST_BOXES = 24,
    NOTABLE_PART = 20,
    NOTABLE_SIZE = 4096
};

static bool is_loaded(const ol_output_section *section)
{
    return section && section->size && section->flags & OL_SECTION_ALLOC;
}

static const ol_map_piece *pieces_of(const ol_outline *outline, size_t section, size_t *count)
{
    const ol_map_section *listed = &outline->map->sections.items[section];
    *count = is_loaded(outline->sections[section]) ? listed->piece_count : 0;
    return *count ? &outline->map->pieces.items[listed->first_piece] : NULL;
}

static uint64_t *file_sizes(const ol_outline *outline)
{
    uint64_t *sizes = OL_ALLOCATE(uint64_t, outline->map->files.count + 1);
    for (size_t i = 0, count; i < outline->map->sections.count; i++)
        for (const ol_map_piece *piece = pieces_of(outline, i, &count); count--; piece++)
            if (ol_outline_file_of(outline, piece) != OL_MAP_NO_FILE)
                sizes[piece->file] += piece->size;
    return sizes;
}

static int compare_sizes(const void *left, const void *right)
{
    return OL_COMPARE(*(const uint64_t *)right, *(const uint64_t *)left);
}

/* The size that the few largest have at least. */
static uint64_t size_of_few(uint64_t *sizes, size_t count, size_t few)
{
    if (count <= few)
        return 0;
    qsort(sizes, count, sizeof *sizes, compare_sizes);
    return sizes[few] + 1;
}

/* What each of the user's files is drawn as: itself or, if they are too many, its archive. */
static const char *group_of(const ol_map_file *file, size_t own_count)
{
    return own_count > MOST_OWN_CARDS && file->member ? file->path : file->name;
}

/* Gives a card to each of the largest groups, and returns their numbers by name, plus 1. */
static ol_dict deal_own_cards(struct picture *picture, const uint64_t *sizes, size_t own_count)
{
    const ol_outline *outline = picture->outline;
    size_t file_count = outline->map->files.count;
    OL_LOCAL ol_dict groups = {0};
    uint64_t *totals = OL_ALLOCATE(uint64_t, file_count + 1);
    uint64_t *sorted = OL_ALLOCATE(uint64_t, file_count + 1);
    for (uint32_t i = 0; i < file_count; i++) {
        uint32_t *first =
            outline->is_own[i]
                ? ol_dict_at(&groups, group_of(&outline->map->files.items[i], own_count))
                : NULL;
        if (first)
            totals[(*first = *first ? *first : i + 1) - 1] += sizes[i];
    }
    uint64_t least = size_of_few(memcpy(sorted, totals, file_count * sizeof *totals), file_count,
                                 MOST_OWN_CARDS);
    ol_dict cards = {0};
    for (size_t i = 0; i < file_count; i++) {
        if (!totals[i] || totals[i] < least)
            continue;
        const char *name = group_of(&outline->map->files.items[i], own_count);
        OL_PUSH(&picture->cards, (struct card){name, .is_own = true});
        *ol_dict_at(&cards, name) = (uint32_t)picture->cards.count;
    }
    free(totals);
    free(sorted);
    return cards;
}

/* The rest of the user's files share a card, as do the toolchain's. Returns each file's. */
static size_t *deal_cards(struct picture *picture)
{
    const ol_outline *outline = picture->outline;
    size_t file_count = outline->map->files.count, own_count = 0;
    uint64_t *sizes = file_sizes(outline);
    for (size_t i = 0; i < file_count; i++)
        own_count += sizes[i] && outline->is_own[i];
    OL_LOCAL ol_dict by_name = deal_own_cards(picture, sizes, own_count);
    size_t rest = picture->cards.count;
    OL_PUSH(&picture->cards, (struct card){.is_own = true});
    OL_PUSH(&picture->cards, (struct card){0});
    size_t *cards = OL_ALLOCATE(size_t, file_count + 1);
    for (size_t i = 0; i < file_count; i++) {
        uint32_t own = ol_dict_find(&by_name, group_of(&outline->map->files.items[i], own_count));
        cards[i] = own ? own - 1 : rest + !outline->is_own[i];
        picture->cards.items[cards[i]].file_count += sizes[i] != 0;
        picture->cards.items[cards[i]].size += sizes[i];
    }
    free(sizes);
    return cards;
}

static bool holds_own(const ol_outline *outline, size_t section)
{
    size_t count;
    for (const ol_map_piece *piece = pieces_of(outline, section, &count); count--; piece++)
        if (piece->size && ol_outline_is_own(outline, piece))
            return true;
    return false;
}

static void add_bands(struct picture *picture, size_t section, const size_t *cards)
{
    size_t count, box = picture->boxes.count - 1;
    for (const ol_map_piece *piece = pieces_of(picture->outline, section, &count); count--;
         piece++) {
        if (!piece->size || ol_outline_file_of(picture->outline, piece) == OL_MAP_NO_FILE)
            continue;
        size_t at = picture->bands.count;
        while (at && picture->bands.items[at - 1].box == box &&
               picture->bands.items[at - 1].card != cards[piece->file])
            at--;
        if (!at || picture->bands.items[at - 1].box != box) {
            OL_PUSH(&picture->bands, (struct band){cards[piece->file], box, .first = piece});
            at = picture->bands.count;
        }
        picture->bands.items[at - 1].count++;
        picture->bands.items[at - 1].size += piece->size;
    }
}

bool picture_are_together(const ol_output_section *first, const ol_output_section *next)
{
    if (!ol_output_takes_room(next))
        return !next->segment || first->segment == next->segment;
    return first->segment == next->segment &&
           (first->region == next->region || !ol_output_takes_room(first));
}

static bool may_share_box(const ol_output_section *first, const ol_output_section *next)
{
    return picture_are_together(first, next) && !((first->flags ^ next->flags) & OL_SECTION_STORED);
}

static void make_boxes(struct picture *picture, const size_t *cards)
{
    const ol_outline *outline = picture->outline;
    OL_LOCAL OL_VECTOR(uint64_t) own_sizes = {0};
    uint64_t total = 0;
    size_t loaded = 0;
    for (size_t i = 0; i < outline->map->sections.count; i++) {
        const ol_output_section *section = outline->sections[i];
        if (holds_own(outline, i))
            OL_PUSH(&own_sizes, section->size);
        loaded += is_loaded(section);
        total += is_loaded(section) ? section->size : 0;
        picture->unloaded_count += section && !is_loaded(section);
        picture->unloaded_size += section && !is_loaded(section) ? section->size : 0;
    }
    struct box *box = NULL;
    uint64_t least = size_of_few(own_sizes.items, own_sizes.count, MOST_BOXES);
    for (size_t i = 0; i < outline->map->sections.count; i++) {
        const ol_output_section *section = outline->sections[i];
        if (!is_loaded(section))
            continue;
        bool is_notable =
            holds_own(outline, i)
                ? section->size >= least
                : loaded <= FEW_BOXES || section->size > OL_MAX(total / NOTABLE_PART, NOTABLE_SIZE);
        if (is_notable || !box || !box->is_folded || !may_share_box(box->first, section)) {
            OL_PUSH(&picture->boxes, (struct box){section, .is_folded = !is_notable});
            box = &picture->boxes.items[picture->boxes.count - 1];
        }
        box->last = section;
        box->count++;
        box->size += section->size;
        picture->box_by_output[section - outline->outputs] = picture->boxes.count;
        add_bands(picture, i, cards);
    }
}

static void count_dropped(struct picture *picture, const size_t *cards)
{
    const ol_link_map *map = picture->outline->map;
    OL_LOCAL dropped_list list = link_list_dropped(picture->view);
    OL_LOCAL ol_dict by_name = {0};
    for (uint32_t i = 0; i < map->files.count; i++)
        *ol_dict_at(&by_name, map->files.items[i].name) = i + 1;
    OL_EACH (dropped, &list) {
        uint32_t file = ol_dict_find(&by_name, dropped->file);
        struct card *card = file ? &picture->cards.items[cards[file - 1]] : NULL;
        if (card) {
            card->dropped_count++;
            card->dropped_size += dropped->size;
        }
    }
}

void picture_fold(struct picture *picture)
{
    size_t *cards = deal_cards(picture);
    make_boxes(picture, cards);
    count_dropped(picture, cards);
    free(cards);
}
