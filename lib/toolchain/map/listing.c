/* The maps of GNU ld and gold. Both translate their headings, so lines are told by their shape.
 *
 *    lib.a(boot.o)                 main.o (reset)             an archive member, and why
 *     .text.unused   0x00000000        0x8 main.o             before any section: discarded
 *    FLASH            0x08000000         0x00010000    xr     a region, up to *default*
 *    .data           0x20000000       0x10 load address 0x08000088
 *     .data          0x20000000        0x4 main.o             a piece of that section
 *                                      0x8 (size before relaxing)
 *                    0x20000004                _edata = .     or a symbol, without the "="
 *
 * A name too long for its column has a line to itself, and the rest follows on the next. */
#include "toolchain/map/reader.h"

enum { ADDRESS_COLUMN = 16, REASON_COLUMN = 30 };

struct listing {
    struct map_reader *reader;
    ol_link_map *map;
    struct span waiting;        /* the line before, if it may be a name whose numbers follow */
    ol_map_piece *latest_piece; /* if the line before gave it */
    bool past_members;
};

struct extent {
    uint64_t address, size;
    struct span rest;
};

static bool take_hex(struct span *text, uint64_t *number)
{
    take_spaces(text);
    return take_prefix(text, "0x") && take_number(text, 16, number);
}

static bool read_extent(struct span text, struct extent *extent)
{
    if (!take_hex(&text, &extent->address) || !take_hex(&text, &extent->size))
        return false;
    take_spaces(&text);
    extent->rest = text;
    return true;
}

/* Cuts `line` down to the name before its two numbers, if it has them. A name may hold spaces. */
static bool split_extent(struct span *line, struct extent *extent)
{
    struct span rest = *line;
    for (take_spaces(&rest); rest.at < rest.end;) {
        const char *name_end = take_word(&rest).end;
        take_spaces(&rest);
        if (read_extent(rest, extent)) {
            line->end = name_end;
            return true;
        }
    }
    return false;
}

/* What looked like sections so far were the rows of the memory configuration. */
static void end_regions(struct listing *listing)
{
    ol_link_map *map = listing->map;
    OL_EACH (row, &map->sections)
        OL_PUSH(&listing->map->regions, (ol_map_region){row->name, row->address, row->size});
    map->sections.count = 0;
    map->linker = &ol_gnu_ld;
}

static void add_section(struct listing *listing, struct span name, const struct extent *extent)
{
    listing->past_members = true;
    if (span_is(name, "*default*") && !listing->map->pieces.count) {
        end_regions(listing);
        return;
    }
    struct span load = {span_find(extent->rest, "0x"), extent->rest.end};
    uint64_t load_address;
    if (!load.at || !take_hex(&load, &load_address))
        load_address = extent->address;
    ol_map_add_section(listing->reader, name, extent->address, extent->size, load_address);
}

static void add_piece(struct listing *listing, struct span name, const struct extent *extent)
{
    ol_link_map *map = listing->map;
    struct span file = extent->rest;
    listing->past_members = true;
    /* A map that is cut just here would show the last input as the linker's own. */
    if (!span_size(file) && !span_size(listing->reader->rest) && !span_starts(name, "*"))
        return;
    ol_map_piece piece = ol_map_make_piece(name, extent->address, extent->size);
    if (piece.address == UINT64_MAX) {
        piece.address = 0;
        piece.address_unknown = true;
    }
    if (span_is(name, "*fill*"))
        piece.kind = OL_PIECE_FILL;
    else if (span_starts(name, "** ") || !span_size(file) || span_is(file, "linker stubs"))
        piece.kind = OL_PIECE_SYNTHETIC;
    else
        piece.file = ol_map_file_number(listing->reader, file);

    ol_map_pieces *list = map->sections.count ? &map->pieces : &map->discarded;
    size_t before = list->count;
    if (map->sections.count)
        ol_map_add_piece(listing->reader, piece);
    else if (piece.file != OL_MAP_NO_FILE)
        OL_PUSH(&listing->map->discarded, piece);
    if (list->count > before)
        listing->latest_piece = &list->items[before];
}

static void add_named(struct listing *listing, struct span name, const struct extent *extent)
{
    (take_prefix(&name, " ") ? add_piece : add_section)(listing, name, extent);
}

/* The parenthesis that pairs with the one that ends `text`, or NULL. */
static const char *last_group(struct span text)
{
    ptrdiff_t depth = 0;
    for (const char *at = text.end; text.end[-1] == ')' && at > text.at;) {
        at--;
        depth += (*at == ')') - (*at == '(');
        if (depth == 0)
            return at;
    }
    return NULL;
}

/* For a thin archive, GNU ld gives a plain path. Then only the cause shows what the line is: "file
 * (symbol)" or "(symbol)". That file is numbered too, which brings the user's own to the front. */
