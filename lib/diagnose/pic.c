/* The rule for code that assumes a fixed address in an output that has none. Which relocations a
 * linker tolerates is its own affair, so this starts from its complaint and finds the place. */
#include "diagnose/inquiry.h"

#include "base/limits.h"

static bool is_symptom(const struct inquiry *inquiry, const char *symbol)
{
    return symbol && (ol_find_missing(inquiry, symbol) ||
                      ol_map_get(&inquiry->explained, symbol, strlen(symbol)));
}

/* GNU ld also warns of text relocations in links that fail for other reasons. */
static bool counts(const struct inquiry *inquiry, const struct complaint *complaint)
{
    return complaint->kind == COMPLAINT_NOT_PIC && !is_symptom(inquiry, complaint->symbol) &&
           (!strstr(complaint->text, "warning: ") ||
            strstr(inquiry->outcome->messages, "read-only segment has dynamic relocations"));
}

void ol_check_pic(struct inquiry *inquiry)
{
    static const enum ol_form forms[2][2] = {{OL_PIC_EXECUTABLE, OL_PIC_ASSEMBLY_EXECUTABLE},
                                             {OL_PIC_SHARED, OL_PIC_ASSEMBLY_SHARED}};
    bool is_shared = ol_link_line_last(inquiry->replay->line, OL_ITEM_SHARED);
    uint8_t *times = NEW(inquiry, uint8_t, inquiry->link->inputs.count);
    ol_map reported = {0};
    OL_EACH (complaint, &inquiry->complaints) {
        const ol_link_input *input =
            counts(inquiry, complaint) ? ol_complaint_input(inquiry, complaint) : NULL;
        if (!input || !input->object ||
            !ol_inquiry_is_new(inquiry, &reported,
                               TEXT(inquiry, "%u %s", (unsigned)input->number,
                                    complaint->symbol ? complaint->symbol : "")) ||
            ol_stops_at(inquiry, OL_STOP_RELOCATIONS, times[input->number] == OL_LIMIT_PLACES))
            continue;
        times[input->number]++;
        ol_finding finding = {
            .form = forms[is_shared][ol_object_is_assembly(input)],
            .symbol = complaint->symbol,
            .user = input->name,
            .file = ol_input_on_line(input)->name,
            .detail = complaint->relocation,
        };
        ol_locate_complaint(inquiry, complaint, input, &finding);
        ol_report(inquiry, finding, finding.file);
        if (!is_shared && inquiry->outcome->has_driver)
            ol_remedy_no_pie(inquiry);
    }
    ol_map_free(&reported);
}
