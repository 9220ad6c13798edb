/* Rules for the warnings that mean a wrong program. */
#include "diagnose/rules/warnings.h"

#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/names.h"
#include "diagnose/evidence/slips.h"
#include "diagnose/report.h"
#include "toolchain/symbols.h"

/* Some linkers start the program at its first code without a word. */
static const char *lost_entry(const ol_context *context)
{
    const ol_message *message = ol_first_message(context->messages, OL_MESSAGE_NO_ENTRY);
    if (message)
        return message->symbol;
    const char *name = context->replay->entry;
    const ol_global *entry = name ? ol_resolver_find(context->resolver, name) : NULL;
    if (!context->line->linker->misses_some_faults || !entry || ol_global_is_defined(entry) ||
        ol_linker_provides(name) || ol_link_line_last(context->line, OL_ITEM_RELOCATABLE) ||
        !ol_replay_is_whole(context->replay))
        return NULL;
    return name;
}

/* What keeps a function from being the entry; OL_MISSING_ENTRY if it is some other. */
static enum ol_form near_entry(ol_context *context, const char *entry, const ol_symbol *symbol)
{
    const char *name = symbol->name;
    if (ol_same(name, entry))
        return OL_MISSING_ENTRY_LOCAL;
    if (!ol_symbol_is_global(symbol))
        return OL_MISSING_ENTRY;
    if (ol_starts_with(name, "_Z") && strstr(name, entry))
        return ol_same(ol_name_of(context, name).qualified, entry) ? OL_MISSING_ENTRY_MANGLED
                                                                   : OL_MISSING_ENTRY;
    return ol_same_letters(name, entry) || ol_count_slips(entry, name, 1) <= 1
               ? OL_MISSING_ENTRY_MISSPELLED
               : OL_MISSING_ENTRY;
}

/* A raw image has no header to hold an entry. */
static void report_entry(ol_context *context, const char *entry)
{
    const ol_file *output = ol_link_output(context->link);
    if (output && ol_file_kind(output) != OL_FILE_ELF && ol_file_kind(output) != OL_FILE_PE)
        return;
    ol_finding finding = {OL_MISSING_ENTRY, .symbol = entry};
    OL_EACH (object, &context->resolver->objects) {
        const ol_link_input *input = *object;
        for (size_t i = 0; !finding.file && i < input->symbol_count; i++) {
            if (ol_input_is_own(context, input) && ol_symbol_is_code(input, &input->symbols[i]) &&
                (finding.form = near_entry(context, entry, &input->symbols[i])) !=
                    OL_MISSING_ENTRY) {
                finding.file = input->name;
                finding.other_symbol = input->symbols[i].name;
            }
        }
    }
    ol_report(context, finding, NULL);
}

void ol_check_warnings(ol_context *context)
{
    OL_EACH (message, &context->messages->all) {
        if (message->kind != OL_MESSAGE_TWO_SIZES)
            continue;
        const ol_global *global = ol_resolver_find(context->resolver, message->symbol);
        if (ol_claim(context, message->symbol))
            ol_report(context,
                      (ol_finding){.form = OL_SIZE_MISMATCH,
                                   .symbol = message->symbol,
                                   .file = global && global->input ? global->input->name : NULL,
                                   .detail = message->text},
                      NULL);
    }
    const char *entry =
        context->link->is_improvised ||
                (!context->succeeded && !ol_first_message(context->messages, OL_MESSAGE_NO_ENTRY))
            ? NULL
            : lost_entry(context);
    if (entry)
        report_entry(context, entry);
}
