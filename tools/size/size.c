#include "size/size.h"

#include "common/escape.h"
#include "common/gnu_sections.h"
#include "read/elf/core.h"

static const char *const file_keys[] = {"object", "text", "data", "bss", "total", NULL};
static const char *const section_keys[] = {"object", "section", "size", "address", NULL};

static const char *radix_prefix(const struct size_settings *settings)
{
    return settings->radix == 16 ? "0x" : settings->radix == 8 ? "0" : "";
}

static int number_width(const struct size_settings *settings, uint64_t value)
{
    return (int)strlen(radix_prefix(settings)) + digit_count(value, settings->radix);
}

static void print_number(struct out *out, const struct size_settings *settings, uint64_t value,
                         int width, const char *after)
{
    out_spaces(out, width - number_width(settings, value));
    out_text(out, radix_prefix(settings));
    out_number(out, value, settings->radix, 0, ' ');
    out_text(out, after);
}

static void print_file(struct out *out, const ol_file *file, const char *gap)
{
    out_name(out, file->short_name);
    out_text(out, gap);
    if (file->holder) {
        out_text(out, " (ex ");
        out_name(out, file->holder->short_name);
        out_char(out, ')');
    }
}

/* Ends what is said of one file. */
static void print_end(struct out *out, const ol_object *object)
{
    const ol_elf_core *core = ol_object_core(object);
    if (!core) {
        out_char(out, '\n');
        return;
    }
    out_text(out, " (core file");
    if (core->command) {
        out_text(out, " invoked as ");
        out_name(out, core->command);
    }
    out_text(out, ")\n\n");
}

static void print_sizes(struct out *out, const struct size_settings *settings, struct sizes sizes)
{
    bool gnu = settings->format == SIZE_GNU;
    int width = gnu ? 10 : 7;
    const char *gap = gnu ? " " : "\t";
    uint64_t total = sizes.text + sizes.data + sizes.bss;
    print_number(out, settings, sizes.text, width, gap);
    print_number(out, settings, sizes.data, width, gap);
    print_number(out, settings, sizes.bss, width, gap);
    if (gnu) {
        print_number(out, settings, total, width, gap);
        return;
    }
    out_number(out, total, settings->radix == 8 ? 8 : 10, width, ' ');
    out_text(out, gap);
    out_number(out, total, 16, width, ' ');
    out_text(out, gap);
}

static struct sizes add_up(const ol_object *object, enum size_format format)
{
    struct sizes sizes = {0};
    for (size_t i = 1; i < object->section_count; i++) {
        const ol_section *section = &object->sections[i];
        if (!(section->flags & OL_SECTION_ALLOC) || section->role == OL_SECTION_BOOKKEEPING)
            continue;
        bool constant = !(section->flags & OL_SECTION_WRITE);
        if (section->flags & OL_SECTION_CODE || (constant && format == SIZE_BERKELEY))
            sizes.text += section->size;
        else if (section->flags & OL_SECTION_STORED)
            sizes.data += section->size;
        else
            sizes.bss += section->size;
    }
    return sizes;
}

/* There is no heading until a file has been read, and only the output knows which is the first. */
static const char *heading;

static void write_under_heading(struct out *out)
{
    struct out standard = out_standard();
    if (!out_size(out))
        return;
    out_text(&standard, heading);
    out_flush(&standard);
    out_free(&standard);
    out->drain = standard.drain;
    out_flush(out);
}

struct out size_output(const struct size_settings *settings)
{
    struct out out = out_standard();
    if (settings->as_rows)
        record_header(&out, settings->row_format,
                      settings->format == SIZE_SYSV ? section_keys : file_keys);
    else if (settings->format != SIZE_SYSV)
        out.drain = write_under_heading;
    heading = settings->format == SIZE_GNU
                  ? "      text       data        bss      total filename\n"
              : settings->radix == 8 ? "   text\t   data\t    bss\t    oct\t    hex\tfilename\n"
                                     : "   text\t   data\t    bss\t    dec\t    hex\tfilename\n";
    return out;
}

static void print_file_row(struct out *out, const struct size_settings *settings, const char *name,
                           struct sizes sizes)
{
    struct record record = record_start(out, settings->row_format, file_keys);
    record_text(&record, name);
    record_count(&record, sizes.text);
    record_count(&record, sizes.data);
    record_count(&record, sizes.bss);
    record_count(&record, sizes.text + sizes.data + sizes.bss);
    record_end(&record);
}

static void print_line(struct out *out, const struct size_settings *settings,
                       const ol_object *object, uint64_t common)
{
    struct sizes sizes = add_up(object, settings->format);
    sizes.bss += common;
    settings->sums->text += sizes.text;
    settings->sums->data += sizes.data;
    settings->sums->bss += sizes.bss;
    if (settings->as_rows) {
        print_file_row(out, settings, object->file->name, sizes);
        return;
    }
    print_sizes(out, settings, sizes);
    print_file(out, object->file, "");
    print_end(out, object);
}

