#include "toolchain/map/reader.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

const char *ol_map_copy(struct map_reader *reader, struct span text)
{
    return ol_arena_copy(&reader->map->arena, text.at, span_size(text));
}

static bool follows_archive(struct span name, const char *at)
{
    return at - name.at >= 2 && memcmp(at - 2, ".a", 2) == 0;
}

/* The parenthesis that opens the member's name, or NULL. Paths and members may hold more of them,
 * so the one that pairs with the last is best, and best of all after ".a". */
static const char *member_start(struct span name)
{
    if (span_size(name) < 4 || name.end[-1] != ')')
        return NULL;
    const char *paired = NULL, *after_archive = NULL;
    ptrdiff_t depth = 0;
    for (const char *at = name.end - 1; at > name.at; at--) {
        depth += (*at == ')') - (*at == '(');
        if (*at == '(' && !paired && depth == 0)
            paired = at;
        if (*at == '(' && follows_archive(name, at) && (!after_archive || at == paired))
            after_archive = at;
    }
    return after_archive ? after_archive : paired && paired[-1] != ' ' ? paired : NULL;
}

static ol_map_file split_name(struct map_reader *reader, struct span name)
{
    const char *whole = ol_map_copy(reader, name);
    const char *open = member_start(name);
    if (!open)
        return (ol_map_file){whole, .path = whole};
    return (ol_map_file){whole, ol_map_copy(reader, (struct span){name.at, open}),
                         .member = ol_map_copy(reader, (struct span){open + 1, name.end - 1})};
}

uint32_t ol_map_file_number(struct map_reader *reader, struct span name)
{
    size_t size = span_size(name);
    if (reader->last_name.at && size == span_size(reader->last_name) &&
        memcmp(name.at, reader->last_name.at, size) == 0)
        return reader->last_file;
    uint32_t *number = ol_dict_put(&reader->file_by_name, name.at, size);
    if (!*number) {
        OL_PUSH(&reader->map->files, split_name(reader, name));
        *number = (uint32_t)reader->map->files.count;
    }
    reader->last_name = name;
    reader->last_file = *number - 1;
    return reader->last_file;
}

void ol_map_add_section(struct map_reader *reader, struct span name, uint64_t address,
                        uint64_t size, uint64_t load_address)
{
    OL_PUSH(&reader->map->sections,
            (ol_map_section){ol_map_copy(reader, name), address, size, load_address,
                             .first_piece = reader->map->pieces.count});
}

ol_map_piece ol_map_make_piece(struct span name, uint64_t address, uint64_t size)
{
    bool common = span_is(name, "COMMON") || span_is(name, "LARGE_COMMON") ||
                  span_is(name, ".scommon") || span_is(name, ".tcommon") ||
                  span_is(name, ".common") || span_is(name, ".tls_common");
    return (ol_map_piece){
        .name = name.at,
        .name_length = (uint32_t)span_size(name),
        .address = address,
        .size = size,
        .original_size = size,
        .file = OL_MAP_NO_FILE,
        .kind = common ? OL_PIECE_COMMON : OL_PIECE_INPUT,
    };
}

void ol_map_add_piece(struct map_reader *reader, ol_map_piece piece)
{
    ol_link_map *map = reader->map;
    if (!map->sections.count)
        return;
    OL_PUSH(&reader->map->pieces, piece);
    ol_map_section *section = &map->sections.items[map->sections.count - 1];
    section->piece_count = map->pieces.count - section->first_piece;
}

bool ol_map_is_data(struct span text)
{
    bool keyword = take_prefix(&text, "BYTE") || take_prefix(&text, "SHORT") ||
                   take_prefix(&text, "LONG") || take_prefix(&text, "QUAD") ||
                   take_prefix(&text, "SQUAD");
    return keyword &&
           (span_starts(text, " 0x") || span_starts(text, " (") || span_starts(text, "("));
}

/* Leaves what is inside "KEYWORD ( ... )". */
static bool unwrap(struct span *text, const char *keyword)
{
    struct span inside = *text;
    if (!take_prefix(&inside, keyword))
        return false;
    take_spaces(&inside);
    if (!take_prefix(&inside, "(") || inside.end[-1] != ')')
        return false;
    inside.end--;
    take_spaces(&inside);
    *text = span_trim_end(inside);
    return true;
}

void ol_map_add_assignment(struct map_reader *reader, struct span text, uint64_t number)
{
    (void)(unwrap(&text, "PROVIDE") || unwrap(&text, "PROVIDE_HIDDEN") || unwrap(&text, "HIDDEN"));
    struct span symbol = take_word(&text);
    /* lld's number is the location counter, whatever the expression. */
    if (!span_is(symbol, ".") &&
        (reader->map->linker == &ol_lld ? span_is(text, " = .") : span_starts(text, " = ")))
        OL_PUSH(&reader->map->assignments, (ol_assignment){ol_map_copy(reader, symbol), number});
}

/* What /map writes, after the name of the output and its timestamp. */
static bool is_list_of_symbols(struct span text)
{
    enum { HEADING_SIZE = 1024 };
    text.end = text.at + OL_MIN(span_size(text), (size_t)HEADING_SIZE);
    return span_find(text, "\n Preferred load address is ");
}

static bool read_text(ol_link_map *map, ol_error *error)
{
    ol_bytes bytes = ol_text_start(map->text->bytes);
    if (ol_bytes_start_with(bytes, "\xff\xfe") || ol_bytes_start_with(bytes, "\xfe\xff"))
        return OL_FAIL(error, OL_ERROR_NUL_IN_TEXT);
    if (!bytes.size)
        return OL_FAIL(error, OL_ERROR_BAD_MAP);
    struct span text = {(const char *)bytes.data, (const char *)bytes.data + bytes.size};
    if (is_list_of_symbols(text))
        return OL_FAIL(error, OL_ERROR_MAP_OF_SYMBOLS);
    struct map_reader reader = {.map = map, .rest = text};
    bool is_map = ol_map_read_table(&reader);
    if (!is_map && !map->sections.count) {
        reader.rest = text;
        is_map = ol_map_read_listing(&reader);
    }
    ol_dict_free(&reader.file_by_name);
    if (!is_map)
        return OL_FAIL(error, OL_ERROR_BAD_MAP);
    /* What a crash leaves of a file that was being written. */
    return !memchr(bytes.data, 0, bytes.size) || OL_FAIL(error, OL_ERROR_NUL_IN_TEXT);
}

static void release(void *record)
{
    ol_link_map *map = record;
    ol_arena_free(&map->arena);
    ol_file_close(map->text);
}

ol_link_map *ol_link_map_read(ol_arena *arena, ol_file *file, ol_error *error)
{
    ol_link_map *map = OL_NEW_HOLDER(arena, ol_link_map, release);
    map->text = ol_file_retain(file);
    OL_KEEP(&map->arena, &map->files, &map->sections, &map->pieces, &map->discarded, &map->members,
            &map->loads, &map->regions, &map->assignments, &map->symbols);
    return read_text(map, error) ? map : NULL;
}

void ol_link_map_forget_pieces(ol_link_map *map)
{
    free(map->pieces.items);
    free(map->discarded.items);
    map->pieces = map->discarded = (ol_map_pieces){0};
    map->sections.count = map->symbols.count = 0;
    ol_file_release(map->text, 0, map->text->bytes.size);
}
