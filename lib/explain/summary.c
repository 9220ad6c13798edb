/* A row as the installed interface gives it. */
#include "explain/row.h"

#include "base/dict.h"

const char *ol_status_name(enum ol_status status)
{
    static const char *const names[] = {
        [OL_STATUS_OK] = "ok",
        [OL_STATUS_RELAXED] = "relaxed",
        [OL_STATUS_RUNTIME] = "runtime",
        [OL_STATUS_DISCARDED] = "discarded",
        [OL_STATUS_UNDEFINED] = "undefined",
        [OL_STATUS_OVERFLOW] = "overflow",
        [OL_STATUS_MISALIGNED] = "misaligned",
        [OL_STATUS_MISMATCH] = "mismatch",
        [OL_STATUS_UNKNOWN] = "unknown",
    };
    return OL_LOOKUP(names, status);
}

const char *ol_certainty_name(enum ol_certainty certainty)
{
    static const char *const names[] = {
        [OL_DERIVED] = "derived",
        [OL_AMBIGUOUS] = "ambiguous",
        [OL_READ_BACK] = "read-back",
        [OL_ASSUMED] = "assumed",
    };
    return OL_LOOKUP(names, certainty);
}

static const struct ol_formula_summary *describe(ol_summarizer *summarizer,
                                                 const ol_formula *formula)
{
    struct ol_formula_summary *summary =
        &summarizer->formulas[ol_hash(formula, sizeof *formula) % OL_COUNT(summarizer->formulas)];
    if (memcmp(&summary->formula, formula, sizeof *formula) != 0) {
        summary->formula = *formula;
        summary->letter_count = ol_formula_letters(formula, summary->letters);
        ol_formula_text(formula, NULL, 0, summary->text);
    }
    return summary;
}

static ol_number address_of(ol_fact fact)
{
    return (ol_number){fact.is_known ? fact.value : 0, fact.is_known, false};
}

static void add_formula(const ol_row *row, const ol_formula *formula, ol_summarizer *summarizer,
                        ol_explanation *explanation)
{
    const ol_working *working = &row->working;
    const struct ol_formula_summary *summary = describe(summarizer, formula);
    explanation->formula = summary->text;
    for (size_t i = 0; i < summary->letter_count; i++) {
        enum ol_letter letter = summary->letters[i];
        if (letter == OL_LETTER_S && working->type)
            explanation->S = ol_working_number(working, letter);
        else if (letter != OL_LETTER_S && letter != OL_LETTER_A && letter != OL_LETTER_P)
            explanation->terms[explanation->term_count++] =
                (ol_term){ol_letter_name(letter), ol_working_number(working, letter)};
    }
    if (working->type && working->value.is_known)
        explanation->value = (ol_number){working->value.value, true, working->is_signed};
}

void ol_row_summarize(const ol_row *row, ol_summarizer *summarizer, ol_explanation *explanation)
{
    const ol_site *site = &row->site;
    const ol_output_section *output = site->place.output;
    explanation->object = site->input->name;
    explanation->section = ol_site_section(site)->name;
    explanation->offset = site->relocation->offset;
    explanation->type = site->relocation->type;
    explanation->type_name = row->type ? row->type->name : NULL;
    explanation->symbol = site->symbol ? site->symbol->name : NULL;
    explanation->formula = NULL;
    explanation->S = site->symbol ? address_of(site->target.place.address) : (ol_number){0};
    explanation->A = (ol_number){(uint64_t)site->addend, row->has_addend, true};
    explanation->P = explanation->at = address_of(site->place.address);
    explanation->at.value -= row->lead;
    explanation->value = (ol_number){0};
    explanation->term_count = 0;
    explanation->bytes = row->has_bytes ? (ol_bytes){row->bytes, row->size} : (ol_bytes){0};
    explanation->output_section = output && site->place.address.is_known ? output->name : NULL;
    explanation->defined_in = site->target.defined_in;
    explanation->status = ol_row_status(row);
    explanation->certainty = row->certainty;

    const ol_formula *formula = ol_row_formula(row);
    if (formula && formula->code[0] && row->note != OL_NOTE_SWALLOWED)
        add_formula(row, formula, summarizer, explanation);
}

struct relay {
    void (*each)(const ol_explanation *explanation, void *context);
    void *context;
    ol_summarizer summarizer;
};

static void relay_row(const ol_row *row, void *context)
{
    struct relay *relay = context;
    ol_explanation explanation;
    ol_row_summarize(row, &relay->summarizer, &explanation);
    relay->each(&explanation, relay->context);
}

bool ol_explain(ol_layout *layout, size_t input,
                void (*each)(const ol_explanation *explanation, void *context), void *context,
                ol_problem *problem)
{
    *problem = (ol_problem){.file = layout->inputs.items[input]->name};
    OL_ON_NO_MEMORY (&problem->error)
        return false;
    return ol_explain_rows(layout, (ol_row_span){.input = input}, relay_row,
                           &(struct relay){each, .context = context}, problem);
}
