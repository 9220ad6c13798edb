/* -S and -t: the section headers. */
#include "readelf/section_words.h"

static void hex_after(struct out *out, const char *gap, uint64_t value, int width)
{
    out_text(out, gap);
    out_hex(out, value, width);
}

static void decimal_after(struct out *out, const char *gap, uint64_t value, int width)
{
    out_text(out, gap);
    out_decimal(out, value, width);
}

static void out_letters(struct view *view, const GElf_Shdr *section)
{
    struct word word;
    out_char(view->out, ' ');
    out_padded(view->out, section_letters(view, section->sh_flags, &word), 3);
}

static void one_line(struct view *view, const GElf_Shdr *section)
{
    struct out *out = view->out;
    hex_after(out, " ", section->sh_addr, 2 * view->elf.word_size);
    hex_after(out, " ", section->sh_offset, 6);
    hex_after(out, " ", section->sh_size, 6);
    hex_after(out, " ", section->sh_entsize, 2);
    if (view->settings->section_details)
        out_char(out, ' ');
    else
        out_letters(view, section);
    decimal_after(out, " ", section->sh_link, 2);
    decimal_after(out, " ", section->sh_info, 3);
    decimal_after(out, " ", section->sh_addralign, 2);
}

static void two_lines(struct view *view, const GElf_Shdr *section)
{
    struct out *out = view->out;
    hex_after(out, "  ", section->sh_addr, 16);
    hex_after(out, "  ", section->sh_offset, 8);
    hex_after(out, "\n       ", section->sh_size, 16);
    hex_after(out, "  ", section->sh_entsize, 16);
    out_letters(view, section);
    decimal_after(out, "      ", section->sh_link, 2);
    decimal_after(out, "   ", section->sh_info, 3);
    decimal_after(out, "     ", section->sh_addralign, 0);
}

static void two_detailed_lines(struct view *view, const GElf_Shdr *section)
{
    out_printf(view->out, "  %016jx  %016jx  %u\n       %016jx %016jx  %-16u  %ju",
               (uintmax_t)section->sh_addr, (uintmax_t)section->sh_offset, section->sh_link,
               (uintmax_t)section->sh_size, (uintmax_t)section->sh_entsize, section->sh_info,
               (uintmax_t)section->sh_addralign);
}

static const struct layout {
    const char *heading;
    void (*numbers)(struct view *view, const GElf_Shdr *section);
} layouts[][3] = {
    {
        {"              Type            Addr     Off    Size   ES Flg Lk Inf Al\n", one_line},
        {"              Type            Address          Off    Size   ES Flg Lk Inf Al\n",
         one_line},
        {"              Type             Address           Offset\n"
         "       Size              EntSize          Flags  Link  Info  Align\n",
         two_lines},
    },
    {
        {"\n       Type            Addr     Off    Size   ES   Lk Inf Al\n       Flags\n",
         one_line},
        {"\n       Type            Address          Off    Size   ES   Lk Inf Al\n       Flags\n",
         one_line},
        {"\n       Type              Address          Offset            Link\n"
         "       Size              EntSize          Info              Align\n       Flags\n",
         two_detailed_lines},
    },
};

static void show_compression(struct view *view, size_t section)
{
    static const char *const methods[] = {
        [ELFCOMPRESS_ZLIB] = "ZLIB", [OL_ELFCOMPRESS_ZSTD] = "ZSTD"};
    ol_elf_compression compression;
    ol_error error;
    struct word word;
    if (!ol_elf_compression_of(&view->elf, section, &compression, &error)) {
        fault(view, &error);
        return;
    }
    const char *method = OL_LOOKUP(methods, compression.method);
    out_printf(view->out, "       %s, %0*jx, %ju\n",
               method ? method : format_word(&word, "[<unknown>: 0x%x]", compression.method),
               2 * view->elf.word_size, (uintmax_t)compression.size,
               (uintmax_t)compression.alignment);
}

static void show_section(struct view *view, const struct layout *layout, size_t index)
{
    struct out *out = view->out;
    const GElf_Shdr *section = &view->elf.sections[index];
    bool details = view->settings->section_details;
    struct word word;
    decimal_after(out, "  [", index, 2);
    out_text(out, "] ");
    if (details)
        out_section_name(view, index);
    else
        out_column(view, section_name(view, index), -17);
    out_text(out, details ? "\n       " : " ");
    out_field(out, section_type(view, section->sh_type, &word), 15,
              view->settings->wide ? sizeof word : 15);
    layout->numbers(view, section);
    out_char(out, '\n');
    if (details) {
        hex_after(out, "       [", section->sh_flags, 2 * view->elf.word_size);
        out_text(out, "]: ");
        out_section_flags(view, section->sh_flags);
        out_char(out, '\n');
        if (section->sh_flags & SHF_COMPRESSED)
            show_compression(view, index);
    }
    if (view->elf.section_names.size && !ol_elf_section_name(&view->elf, index))
        fault(view, &(ol_error){OL_ERROR_BAD_SECTION_NAME, {index}});
}

void show_sections(struct view *view)
{
    const struct readelf_settings *settings = view->settings;
    size_t count = view->elf.section_count;
    if (!count) {
        say_absent(view, "There are no sections in this file.");
        return;
    }
    if (!shows(view, SHOW_HEADER))
        out_printf(view->out, "There %s %zu section %s, starting at offset 0x%jx:\n",
                   plural(count, "is", "are"), count, plural(count, "header", "headers"),
                   (uintmax_t)view->elf.header.e_shoff);
    size_t width = !is_64_bit(view) ? 0 : settings->wide ? 1 : 2;
    const struct layout *layout = &layouts[settings->section_details][width];
    out_printf(view->out, "\nSection %s:\n  [Nr] Name%s", plural(count, "Header", "Headers"),
               layout->heading);
    for (size_t i = 0; i < count; i++)
        show_section(view, layout, i);
    if (!settings->section_details)
        out_key_to_letters(view);
}
