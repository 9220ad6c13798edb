/* Rules for the warnings that mean a wrong program. */
#include "diagnose/rules/warnings.h"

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
        ol_report(context, (ol_finding){.form = OL_MISSING_ENTRY, .symbol = entry}, NULL);
}
