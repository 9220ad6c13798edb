/* Names, verdicts and colours as the views show them. */
#include "reloc-explain/reloc.h"

#include "common/escape.h"

#include <inttypes.h>
#include <stdio.h>

const char *shown_symbol(struct page *page, const char *name)
{
    return page->run->settings->demangle
               ? ol_demangle(name, OL_DEMANGLE_LONG_NAMES, &page->demangled)
               : name;
}

const char *shown_pointee(struct page *page, const ol_pointee *pointee)
{
    if (!pointee->string.data)
        return pointee->symbol ? shown_symbol(page, pointee->symbol->name) : NULL;
    out_clear(&page->scratch);
    out_literal(&page->scratch, pointee->string);
    return out_string(&page->scratch);
}

void write_import(struct out *out, const ol_pe_import *import)
{
    if (import->name)
        out_text(out, import->name);
    else
        out_printf(out, "#%u", import->number);
}

void write_section(struct page *page, struct out *out, const ol_explanation *summary,
                   size_t columns)
{
    columns -= OL_MIN(columns, strlen("  "));
    columns -= out_short_path(out, summary->object,
                              columns - OL_MIN(strlen(summary->section), columns * 2 / 3));
    out_spaces(out, 2);
    out_short_section(out, summary->section, page->run->settings->demangle, columns);
}

size_t widest_label(const char *const *labels, size_t count)
{
    size_t width = 0;
    for (size_t i = 0; i < count; i++)
        width = OL_MAX(width, string_columns(labels[i]));
    return width;
}

void print_label(struct out *out, const char *label, size_t width)
{
    size_t used = string_columns(label);
    out_spaces(out, LONG_INDENT);
    out_text(out, label);
    out_spaces(out, 2 + (ptrdiff_t)(width - OL_MIN(width, used)));
    out_hang(out);
}

const char *type_text(const ol_row *row, char buffer[static TYPE_TEXT_SIZE])
{
    if (row->type)
        return row->type->name;
    (void)snprintf(buffer, TYPE_TEXT_SIZE, "0x%" PRIx32, row->site.relocation->type);
    return buffer;
}

enum style style_of(enum ol_status status)
{
    static const uint8_t styles[STATUS_COUNT] = {
        [OL_STATUS_OK] = STYLE_GOOD,          [OL_STATUS_RELAXED] = STYLE_NOTABLE,
        [OL_STATUS_RUNTIME] = STYLE_NOTABLE,  [OL_STATUS_DISCARDED] = STYLE_FAINT,
        [OL_STATUS_UNDEFINED] = STYLE_DOUBT,  [OL_STATUS_OVERFLOW] = STYLE_FAULT,
        [OL_STATUS_MISALIGNED] = STYLE_FAULT, [OL_STATUS_MISMATCH] = STYLE_FAULT,
        [OL_STATUS_UNKNOWN] = STYLE_DOUBT,
    };
    return styles[status];
}

void set_style(struct page *page, enum style style)
{
    static const char *const codes[] = {
        [STYLE_PLAIN] = "\033[m",     [STYLE_BOLD] = "\033[1m",     [STYLE_FAINT] = "\033[2m",
        [STYLE_GOOD] = "\033[32m",    [STYLE_NOTABLE] = "\033[36m", [STYLE_DOUBT] = "\033[33m",
        [STYLE_FAULT] = "\033[1;31m",
    };
    if (page->run->settings->colour)
        out_text(page->out, codes[style]);
}

void print_verdict(struct out *out, const ol_explanation *summary)
{
    out_text(out, ol_status_name(summary->status));
    if (summary->certainty == OL_AMBIGUOUS || summary->certainty == OL_READ_BACK)
        out_printf(out, " (%s)", ol_certainty_name(summary->certainty));
}

void print_undefined_advice(struct page *page, struct out *out, const ol_row *row)
{
    const ol_site *site = ol_row_subject(row);
    enum mode mode = page->run->mode;
    if (!site->symbol || (mode != MODE_MODEL && mode != MODE_MEMBERS)) {
        out_safe(out, note_text(page, row, true));
        return;
    }
    OL_LOCAL struct out option = {0}, word = {0};
    out_printf(&option, "--defsym=%s=ADDR", site->symbol->name);
    out_shell_word(&word, out_string(&option));
    out_sentence(
        out,
        row->note == OL_NOTE_LEFT_TO_LINKER
            ? _("A linker defines %s, but the model has no place for it. Give it one with %s.")
            : _("Nothing defines %s. Add the file that does, or give it an address with %s."),
        shown_symbol(page, site->symbol->name), out_string(&word));
}