/* GNU size passes over a section with no property at all: not loaded, not stored, not constant. */
static bool is_listed(const ol_section *section)
{
    return section->flags != OL_SECTION_WRITE;
}

struct widths {
    int name, size, address;
};

static void print_section(struct out *out, const struct size_settings *settings,
                          struct widths widths, const ol_section *section)
{
    out_spaces(out, widths.name - (ptrdiff_t)out_name(out, section->name));
    out_spaces(out, 3);
    print_number(out, settings, section->size, widths.size, "   ");
    print_number(out, settings, section->address, widths.address, "\n");
}

static void print_sections(struct out *out, const struct size_settings *settings,
                           const ol_object *object, uint64_t common)
{
    const ol_section common_section = {.name = "*COM*", .size = common};
    size_t longest = settings->common ? strlen(common_section.name) : 0;
    uint64_t total = common;
    uint64_t highest = 0;
    OL_LOCAL section_numbers order = gnu_section_order(object);
    OL_EACH (index, &order) {
        const ol_section *section = &object->sections[*index];
        if (is_listed(section)) {
            longest = OL_MAX(longest, strlen(section->name));
            highest = OL_MAX(highest, section->address);
            total += section->size;
        }
    }
    struct widths widths = {(int)OL_MIN(longest, INT16_MAX),
                            OL_MAX(number_width(settings, total), 4),
                            OL_MAX(number_width(settings, highest), 4)};

    print_file(out, object->file, "  ");
    out_printf(out, ":\n%-*s   %*s   %*s\n", widths.name, "section", widths.size, "size",
               widths.address, "addr");
    OL_EACH (index, &order)
        if (is_listed(&object->sections[*index]))
            print_section(out, settings, widths, &object->sections[*index]);
    if (settings->common)
        print_section(out, settings, widths, &common_section);
    out_printf(out, "%-*s   ", widths.name, "Total");
    print_number(out, settings, total, widths.size, "\n\n");
    print_end(out, object);
}

static void print_section_row(struct out *out, const struct size_settings *settings,
                              const ol_object *object, const ol_section *section)
{
    struct record record = record_start(out, settings->row_format, section_keys);
    record_text(&record, object->file->name);
    record_text(&record, section->name);
    record_count(&record, section->size);
    record_hex_or_null(&record, section->flags & OL_SECTION_ALLOC, section->address, false);
    record_end(&record);
}

static void print_section_rows(struct out *out, const struct size_settings *settings,
                               const ol_object *object, uint64_t common)
{
    for (size_t i = 1; i < object->section_count; i++)
        if (object->sections[i].role != OL_SECTION_BOOKKEEPING)
            print_section_row(out, settings, object, &object->sections[i]);
    if (settings->common)
        print_section_row(out, settings, object, &(ol_section){.name = "*COM*", .size = common});
}

static uint64_t common_size(const ol_object *object)
{
    uint64_t size = 0;
    OL_EACH (symbol, &object->symbols[OL_SYMBOLS_STATIC])
        if (symbol->place == OL_SYMBOL_COMMON)
            size += symbol->size;
    return size;
}

void size_print_object(struct out *out, const struct input *input, ol_object *object,
                       const void *settings)
{
    const struct size_settings *own = settings;
    bool has_common = own->common && object->header.kind == OL_OBJECT_RELOCATABLE;
    ol_error error;
    if (has_common && !ol_object_load_symbols(object, OL_SYMBOLS_STATIC, &error)) {
        report_error(out, input->file->name, &error);
        return;
    }
    if (object->section_count == 1 && object->header.kind != OL_OBJECT_RELOCATABLE &&
        object->header.format != OL_FORMAT_RAW) {
        report_failure(out, input->file->name,
                       _("has no section headers, so its sections' sizes are not known"));
        return;
    }
    uint64_t common = has_common ? common_size(object) : 0;
    if (own->format != SIZE_SYSV)
        print_line(out, own, object, common);
    else if (own->as_rows)
        print_section_rows(out, own, object, common);
    else
        print_sections(out, own, object, common);
}

void size_print_totals(struct out *out, const struct size_settings *settings)
{
    const struct sizes totals = {settings->sums->text, settings->sums->data, settings->sums->bss};
    if (settings->format == SIZE_SYSV)
        return;
    if (settings->as_rows) {
        print_file_row(out, settings, NULL, totals);
        return;
    }
    out_flush(out);
    heading = ""; /* the totals of no files get none */
    print_sizes(out, settings, totals);
    out_text(out, "(TOTALS)\n");
}
