/* The rule for code that assumes a fixed address in an output that has none. Which relocations a
 * linker tolerates is its own affair, so this starts from its message and finds the place. */
#include "diagnose/rules/pic.h"

#include "base/limits.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/missing.h"
#include "diagnose/evidence/sites.h"
#include "diagnose/fix/edits.h"
#include "diagnose/report.h"

static bool is_symptom(const ol_context *context, const char *symbol)
{
    return symbol && (ol_find_missing(context, symbol) || ol_is_claimed(context, symbol));
}

/* A program at a fixed address gets a copy of a library's variable, unless that is forbidden. */
static enum ol_form form_of(const ol_context *context, const ol_link_input *input,
                            const ol_section *section, const char *symbol)
{
    static const enum ol_form forms[2][2] = {{OL_PIC_EXECUTABLE, OL_PIC_ASSEMBLY_EXECUTABLE},
                                             {OL_PIC_SHARED, OL_PIC_ASSEMBLY_SHARED}};
    bool is_shared = ol_link_line_last(context->line, OL_ITEM_SHARED);
    const ol_global *global = symbol ? ol_resolver_find(context->resolver, symbol) : NULL;
    if (!is_shared && global && global->state == OL_GLOBAL_SHARED &&
        ol_global_definition(global)->visibility == OL_VISIBILITY_PROTECTED)
        return OL_PIC_PROTECTED;
    if (!is_shared && !ol_link_line_last(context->line, OL_ITEM_PIE))
        return global && global->state == OL_GLOBAL_SHARED ? OL_PIC_NO_COPY : OL_UNEXPLAINED;
    if (!ol_input_is_own(context, input))
        return is_shared && ol_arguments_have(context->command, "-static") ? OL_PIC_STATIC
                                                                           : OL_PIC_INSTALLED;
    bool is_assembly = ol_input_is_assembly(input);
    if (section && !(section->flags & (OL_SECTION_CODE | OL_SECTION_WRITE)) &&
        (is_assembly || !ol_starts_with(section->name, ".rodata")))
        return OL_PIC_DATA;
    return forms[is_shared][is_assembly];
}

void ol_check_pic(ol_context *context)
{
    uint8_t *times = NEW(context, uint8_t, context->resolver->inputs.count);
    OL_LOCAL ol_dict reported = {0};
    OL_EACH (message, &context->messages->all) {
        const ol_link_input *input =
            message->kind == OL_MESSAGE_NOT_PIC && !is_symptom(context, message->symbol)
                ? ol_message_input(context, message)
                : NULL;
        if (!input || !input->object ||
            !ol_dict_add(&reported, TEXT(context, "%u %s", (unsigned)input->number,
                                         message->symbol ? message->symbol : "")) ||
            ol_stops_at(context, OL_STOP_RELOCATIONS, times[input->number] == OL_LIMIT_PLACES))
            continue;
        times[input->number]++;
        ol_finding finding = {
            .symbol = message->symbol,
            .user = input->name,
            .file = ol_input_on_line(input)->name,
            .detail = message->type_name,
        };
        const ol_section *section = ol_locate_message(context, message, input, &finding);
        finding.other_symbol = section ? section->name : NULL;
        if ((finding.form = form_of(context, input, section, finding.symbol)) == OL_UNEXPLAINED)
            continue;
        ol_report(context, finding, finding.file);
        if (ol_link_line_last(context->line, OL_ITEM_PIE) && finding.form < OL_PIC_PROTECTED &&
            context->has_driver)
            ol_fix_no_pie(context);
    }
}
