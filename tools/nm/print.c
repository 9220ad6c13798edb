#include "nm/nm.h"

#include "common/escape.h"
#include "common/gnu_sections.h"
#include "common/parallel.h"
#include "object/special.h"
#include "read/archive/archive.h"
#include "read/elf/object.h"

struct nm_name nm_shown_name(struct nm_listing *listing, const struct nm_entry *entry)
{
    if (!listing->settings->demangle)
        return (struct nm_name){entry->name, entry->name_length};
    const char *text = ol_source_name(listing->object, entry->name);
    struct nm_name name = {text, entry->name_length - (size_t)(text - entry->name)};
    return nm_demangle(listing->settings, name, entry->hash, &listing->demangled);
}

static size_t print_name(struct nm_listing *listing, const struct nm_entry *entry)
{
    struct nm_name name = nm_shown_name(listing, entry);
    size_t length = out_escaped(listing->out, name.text, name.length, ESCAPE_CARET);
    if (!entry->has_version || listing->settings->hide_versions)
        return length;
    const ol_symbol *symbol = entry->symbol;
    bool is_default = symbol->flags & OL_SYMBOL_DEFAULT_VERSION;
    /* The symbol that stands for a version is not given that version again. */
    if (is_default && entry->name[0] == symbol->version[0] && ol_same(entry->name, symbol->version))
        return length;
    out_char(listing->out, '@');
    if (is_default)
        out_char(listing->out, '@');
    return length + 1 + is_default + out_name(listing->out, symbol->version);
}

static void print_value(const struct nm_listing *listing, uint64_t value)
{
    int width = listing->settings->format == NM_POSIX ? 0 : listing->width;
    if (listing->settings->radix == 16) {
        out_hex(listing->out, value, width);
    } else if (listing->settings->radix == 10 && (int64_t)value < 0) {
        out_char(listing->out, '-');
        out_number(listing->out, -value, 10, width - 1, '0');
    } else {
        out_number(listing->out, value, listing->settings->radix, width, '0');
    }
}

static void print_value_or_blank(const struct nm_listing *listing, uint64_t value, bool present)
{
    if (present)
        print_value(listing, value);
    else
        out_spaces(listing->out, listing->width);
}

static void print_bsd(struct nm_listing *listing, const struct nm_entry *entry)
{
    const struct nm_settings *settings = listing->settings;
    bool size_alone = settings->order == NM_BY_SIZE && !settings->sizes;
    print_value_or_blank(listing, size_alone ? entry->size : entry->value, entry->is_defined);
    if (settings->sizes && entry->size && entry->is_defined) {
        out_char(listing->out, ' ');
        print_value(listing, entry->size);
    }
    out_bytes(listing->out, (char[]){' ', entry->letter, ' '}, 3);
    print_name(listing, entry);
}

static void print_posix(struct nm_listing *listing, const struct nm_entry *entry)
{
    print_name(listing, entry);
    out_bytes(listing->out, (char[]){' ', entry->letter, ' '}, 3);
    if (!entry->is_defined) {
        out_spaces(listing->out, 8);
        return;
    }
    print_value(listing, entry->value);
    out_char(listing->out, ' ');
    if (entry->size)
        print_value(listing, entry->size);
}

static void print_elf_type(struct out *out, unsigned type)
{
    static const char *const names[] = {"NOTYPE", "OBJECT", "FUNC", "SECTION",
                                        "FILE",   "COMMON", "TLS"};
    if (type < OL_COUNT(names))
        out_padded(out, names[type], 18);
    else if (type >= STT_LOPROC)
        out_printf(out, "<processor specific>: %u", type);
    else if (type >= STT_LOOS)
        out_printf(out, " <OS specific>: %u", type);
    else
        out_printf(out, "      <unknown>: %u", type);
}

static const char *coff_type(const ol_symbol *symbol)
{
    return symbol->kind == OL_KIND_FILE       ? "File"
           : symbol->kind == OL_KIND_FUNCTION ? "Function"
                                              : "None";
}