static void add_member(struct listing *listing, struct span name, struct span cause)
{
    const char *open = last_group(cause), *remark = span_find(cause, " (symbol from plugin) ");
    bool has_symbol = open && (open == cause.at || open[-1] == ' ');
    if (has_symbol || name.end[-1] == ')')
        OL_PUSH(&listing->map->members, ol_map_file_number(listing->reader, name));
    if (has_symbol && open != cause.at)
        ol_map_file_number(listing->reader,
                           span_trim_end((struct span){cause.at, remark ? remark : open}));
}

static void read_named_line(struct listing *listing, struct span line)
{
    struct extent extent;
    if (take_prefix(&line, "LOAD ")) {
        if (!span_is(line, "linker stubs"))
            OL_PUSH(&listing->map->loads, ol_map_file_number(listing->reader, line));
    } else if (span_starts(line, "OUTPUT(") && line.end[-1] == ')') {
        const char *format = memrchr(line.at, ' ', span_size(line));
        listing->map->is_generic = format && !span_starts((struct span){format, line.end}, " elf");
    } else if (split_extent(&line, &extent)) {
        add_named(listing, line, &extent);
    } else if (!listing->past_members && span_size(line) > REASON_COLUMN &&
               memcmp(line.at + REASON_COLUMN - 2, "  ", 2) == 0 && line.at[REASON_COLUMN] != ' ') {
        const char *cause = line.at + REASON_COLUMN;
        add_member(listing, span_trim_end((struct span){line.at, cause}),
                   (struct span){cause, line.end});
    } else {
        listing->waiting = line;
    }
}

/* `line` starts at an address, and `name` is the line before it or empty. */
static void read_address_line(struct listing *listing, struct span name, struct span line)
{
    struct extent extent;
    struct span rest = line;
    if (!take_hex(&rest, &extent.address))
        return;
    if (take_spaces(&rest) >= ADDRESS_COLUMN) {
        /* Nearly all of these are symbols, which this dismisses fastest. */
        if (memchr(rest.at, '=', span_size(rest)))
            ol_map_add_assignment(listing->reader, rest, extent.address);
        else if (ol_map_is_among_commons(listing->map))
            ol_map_add_common(listing->reader, rest, extent.address);
        return;
    }
    if (!take_hex(&rest, &extent.size))
        return;
    take_spaces(&rest);
    extent.rest = rest;
    if (ol_map_is_data(rest)) {
        ol_map_piece piece = ol_map_make_piece(take_word(&rest), extent.address, extent.size);
        piece.kind = OL_PIECE_DATA;
        ol_map_add_piece(listing->reader, piece);
    } else if (name.at) {
        add_named(listing, name, &extent);
    }
}

static void read_line(struct listing *listing, struct span line)
{
    struct span name = listing->waiting;
    ol_map_piece *piece = listing->latest_piece;
    listing->waiting = (struct span){0};
    listing->latest_piece = NULL;

    struct span rest = line;
    size_t indent = take_spaces(&rest);
    uint64_t size;
    if (!span_size(rest))
        return;
    if (indent <= 1)
        read_named_line(listing, line);
    else if (indent == ADDRESS_COLUMN)
        read_address_line(listing, name, rest);
    else if (piece && take_hex(&rest, &size) && span_starts(rest, " ("))
        piece->original_size = size;
    else if (indent == REASON_COLUMN && name.at && !listing->past_members)
        add_member(listing, name, rest);
}

/* GNU ld lists the shared libraries that --as-needed kept among the members, in the same shape. A
 * thin archive's member is a plain path too, but gives sections and is not on the link line. */
static void drop_shared_libraries(struct listing *listing)
{
    ol_link_map *map = listing->map;
    bool *is_member = OL_ALLOCATE(bool, map->files.count + 1);
    const ol_map_pieces *lists[] = {&map->pieces, &map->discarded};
    for (size_t i = 0; i < OL_COUNT(lists); i++)
        OL_EACH (piece, lists[i])
            if (piece->file != OL_MAP_NO_FILE)
                is_member[piece->file] = true;
    OL_EACH (file, &map->loads)
        is_member[*file] = false;
    size_t kept = 0;
    OL_EACH (member, &map->members)
        if (is_member[*member] || map->files.items[*member].member)
            map->members.items[kept++] = *member;
    map->members.count = kept;
    free(is_member);
}

bool ol_map_read_listing(struct map_reader *reader)
{
    ol_link_map *map = reader->map;
    struct listing listing = {.reader = reader, .map = map};
    map->linker = &ol_gold;
    for (struct span line; take_line(reader, &line);)
        read_line(&listing, line);
    drop_shared_libraries(&listing);
    return map->pieces.count > 0 || (map->linker == &ol_gnu_ld && map->loads.count > 0);
}
