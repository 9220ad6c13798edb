/* Which views an object gets, in GNU's order. */
#include "objdump/objdump.h"

#include "common/gnu_targets.h"

bool dump_failed(const struct dump *dump, const ol_error *error)
{
    report_error(dump->out, dump->input->file->name, error);
    return false;
}

void objdump_archive(struct out *out, const struct input *input, const ol_archive *archive,
                     const void *settings)
{
    (void)archive, (void)settings;
    out_text(out, input->archive ? "In nested archive " : "In archive ");
    out_name(out, input->file->short_name);
    out_text(out, ":\n");
}

static bool load_symbols(struct dump *dump, unsigned views)
{
    /* COFF keeps what there is to know about a COMDAT section among the symbols. */
    const unsigned need_static =
        SHOW_SYMBOLS | SHOW_RELOCATIONS | SHOW_DISASSEMBLY | (dump->coff ? SHOW_SECTIONS : 0);
    const unsigned need_dynamic =
        SHOW_DYNAMIC_SYMBOLS | SHOW_DYNAMIC_RELOCATIONS | SHOW_DISASSEMBLY;
    const ol_elf *elf = dump->elf;
    ol_error error;
    if (!(views & (need_static | need_dynamic)))
        return true;
    if ((views & need_static && !ol_object_load_symbols(dump->object, OL_SYMBOLS_STATIC, &error)) ||
        (views & need_dynamic && !ol_object_load_symbols(dump->object, OL_SYMBOLS_DYNAMIC, &error)))
        return dump_failed(dump, &error);

    size_t table = elf ? ol_elf_find_section(elf, SHT_DYNSYM) : 0;
    bool has_versions = table && (ol_elf_find_section(elf, SHT_GNU_verdef) ||
                                  ol_elf_find_section(elf, SHT_GNU_verneed));
    return !has_versions || ol_elf_symbols_of(elf, table, &dump->versioned, &error) ||
           dump_failed(dump, &error);
}

static void require_dynamic(const struct dump *dump)
{
    if (dump->object->symbols[OL_SYMBOLS_DYNAMIC].count)
        return;
    if (dump->elf && dump->object->section_count == 1)
        report_failure(dump->out, dump->input->file->name,
                       _("no section headers, by which to find the dynamic symbols"));
    else
        report_failure(dump->out, dump->input->file->name, _("not a dynamic object"));
}

/* Outside ELF, addresses in code are as wide as those of the machine that -m names. */
static void show_code(struct dump *dump)
{
    const struct assumed_machine *machine = &dump->settings->machine;
    if (machine->name && !dump->elf)
        dump->digits = 2 * machine->word_size;
    if (machine->name || dump->object->header.format != OL_FORMAT_RAW)
        show_disassembly(dump);
    else
        report_failure(dump->out, dump->input->file->name,
                       _("does not say which machine it is for; name one with -m"));
}

static void show_views(struct dump *dump, unsigned views)
{
    static const struct {
        enum objdump_view view;
        void (*show)(struct dump *dump);
    } order[] = {
        {SHOW_ARCHIVE_HEADER, show_archive_header},
        {SHOW_FILE_HEADER, show_file_header},
        {SHOW_PRIVATE_HEADERS, show_private_headers},
        {SHOW_SECTIONS, show_sections},
        {SHOW_SYMBOLS, show_symbols},
        {SHOW_DYNAMIC_SYMBOLS, show_dynamic_symbols},
        {SHOW_RELOCATIONS, show_relocations},
        {SHOW_DYNAMIC_RELOCATIONS, show_dynamic_relocations},
        {SHOW_CONTENTS, show_contents},
        {SHOW_DISASSEMBLY, show_code},
    };
    for (size_t i = 0; i < OL_COUNT(order); i++)
        if (views & order[i].view)
            order[i].show(dump);
}

void objdump_object(struct out *out, const struct input *input, ol_object *object,
                    const void *settings)
{
    const unsigned headers = SHOW_ARCHIVE_HEADER | SHOW_FILE_HEADER | SHOW_PRIVATE_HEADERS;
    const unsigned without_symbols = headers | SHOW_SECTIONS | SHOW_CONTENTS;
    struct dump dump = {
        .out = out,
        .settings = settings,
        .input = input,
        .object = object,
        .elf = ol_object_elf(object),
        .coff = ol_object_coff(object),
        .order = gnu_section_order(object),
        .digits = 2 * object->header.word_size,
    };
    unsigned views = dump.settings->views;
    out_char(out, '\n');
    out_name(out, input->file->short_name);
    out_text(out, ":     file format ");
    out_text(out, gnu_format_name(object));
    out_char(out, '\n');
    show_views(&dump, views & headers);
    out_char(out, '\n');

    if (!load_symbols(&dump, views))
        views &= without_symbols;
    if (views & (SHOW_DYNAMIC_SYMBOLS | SHOW_DYNAMIC_RELOCATIONS))
        require_dynamic(&dump);
    if (views & SHOW_DISASSEMBLY) /* which has them in line */
        views &= ~(unsigned)(SHOW_RELOCATIONS | SHOW_DYNAMIC_RELOCATIONS);
    show_views(&dump, views & ~headers);
    ol_elf_symbols_free(&dump.versioned);
    free(dump.order.items);
    free(dump.demangled.items);
}