static void print_sysv(struct nm_listing *listing, const struct nm_entry *entry)
{
    struct out *out = listing->out;
    const ol_symbol *symbol = entry->symbol;
    bool is_coff = listing->object->header.format == OL_FORMAT_COFF;
    bool typed = listing->table != OL_SYMBOLS_LTO && !entry->is_made_up &&
                 (is_coff || symbol->kind != OL_KIND_SECTION);
    out_spaces(out, 20 - (ptrdiff_t)print_name(listing, entry));
    out_char(out, '|');
    print_value_or_blank(listing, entry->value, entry->is_defined);
    out_text(out, "|   ");
    out_char(out, entry->letter);
    out_text(out, "  |");
    if (typed && is_coff)
        out_padded(out, coff_type(symbol), 18);
    else if (typed)
        print_elf_type(out, symbol->raw_type);
    else
        out_spaces(out, 18);
    out_char(out, '|');
    print_value_or_blank(listing, entry->size, entry->size);
    out_text(out, "|     |");
    if (typed)
        out_name(out, gnu_section_name(listing->object, symbol));
}

static void print_just_symbol(struct nm_listing *listing, const struct nm_entry *entry)
{
    print_name(listing, entry);
}

/* How each format names a file: `open`, the archive, `between`, the member, `close`. */
struct file_style {
    const char *open, *between, *close_member, *close;
};

static const struct format {
    void (*print)(struct nm_listing *listing, const struct nm_entry *entry);
    struct file_style prefix;
} formats[] = {
    [NM_BSD] = {print_bsd, {"", ":", "", ":"}},
    [NM_POSIX] = {print_posix, {"", "[", "]", ": "}},
    [NM_SYSV] = {print_sysv, {"", ":", "", ":"}},
    [NM_JUST_SYMBOLS] = {print_just_symbol, {0}},
};

static void print_file(struct out *out, const struct input *input, struct file_style style)
{
    if (!style.open)
        return;
    out_text(out, style.open);
    if (input->archive && style.between) {
        out_name(out, input->archive->file->short_name);
        out_text(out, style.between);
    }
    out_name(out, input->file->short_name);
    if (input->archive && style.between)
        out_text(out, style.close_member);
    out_text(out, style.close);
}

static void print_heading(const struct nm_listing *listing, const struct input *input)
{
    const struct nm_settings *settings = listing->settings;
    struct out *out = listing->out;
    if (settings->format == NM_SYSV) {
        const char *open =
            settings->undefined_only ? "\n\nUndefined symbols from " : "\n\nSymbols from ";
        print_file(out, input, (struct file_style){open, "[", "]", ":\n\n"});
        out_printf(out, "Name                  %-*sClass        Type         %-*sLine  Section\n\n",
                   listing->width, "Value", listing->width + 1, "Size");
    } else if (!settings->file_on_each_line && (input->archive || input->among_several)) {
        if (settings->format == NM_BSD)
            print_file(out, input, (struct file_style){"\n", NULL, NULL, ":\n"});
        else if (settings->format == NM_POSIX)
            print_file(out, input, (struct file_style){"", "[", "]", ":\n"});
    }
}

static void print_line_number(struct out *out, struct nm_lines *lines, const ol_symbol *symbol)
{
    ol_source_line found;
    if (!nm_line_of(lines, symbol, &found))
        return;
    out_char(out, '\t');
    out_name(out, found.file);
    out_char(out, ':');
    out_decimal(out, found.line, 0);
}

static void print_line(struct nm_listing *listing, const struct input *input,
                       const struct nm_entry *entry)
{
    const struct format *format = &formats[listing->settings->format];
    if (listing->settings->file_on_each_line)
        print_file(listing->out, input, format->prefix);
    format->print(listing, entry);
    if (listing->settings->line_numbers)
        print_line_number(listing->out, &listing->lines, entry->symbol);
    out_char(listing->out, '\n');
}

struct batches {
    const struct nm_listing *listing;
    const struct input *input;
    nm_entries entries;
    size_t size;
};

static void print_batch(struct out *out, size_t number, void *context)
{
    const struct batches *batches = context;
    const struct nm_entry *entries = batches->entries.items;
    struct nm_listing listing = *batches->listing;
    bool as_rows = listing.settings->format >= NM_TSV;
    listing.out = out;
    listing.lines =
        (struct nm_lines){.object = listing.object, .table = listing.table, .like_gnu = !as_rows};
    size_t end = OL_MIN((number + 1) * batches->size, batches->entries.count);
    for (size_t i = number * batches->size; i < end; i++) {
        const struct nm_entry *ahead = &entries[OL_MIN(i + NM_LOOK_AHEAD, end - 1)];
        nm_prefetch(ahead->name);
        __builtin_prefetch(ahead->name + ahead->name_length);
        __builtin_prefetch(&ahead->symbol->version);
        __builtin_prefetch(&ahead->symbol->flags);
        if (listing.settings->demangle)
            nm_names_prefetch(listing.settings->names, ahead->hash,
                              entries[OL_MIN(i + 3, end - 1)].hash);
        if (as_rows)
            nm_print_row(&listing, &entries[i]);
        else
            print_line(&listing, batches->input, &entries[i]);
    }
    nm_lines_close(out, &listing.lines);
    free(listing.demangled.items);
}

