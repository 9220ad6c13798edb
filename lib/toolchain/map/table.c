/* The maps of lld and mold: columns of numbers, then a name whose indentation says what it is.
 *
 *         VMA      LMA     Size Align Out     In      Symbol
 *     8000010  8000010       32     4 .text
 *     8000010  8000010       28     4         lib.a(boot.o):(.text)
 *     8000011  8000011       28     1                 reset
 *
 * For PE, lld has no LMA. Nor has mold, which writes 0x before the address and sizes in
 * decimal. */
#include "toolchain/map/reader.h"

enum {
    INPUT_INDENT = 8,
    SYMBOL_INDENT = 16,
    LINES_BEFORE_HEADING = 100, /* -M writes to standard output, behind a build's other lines */
};

struct row {
    uint64_t address, load_address, size;
    size_t indent;
    struct span text;
};

/* Returns the column of "Out", or 0 if this is not the heading. */
static size_t read_heading(ol_link_map *map, struct span line)
{
    struct span rest = line;
    take_spaces(&rest);
    bool is_for_pe = take_prefix(&rest, "Address ");
    if (!is_for_pe && !take_prefix(&rest, "VMA "))
        return 0;
    take_spaces(&rest);
    map->linker = is_for_pe ? &ol_lld_link : take_prefix(&rest, "LMA ") ? &ol_lld : &ol_mold;
    take_spaces(&rest);
    return take_prefix(&rest, "Size") && take_spaces(&rest) && take_prefix(&rest, "Align ") &&
                   span_starts(rest, "Out ")
               ? (size_t)(rest.at - line.at)
               : 0;
}

static bool take_column(struct span *line, unsigned base, uint64_t *number)
{
    take_spaces(line);
    take_prefix(line, "0x");
    return take_number(line, base, number);
}

static bool read_row(struct span line, const ol_linker *linker, struct row *row)
{
    uint64_t alignment;
    if (!take_column(&line, 16, &row->address))
        return false;
    row->load_address = row->address;
    if ((linker == &ol_lld && !take_column(&line, 16, &row->load_address)) ||
        !take_column(&line, linker == &ol_mold ? 10 : 16, &row->size) ||
        !take_column(&line, 10, &alignment) || !take_prefix(&line, " "))
        return false;
    row->indent = take_spaces(&line);
    row->text = line;
    return true;
}

/* Most lines are symbols. A number that outgrows its column can only make this miss one. */
static bool is_symbol_line(struct span line, size_t column)
{
    return span_size(line) > column + SYMBOL_INDENT &&
           span_starts((struct span){line.at + column, line.end}, "                ");
}

static void take_run_offset(ol_map_piece *piece)
{
    struct span name = {piece->name, piece->name + piece->name_length};
    uint64_t offset;
    if (take_prefix(&name, ".eh_frame+0x") && take_number(&name, 16, &offset) &&
        offset <= UINT32_MAX) {
        piece->name_length = (uint32_t)strlen(".eh_frame");
        piece->input_offset = (uint32_t)offset;
        piece->is_run = true;
    }
}

/* "file:(section)" */
static bool add_input(struct map_reader *reader, const struct row *row)
{
    struct span text = row->text;
    if (text.end[-1] != ')')
        return false;
    const char *colon = text.end - 1;
    do
        colon = memrchr(text.at, ':', (size_t)(colon - text.at));
    while (colon && colon[1] != '(');
    if (!colon)
        return false;
    struct span file = {text.at, colon};
    ol_map_piece piece =
        ol_map_make_piece((struct span){colon + 2, text.end - 1}, row->address, row->size);
    take_run_offset(&piece);
    if (span_is(file, "<internal>"))
        piece.kind = OL_PIECE_SYNTHETIC;
    else
        piece.file = ol_map_file_number(reader, file);
    ol_map_add_piece(reader, piece);
    return true;
}

/* lld lists a symbol again for each file that refers to it. */
static void add_symbol(ol_link_map *map, const struct row *row)
{
    ol_map_symbol symbol = {{(const uint8_t *)row->text.at, span_size(row->text)},
                            row->address,
                            map->pieces.count ? map->pieces.items[map->pieces.count - 1].file
                                              : OL_MAP_NO_FILE};
    const ol_map_symbol *last =
        map->symbols.count ? &map->symbols.items[map->symbols.count - 1] : NULL;
    if (symbol.file != OL_MAP_NO_FILE &&
        !(last && last->address == symbol.address && ol_bytes_equal(last->name, symbol.name)))
        OL_PUSH(&map->symbols, symbol);
}

static void add_row(struct map_reader *reader, const struct row *row)
{
    struct span text = row->text;
    if (row->indent >= SYMBOL_INDENT && reader->map->linker == &ol_lld_link)
        add_symbol(reader->map, row);
    else if (row->indent >= SYMBOL_INDENT && ol_map_is_among_commons(reader->map))
        ol_map_add_common(reader, text, row->address);
    if (row->indent >= SYMBOL_INDENT || (row->indent >= INPUT_INDENT && add_input(reader, row)))
        return;
    if (span_find(text, "= ")) {
        ol_map_add_assignment(reader, text, row->address);
    } else if (row->indent < INPUT_INDENT) {
        ol_map_add_section(reader, text, row->address, row->size, row->load_address);
    } else if (ol_map_is_data(text)) {
        text.end = memchr(text.at, '(', span_size(text));
        ol_map_piece piece =
            ol_map_make_piece(text.end ? span_trim_end(text) : row->text, row->address, row->size);
        piece.kind = OL_PIECE_DATA;
        ol_map_add_piece(reader, piece);
    }
}

bool ol_map_read_table(struct map_reader *reader)
{
    struct span line;
    size_t column = 0;
    for (int i = 0; !column && i < LINES_BEFORE_HEADING && take_line(reader, &line); i++)
        column = read_heading(reader->map, line);
    const ol_linker *linker = reader->map->linker;
    while (column && take_line(reader, &line) && !span_is(line, "Cross Reference Table")) {
        struct row row;
        if ((!is_symbol_line(line, column) || linker == &ol_lld_link ||
             ol_map_is_among_commons(reader->map)) &&
            read_row(line, linker, &row))
            add_row(reader, &row);
    }
    return reader->map->sections.count > 0;
}
