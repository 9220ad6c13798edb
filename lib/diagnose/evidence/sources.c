/* This reads text, not C: it takes a line that starts in the first column and is no function's
 * declaration. Of these, the first two count, and the first is local:
 *
 *     static int count = 0;
 *     int add(int a, int b) {
 *     int add(int, int);
 */
#include "diagnose/evidence/sources.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/evidence/missing.h"
#include "diagnose/evidence/nearby.h"
#include "diagnose/report.h"
#include "toolchain/script.h"

#include <ctype.h>

enum source_kind { NOT_SOURCE, HEADER, COMPILED, LEFT_OFF };

static size_t stem_length(const char *name)
{
    return strcspn(name, ".");
}

static void note_compiled(ol_context *context, ol_dict *stems, const char *path)
{
    const char *name = basename(path);
    ol_dict_add(stems, TEXT(context, "%.*s", (int)stem_length(name), name));
}

/* A source counts as compiled if an object, a member or a library has its name. */
static void list_compiled(ol_context *context, ol_dict *stems)
{
    OL_EACH (entry, &context->definitions->places) {
        const struct place *place = *entry;
        if (!is_on_line(place) || !place->is_own)
            continue;
        const char *library = ol_library_name(context, place->path);
        note_compiled(context, stems,
                      place->is_member
                          ? ol_archive_member_name(place->input->archive, place->member)
                      : library ? library
                                : place->path);
        if (place->linked && place->linked->object)
            OL_EACH (symbol, &place->linked->object->symbols[OL_SYMBOLS_STATIC])
                if (symbol->kind == OL_KIND_FILE)
                    note_compiled(context, stems, symbol->name);
    }
}

static enum source_kind kind_of(const char *path, const ol_dict *compiled)
{
    static const char *const sources[] = {".c", ".cc", ".cpp", ".cxx", ".C"};
    static const char *const headers[] = {".h", ".hh", ".hpp", ".hxx", ".H"};
    const char *name = basename(path);
    for (size_t i = 0; i < OL_COUNT(sources); i++) {
        if (ol_ends_with(name, headers[i]))
            return HEADER;
        if (ol_ends_with(name, sources[i]))
            return ol_dict_get(compiled, name, stem_length(name)) ? COMPILED : LEFT_OFF;
    }
    return NOT_SOURCE;
}

static bool has_word(ol_bytes text, const char *word)
{
    return memmem(text.data, text.size, word, strlen(word));
}

/* A line that looks like the start of a definition. */
struct heading {
    ol_bytes lead, name; /* the name has any scope */
    bool is_function;
};

/* The line after any attributes that it starts with. */
static ol_bytes skip_attributes(ol_bytes line)
{
    while (ol_bytes_start_with(line, "__attribute__") || ol_bytes_start_with(line, "__declspec")) {
        size_t at = 0;
        for (int depth = 0; at < line.size; at++) {
            depth += line.data[at] == '(';
            if (line.data[at] == ')' && !--depth)
                break;
        }
        line = ol_skip(line, at + strlen(") "));
    }
    return line;
}

static bool read_heading(ol_bytes line, struct heading *heading)
{
    line = skip_attributes(line);
    if (!line.size || !(isalpha(line.data[0]) || line.data[0] == '_'))
        return false;
    size_t end = 0;
    while (end < line.size && !strchr("(=[;", line.data[end]))
        end++;
    heading->is_function = end < line.size && line.data[end] == '(';
    const uint8_t *semicolon = memchr(line.data, ';', line.size);
    if (end == line.size || (heading->is_function && semicolon &&
                             !memchr(line.data, '{', (size_t)(semicolon - line.data))))
        return false;
    while (line.data[end - 1] == ' ')
        end--;
    size_t start = end;
    while (start && (isalnum(line.data[start - 1]) || strchr("_:~", line.data[start - 1])))
        start--;
    heading->lead = (ol_bytes){line.data, start};
    heading->name = (ol_bytes){line.data + start, end - start};
    return start < end;
}

struct source {
    const char *path;
    enum source_kind kind;
    ol_bytes text;
};

static enum written classify(const struct source *source, const struct heading *heading)
{
    ol_bytes lead = heading->lead;
    bool is_constant = !heading->is_function && !ol_ends_with(source->path, ".c") &&
                       ol_bytes_start_with(lead, "const") && !has_word(lead, "*") &&
                       !has_word(heading->name, ":");
    if (is_constant || ol_bytes_start_with(lead, "static "))
        return source->kind == COMPILED ? WRITTEN_LOCAL : WRITTEN_NOWHERE;
    if (!heading->is_function)
        return WRITTEN_NOWHERE;
    return has_word(lead, "inline ") ? WRITTEN_INLINE
           : source->kind == HEADER  ? WRITTEN_NOWHERE
                                     : WRITTEN_LEFT_OFF;
}

/* A library that exports one of a source's functions was probably made from that source. */
static const struct place *opaque_library_of(ol_context *context, const struct source *source)
{
    for (ol_bytes rest = source->text; rest.size;) {
        struct heading heading;
        if (!read_heading(ol_take_line(&rest), &heading) ||
            classify(source, &heading) != WRITTEN_LEFT_OFF)
            continue;
        const char *name = TEXT(context, "%.*s", (int)heading.name.size, heading.name.data);
        const char *colon = strrchr(name, ':');
        EACH_ALIKE (definition, context, colon ? colon + 1 : name)
            if (definition->place->is_opaque && ol_ends_with(definition->parts->qualified, name))
                return definition->place;
    }
    return NULL;
}