static void print_entries(const struct nm_listing *listing, const struct input *input)
{
    enum { BATCH_SIZE = 2048, USUAL_NAME = 64 };
    struct batches batches = {.listing = listing, .input = input};
    OL_LOCAL made_up_symbols made_up = {0};
    if (listing->settings->synthetic)
        nm_make_synthetic(listing->out, listing->object, &made_up);
    nm_select(listing->object, listing->table, &made_up, listing->settings, &batches.entries);
    size_t count = batches.entries.count;
    /* Source lines come from one index, which one thread builds as it goes. */
    batches.size = listing->settings->line_numbers ? count + 1 : BATCH_SIZE;
    run_jobs(listing->out, (count + batches.size - 1) / batches.size, count * USUAL_NAME,
             print_batch, &batches);
    free(batches.entries.items);
}

/* Where a compiler left intermediate code, its symbols are the ones that a link will see. */
static bool choose_table(ol_object *object, const struct nm_settings *settings,
                         enum ol_symbol_table *table, ol_error *error)
{
    *table = settings->dynamic ? OL_SYMBOLS_DYNAMIC : OL_SYMBOLS_STATIC;
    if (!settings->dynamic && object->header.kind == OL_OBJECT_RELOCATABLE) {
        if (!ol_object_load_symbols(object, OL_SYMBOLS_LTO, error))
            return false;
        if (object->symbols[OL_SYMBOLS_LTO].count)
            *table = OL_SYMBOLS_LTO;
    }
    return ol_object_load_symbols(object, *table, error);
}

static bool has_symbols(const ol_symbols *symbols)
{
    return symbols->count > 1 || (symbols->count && symbols->items[0].kind != OL_KIND_PADDING);
}

void nm_print_object(struct out *out, const struct input *input, ol_object *object,
                     const void *settings)
{
    struct nm_listing listing = {.out = out, .settings = settings, .object = object};
    const ol_elf *elf = ol_object_elf(object);
    if (elf && elf->header.e_type == ET_CORE) {
        report_failure(out, input->file->name, _("is a core file; its symbols are in the program"));
        return;
    }
    ol_error error;
    if (!choose_table(object, settings, &listing.table, &error)) {
        report_error(out, input->file->name, &error);
        return;
    }
    listing.width = listing.table == OL_SYMBOLS_LTO ? 8 : OL_MAX(2 * object->header.word_size, 8);
    print_heading(&listing, input);
    if (has_symbols(&object->symbols[listing.table]))
        print_entries(&listing, input);
    else if (!listing.settings->quiet)
        report_note(out, input->file->name, _("no symbols"));
}

static void print_index(struct nm_listing *listing, const ol_archive *archive)
{
    OL_LOCAL ol_index index = {0};
    ol_error error;
    bool whole = ol_archive_index(archive, &index, &error);
    if (index.count)
        out_text(listing->out, "\nArchive index:\n");
    OL_EACH (entry, &index) {
        print_name(listing,
                   &(struct nm_entry){.name = entry->name, .name_length = strlen(entry->name)});
        out_text(listing->out, " in ");
        out_name(listing->out, ol_archive_member_name(archive, entry->member));
        out_char(listing->out, '\n');
    }
    if (!whole && !ol_archive_damage(archive))
        report_error(listing->out, archive->file->name, &error);
}

void nm_print_archive(struct out *out, const struct input *input, const ol_archive *archive,
                      const void *settings)
{
    struct nm_listing listing = {.out = out, .settings = settings};
    if (listing.settings->format == NM_BSD && input->among_several)
        print_file(out, input, (struct file_style){"\n", NULL, NULL, ":\n"});
    if (listing.settings->archive_index)
        print_index(&listing, archive);
    free(listing.demangled.items);
}
