/* Looks for a missing name in the sources beside the inputs. This reads text, not C: it takes a
 * line that starts in the first column and is no function's declaration. */
#include "diagnose/inquiry.h"

#include "base/file.h"
#include "base/text.h"

#include <ctype.h>

enum source_kind { NOT_SOURCE, HEADER, COMPILED, LEFT_OFF };

static size_t stem_length(const char *name)
{
    return strcspn(name, ".");
}

static void note_compiled(struct inquiry *inquiry, ol_map *stems, const char *path)
{
    const char *name = basename(path);
    *ol_inquiry_slot(inquiry, stems, TEXT(inquiry, "%.*s", (int)stem_length(name), name)) = true;
}

/* A source counts as compiled if an object, a member or a library has its name. */
static void list_compiled(struct inquiry *inquiry, ol_map *stems)
{
    OL_EACH (entry, &inquiry->places) {
        const struct place *place = *entry;
        if (!is_on_line(place) || !place->is_own)
            continue;
        const char *library = ol_library_name(inquiry, place->path);
        note_compiled(inquiry, stems,
                      place->is_member
                          ? ol_archive_member_name(place->input->archive, place->member)
                      : library ? library
                                : place->path);
        for (size_t i = 0; place->linked && i < place->linked->symbol_count; i++)
            if (place->linked->symbols[i].kind == OL_KIND_FILE)
                note_compiled(inquiry, stems, place->linked->symbols[i].name);
    }
}

static enum source_kind kind_of(const char *path, const ol_map *compiled)
{
    static const char *const sources[] = {".c", ".cc", ".cpp", ".cxx", ".C"};
    static const char *const headers[] = {".h", ".hh", ".hpp", ".hxx", ".H"};
    const char *name = basename(path);
    for (size_t i = 0; i < OL_COUNT(sources); i++) {
        if (ends_with(name, headers[i]))
            return HEADER;
        if (ends_with(name, sources[i]))
            return ol_map_get(compiled, name, stem_length(name)) ? COMPILED : LEFT_OFF;
    }
    return NOT_SOURCE;
}

static bool has_word(ol_bytes text, const char *word)
{
    return memmem(text.data, text.size, word, strlen(word));
}

/* A line that looks like a definition. */
struct definition {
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

static bool read_definition(ol_bytes line, struct definition *definition)
{
    line = skip_attributes(line);
    if (!line.size || !(isalpha(line.data[0]) || line.data[0] == '_'))
        return false;
    size_t end = 0;
    while (end < line.size && !strchr("(=[;", line.data[end]))
        end++;
    definition->is_function = end < line.size && line.data[end] == '(';
    if (end == line.size ||
        (definition->is_function && has_word(line, ";") && !has_word(line, "{")))
        return false;
    while (line.data[end - 1] == ' ')
        end--;
    size_t start = end;
    while (start && (isalnum(line.data[start - 1]) || strchr("_:~", line.data[start - 1])))
        start--;
    definition->lead = (ol_bytes){line.data, start};
    definition->name = (ol_bytes){line.data + start, end - start};
    return start < end;
}

struct source {
    const char *path;
    enum source_kind kind;
    ol_bytes text;
};

static enum written classify(const struct source *source, const struct definition *definition)
{
    ol_bytes lead = definition->lead;
    bool is_constant = !definition->is_function && !ends_with(source->path, ".c") &&
                       ol_bytes_start_with(lead, "const") && !has_word(lead, "*") &&
                       !has_word(definition->name, ":");
    if (is_constant || ol_bytes_start_with(lead, "static "))
        return source->kind == COMPILED ? WRITTEN_LOCAL : WRITTEN_NOWHERE;
    if (!definition->is_function)
        return WRITTEN_NOWHERE;
    return has_word(lead, "inline ") ? WRITTEN_INLINE
           : source->kind == HEADER  ? WRITTEN_NOWHERE
                                     : WRITTEN_LEFT_OFF;
}

/* A library that exports one of a source's functions was probably made from that source. */
static const struct place *opaque_library_of(struct inquiry *inquiry, const struct source *source)
{
    for (ol_bytes rest = source->text; rest.size;) {
        struct definition definition;
        if (!read_definition(ol_take_line(&rest), &definition) ||
            classify(source, &definition) != WRITTEN_LEFT_OFF)
            continue;
        const char *name = TEXT(inquiry, "%.*s", (int)definition.name.size, definition.name.data);
        const char *colon = strrchr(name, ':');
        EACH_ALIKE (sighting, inquiry, colon ? colon + 1 : name)
            if (sighting->place->is_opaque && ends_with(sighting->parts->qualified, name))
                return sighting->place;
    }
    return NULL;
}

static bool is_in_name(uint8_t byte)
{
    return isalnum(byte) || byte == '_';
}

/* Whether a source names anything that the user's own files define. */
static bool uses_program(struct inquiry *inquiry, ol_bytes text)
{
    for (size_t length; text.size; text = ol_skip(text, OL_MAX(length, 1))) {
        char name[256] = "";
        for (length = 0; length < text.size && is_in_name(text.data[length]);)
            length++;
        memcpy(name, text.data, OL_MIN(length, sizeof name - 1));
        EACH_ALIKE (sighting, inquiry, name)
            if (sighting->is_exported && !sighting->is_weak && sighting->place->is_own)
                return true;
    }
    return false;
}

static void read_source(struct inquiry *inquiry, const ol_map *wanted, struct source source)
{
    ol_file *file = ol_file_open_regular(source.path, &(ol_error){0});
    ol_bytes rest = source.text = file ? ol_text_start(file->bytes) : (ol_bytes){0};
    const struct place *library = NULL;
    bool knows_library = false;
    for (uint32_t number = 1; rest.size; number++) {
        struct definition definition;
        uint32_t found = read_definition(ol_take_line(&rest), &definition)
                             ? ol_map_get(wanted, definition.name.data, definition.name.size)
                             : 0;
        if (!found)
            continue;
        struct missing *missing = &inquiry->missing.items[found - 1];
        enum written written = classify(&source, &definition);
        if (written == WRITTEN_LEFT_OFF && !knows_library) {
            library = opaque_library_of(inquiry, &source);
            knows_library = true;
        }
        if (written == WRITTEN_LEFT_OFF &&
            ((source.kind == COMPILED && !library) ||
             (same(missing->symbol, "main") && !uses_program(inquiry, source.text))))
            continue;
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

void ol_read_sources(struct inquiry *inquiry)
{
    if (inquiry->read_sources)
        return;
    inquiry->read_sources = true;
    ol_map compiled = {0}, wanted = {0};
    list_compiled(inquiry, &compiled);
    for (size_t i = 0; i < inquiry->missing.count; i++)
        *ol_inquiry_slot(inquiry, &wanted, inquiry->missing.items[i].name.qualified) =
            (uint32_t)i + 1;
    ol_names folders = ol_nearby_folders(inquiry, REACH_BESIDE);
    OL_EACH (folder, &folders) {
        ol_names paths = ol_list_folder(inquiry, *folder);
        OL_EACH (path, &paths) {
            enum source_kind kind = kind_of(*path, &compiled);
            if (kind != NOT_SOURCE)
                read_source(inquiry, &wanted, (struct source){.path = *path, .kind = kind});
        }
    }
    ol_map_free(&compiled);
    ol_map_free(&wanted);
}