static bool is_in_name(uint8_t byte)
{
    return isalnum(byte) || byte == '_';
}

/* Whether a source names anything that the user's own files define. */
static bool uses_program(ol_context *context, ol_bytes text)
{
    for (size_t length; text.size; text = ol_skip(text, OL_MAX(length, 1))) {
        char name[256] = "";
        for (length = 0; length < text.size && is_in_name(text.data[length]);)
            length++;
        memcpy(name, text.data, OL_MIN(length, sizeof name - 1));
        EACH_ALIKE (definition, context, name)
            if (definition->is_exported && !definition->is_weak && definition->place->is_own)
                return true;
    }
    return false;
}

static void read_source(ol_context *context, const ol_dict *wanted, struct source source)
{
    ol_file *file = ol_file_open_regular(source.path, &(ol_error){0});
    ol_bytes rest = source.text = file ? ol_text_start(file->bytes) : (ol_bytes){0};
    const struct place *library = NULL;
    bool knows_library = false;
    for (uint32_t number = 1; rest.size; number++) {
        struct heading heading;
        uint32_t found = read_heading(ol_take_line(&rest), &heading)
                             ? ol_dict_get(wanted, heading.name.data, heading.name.size)
                             : 0;
        if (!found)
            continue;
        struct missing *missing = &context->missing->all.items[found - 1];
        enum written written = classify(&source, &heading);
        if (written == WRITTEN_LEFT_OFF && !knows_library) {
            library = opaque_library_of(context, &source);
            knows_library = true;
        }
        if (written == WRITTEN_LEFT_OFF && ol_same(missing->symbol, "main") &&
            !uses_program(context, source.text))
            continue;
        /* In C++ it may be just another overload. */
        if (written == WRITTEN_LEFT_OFF && source.kind == COMPILED && !library)
            written = missing->name.is_mangled ? WRITTEN_NOWHERE : WRITTEN_COMPILED_OUT;
        if (written == WRITTEN_LEFT_OFF && missing->written == written &&
            missing->written_in != source.path)
            missing->also_written_in = source.path;
        if (written <= missing->written)
            continue;
        missing->also_written_in = NULL;
        missing->written = written;
        missing->written_in = source.path;
        missing->written_at = number;
        missing->built_into = written == WRITTEN_LEFT_OFF ? library : NULL;
    }
    ol_file_close(file);
}

static void read_script(ol_context *context, const char *path)
{
    ol_file *file = ol_file_open_regular(path, &(ol_error){0});
    OL_LOCAL ol_items items = {0};
    if (file)
        ol_script_parse(file->bytes, context->arena, &items, &(ol_error){0});
    OL_EACH (item, &items) {
        struct missing *missing = item->kind == OL_ITEM_DEFINE || item->kind == OL_ITEM_PROVIDE
                                      ? ol_find_missing(context, item->value)
                                      : NULL;
        if (missing && missing->written < WRITTEN_IN_SCRIPT) {
            missing->written = WRITTEN_IN_SCRIPT;
            missing->written_in = path;
        }
    }
    ol_file_close(file);
}

/* A link has one layout, so the scripts of others are of interest only where it has none. */
static void read_directory(ol_context *context, const char *directory, const ol_dict *compiled,
                           const ol_dict *wanted, size_t *left)
{
    static const char *const scripts[] = {"*.ld", "*.lds", NULL};
    ol_names paths = ol_list_directory(context, directory);
    OL_EACH (path, &paths) {
        enum source_kind kind = kind_of(*path, compiled);
        if (kind != NOT_SOURCE && !ol_stops_at(context, OL_STOP_FILES, !*left)) {
            --*left;
            read_source(context, wanted, (struct source){.path = *path, .kind = kind});
        } else if (ol_matches_any(*path, scripts) &&
                   !ol_link_line_last(context->line, OL_ITEM_SCRIPT)) {
            read_script(context, *path);
        }
    }
}

void ol_read_sources(ol_context *context)
{
    if (context->missing->has_sources)
        return;
    context->missing->has_sources = true;
    OL_LOCAL ol_dict compiled = {0}, wanted = {0};
    list_compiled(context, &compiled);
    for (size_t i = 0; i < context->missing->all.count; i++)
        *ol_dict_at(&wanted, context->missing->all.items[i].name.qualified) = (uint32_t)i + 1;
    const ol_names tiers[] = {
        ol_nearby_directories(context, TIER_BESIDE),
        ol_tree_of(context)->top ? ol_tree_directories(context) : (ol_names){0},
    };
    OL_LOCAL ol_dict seen = {0};
    size_t left = OL_LIMIT_DIRECTORY_ENTRIES;
    for (size_t i = 0; i < OL_COUNT(tiers); i++) {
        OL_EACH (directory, &tiers[i]) {
            const char *real = ol_real_path(context->arena, *directory);
            if (real && ol_dict_add(&seen, real))
                read_directory(context, *directory, &compiled, &wanted, &left);
        }
    }
}
