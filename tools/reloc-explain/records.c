/* The rows for scripts. objlens-formats(5) describes them. */
#include "reloc-explain/reloc.h"

#include "common/record.h"

static const char *const keys[] = {
    "object",     "section", "offset",    "type",  "symbol", "formula", "S",
    "A",          "P",       "terms",     "value", "bytes",  "at",      "output_section",
    "defined_in", "status",  "certainty", "note",  NULL,
};

/* The first two cells change only with the section, and a C++ section's name is long. */
struct lead_in {
    const char *section;
    struct out text;
};

static enum record_format format_of(enum view_format format)
{
    return format == VIEW_JSON ? RECORD_JSON : RECORD_TSV;
}

void print_record_header(struct out *out, enum view_format format)
{
    if (format == VIEW_TSV)
        record_header(out, RECORD_TSV, keys);
}

static inline void write_number(struct record *record, ol_number number)
{
    record_hex_or_null(record, number.is_known, number.value, number.is_signed);
}

static struct record start(struct page *page, const ol_explanation *summary)
{
    if (!page->view)
        page->view = OL_ALLOCATE(struct lead_in, 1);
    struct lead_in *lead_in = page->view;
    struct record record =
        record_start(&lead_in->text, format_of(page->run->settings->format), keys);
    if (!lead_in->text.start || lead_in->section != summary->section) {
        lead_in->section = summary->section;
        out_clear(&lead_in->text);
        record_text(&record, summary->object);
        record_text(&record, summary->section);
    }
    out_bytes(page->out, lead_in->text.start, out_size(&lead_in->text));
    record.out = page->out;
    record.column = 2;
    return record;
}

static void print_row(struct page *page, const ol_row *row, const ol_explanation *summary)
{
    struct record_pair terms[OL_COUNT(summary->terms)];
    for (size_t i = 0; i < summary->term_count; i++) {
        ol_number number = summary->terms[i].number;
        terms[i] = (struct record_pair){summary->terms[i].letter, number.value, number.is_signed,
                                        number.is_known};
    }
    char number[TYPE_TEXT_SIZE];
    struct record record = start(page, summary);
    record_hex(&record, summary->offset, false);
    record_word(&record, type_text(row, number));
    record_text(&record, summary->symbol);
    record_word(&record, summary->formula);
    write_number(&record, summary->S);
    write_number(&record, summary->A);
    write_number(&record, summary->P);
    record_pairs(&record, terms, summary->term_count);
    write_number(&record, summary->value);
    if (summary->bytes.data)
        record_bytes(&record, summary->bytes);
    else
        record_null(&record);
    write_number(&record, summary->at);
    record_text(&record, summary->output_section);
    record_text(&record, summary->defined_in);
    record_word(&record, ol_status_name(summary->status));
    record_word(&record, ol_certainty_name(summary->certainty));
    record_text(&record, row->note ? note_text(page, row, false) : NULL);
    record_end(&record);
}

static void finish(struct page *page)
{
    struct lead_in *lead_in = page->view;
    out_free(&lead_in->text);
    free(lead_in);
}

const struct view record_view = {print_row, finish};
