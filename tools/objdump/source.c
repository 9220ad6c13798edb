#include "objdump/source.h"

#include "base/dict.h"
#include "base/path.h"
#include "base/text.h"
#include "read/dwarf/lines.h"

enum { LINES_BEFORE = 5 };

struct source_file {
    ol_file *file; /* NULL where it cannot be read */
    OL_VECTOR(ol_bytes) lines;
    uint32_t last, furthest; /* of the lines printed */
};

struct source {
    ol_lines *lines;
    ol_source_line last;
    OL_VECTOR(struct source_file) files;
    ol_dict file_by_path;  /* to its place in `files`, plus 1 */
    ol_dict moved_by_path; /* the same in `moved` */
    ol_names moved;
    ol_arena arena;
};

struct source *source_open(const struct dump *dump)
{
    if (!dump->settings->line_numbers && !dump->settings->source)
        return NULL;
    struct source *source = OL_ALLOCATE(struct source, 1);
    source->lines = ol_lines_open(dump->object);
    return source;
}

void source_close(struct source *source, const struct dump *dump)
{
    if (!source)
        return;
    if (ol_lines_damage(source->lines))
        dump_failed(dump, ol_lines_damage(source->lines));
    OL_EACH (file, &source->files) {
        ol_file_close(file->file);
        free(file->lines.items);
    }
    free(source->files.items);
    ol_dict_free(&source->file_by_path);
    ol_dict_free(&source->moved_by_path);
    free(source->moved.items);
    ol_arena_free(&source->arena);
    ol_lines_close(source->lines);
    free(source);
}

const ol_symbols *source_symbols(const struct source *source, const struct dump *dump)
{
    const ol_object *file = dump->settings->source ? ol_lines_debug_file(source->lines) : NULL;
    return file ? &file->symbols[OL_SYMBOLS_STATIC] : NULL;
}

void source_start_over(struct source *source)
{
    if (source)
        source->last = (ol_source_line){0};
}

/* A line ends at LF, CR LF or CR, as it does for a compiler. */
static void split_lines(struct source_file *file)
{
    for (ol_bytes rest = ol_text_start(file->file->bytes); rest.size;) {
        size_t length = 0;
        while (length < rest.size && rest.data[length] != '\n' && rest.data[length] != '\r')
            length++;
        OL_PUSH(&file->lines, (ol_bytes){rest.data, length});
        rest = ol_skip(rest, length);
        rest = ol_skip(rest, ol_bytes_start_with(rest, "\r\n") ? 2 : 1);
    }
}

/* Applies --prefix and --prefix-strip. */
static const char *moved_path(struct source *source, const struct objdump_settings *settings,
                              const char *path)
{
    const char *prefix = settings->path_prefix;
    if (!prefix || !path || *path != '/')
        return path;
    uint32_t *place = ol_dict_at(&source->moved_by_path, path);
    if (!*place) {
        size_t length = strlen(prefix);
        while (length && prefix[length - 1] == '/')
            length--;
        for (uint64_t i = 0; i < settings->path_strip && strchr(path + 1, '/'); i++)
            path = strchr(path + 1, '/');
        OL_PUSH(&source->moved,
                ol_arena_printf(&source->arena, "%.*s%s", (int)length, prefix, path));
        *place = (uint32_t)source->moved.count;
    }
    return source->moved.items[*place - 1];
}

static ol_file *open_source(struct source *source, const ol_names *directories, const char *path)
{
    ol_file *file = ol_file_open_regular(path, &(ol_error){0});
    OL_EACH (directory, directories)
        if (!file && **directory)
            file = ol_file_open_regular(
                ol_arena_printf(&source->arena, "%s/%s", *directory, basename(path)),
                &(ol_error){0});
    return file;
}

static struct source_file *file_at(struct source *source, const struct dump *dump, const char *path)
{
    uint32_t *place = ol_dict_at(&source->file_by_path, path);
    if (!*place) {
        struct source_file file = {
            .file = open_source(source, &dump->settings->source_directories, path)};
        if (file.file)
            split_lines(&file);
        OL_PUSH(&source->files, file);
        *place = (uint32_t)source->files.count;
    }
    return &source->files.items[*place - 1];
}

/* Tabs and page breaks belong in source code; other control characters are escaped. */
static void print_text(struct out *out, ol_bytes line)
{
    const char *text = (const char *)line.data;
    size_t start = 0;
    for (size_t end = 0; end < line.size; end++) {
        if (text[end] == '\t' || text[end] == '\f') {
            out_escaped(out, text + start, end - start, ESCAPE_CARET);
            out_char(out, text[end]);
            start = end + 1;
        }
    }
    out_escaped(out, text + start, line.size - start, ESCAPE_CARET);
    out_char(out, '\n');
}

/* A line comes with the few before it that have not been seen yet. */
static void print_lines(const struct dump *dump, struct source_file *file, uint32_t line)
{
    if (line == file->last)
        return;
    uint32_t first = line > LINES_BEFORE ? line - LINES_BEFORE : 1;
    if (file->furthest >= first)
        first = file->furthest < line ? file->furthest + 1 : line;
    for (size_t i = first; i <= line && i <= file->lines.count; i++) {
        out_text(dump->out, dump->settings->source_prefix);
        print_text(dump->out, file->lines.items[i - 1]);
    }
    file->last = line;
    file->furthest = OL_MAX(file->furthest, line);
}

static bool same_text(const char *a, const char *b)
{
    return a == b || (a && b && ol_same(a, b));
}

static void print_place(struct dump *dump, const ol_source_line *place, ol_source_line *last)
{
    struct out *out = dump->out;
    if (place->function && *place->function && !same_text(place->function, last->function)) {
        const char *name = demangled(dump, place->function);
        out_name(out, name);
        out_text(out, name == place->function ? "():\n" : ":\n");
        last->function = place->function;
        last->line = 0;
    }
    if (place->line && (place->line != last->line || place->discriminator != last->discriminator)) {
        out_name(out, place->file && *place->file ? place->file : "???");
        out_char(out, ':');
        out_decimal(out, place->line, 0);
        if (place->discriminator) {
            out_text(out, " (discriminator ");
            out_decimal(out, place->discriminator, 0);
            out_char(out, ')');
        }
        out_char(out, '\n');
        last->line = place->line;
    }
    last->discriminator = place->discriminator;
}

static void print_callers(const struct source *source, struct dump *dump, ol_source_line place)
{
    while (ol_lines_caller(source->lines, &place)) {
        out_text(dump->out, "inlined by ");
        out_name(dump->out, place.file ? place.file : "???");
        out_char(dump->out, ':');
        out_decimal(dump->out, place.line, 0);
        out_text(dump->out, " (");
        out_name(dump->out, place.function ? place.function : "???");
        out_text(dump->out, ")\n");
    }
}

void print_source(struct source *source, struct dump *dump, size_t section, uint64_t offset)
{
    ol_source_line place;
    if (!ol_lines_find(source->lines, section, offset, &place))
        return;
    if (dump->coff) { /* for which GNU has neither */
        place.function = place.function_is_label ? NULL : place.function;
        place.discriminator = 0;
    }
    place.file = moved_path(source, dump->settings, place.file);
    if (dump->settings->line_numbers)
        print_place(dump, &place, &source->last);
    if (dump->settings->line_numbers && dump->settings->inlines &&
        dump->settings->views & SHOW_DISASSEMBLY)
        print_callers(source, dump, place);
    if (dump->settings->source && place.file && place.line)
        print_lines(dump, file_at(source, dump, place.file), place.line);
}
