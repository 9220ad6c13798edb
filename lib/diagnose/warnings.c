/* What a linker warns of. Most of it is only passed on, but some warnings mean a wrong program. */
#include "diagnose/inquiry.h"

#include "base/text.h"

static bool holds(ol_bytes line, const char *text)
{
    return memmem(line.data, line.size, text, strlen(text));
}

/* GNU ld names the function in a line before the message, and adds notes after it. */
static bool is_heading(ol_bytes line)
{
    return holds(line, ": in function `");
}

static bool is_sequel(ol_bytes line)
{
    return ol_bytes_start_with(line, ">>>") || ol_bytes_start_with(line, " ") ||
           holds(line, ": NOTE: ") || holds(line, ": note: ");
}

/* Whatever a linker says under its own name in a link that succeeds is a warning. */
static bool is_warning(ol_bytes line, bool succeeded)
{
    if (holds(line, "warning: ") || holds(line, "Warning: "))
        return !is_sequel(line);
    char name[256] = "";
    const uint8_t *colon = memchr(line.data, ':', OL_MIN(line.size, sizeof name));
    if (colon)
        memcpy(name, line.data, (size_t)(colon - line.data));
    return succeeded && !strchr(name, ' ') && ol_is_linker_name(name) && !is_heading(line) &&
           !is_sequel(line);
}

size_t ol_list_warnings(const ol_outcome *outcome, void (*each)(ol_bytes line, void *context),
                        void *context)
{
    size_t count = 0;
    bool in_warning = false;
    ol_bytes rest = {(const uint8_t *)outcome->messages, strlen(outcome->messages)}, heading = {0};
    while (rest.size) {
        ol_bytes line = ol_take_line(&rest);
        if (outcome->is_improvised && holds(line, "cannot find entry symbol"))
            continue;
        bool starts_one = is_warning(line, outcome->succeeded);
        in_warning = starts_one || (in_warning && is_sequel(line));
        count += starts_one;
        if (starts_one && heading.size && !outcome->succeeded)
            each(heading, context);
        if (in_warning || outcome->succeeded)
            each(line, context);
        heading = is_heading(line) ? line : (ol_bytes){0};
    }
    return count;
}

/* gold and mold start the program at its first code without a word. */
static const char *lost_entry(const struct inquiry *inquiry)
{
    const struct complaint *complaint = ol_first_complaint(inquiry, COMPLAINT_NO_ENTRY);
    if (complaint)
        return complaint->symbol;
    enum ol_linker linker = inquiry->link->options.linker;
    const char *name = inquiry->replay->entry;
    const ol_global *entry = name ? ol_link_find(inquiry->link, name) : NULL;
    if ((linker != OL_LINKER_GOLD && linker != OL_LINKER_MOLD) || !entry ||
        ol_global_is_defined(entry) || ol_linker_provides(name) ||
        ol_link_line_last(inquiry->replay->line, OL_ITEM_RELOCATABLE) ||
        !ol_replay_is_whole(inquiry->replay))
        return NULL;
    return name;
}

void ol_check_warnings(struct inquiry *inquiry)
{
    OL_EACH (complaint, &inquiry->complaints) {
        if (complaint->kind != COMPLAINT_TWO_SIZES)
            continue;
        const ol_global *global = ol_link_find(inquiry->link, complaint->symbol);
        const char *warning = strstr(complaint->text, "arning: ");
        if (ol_inquiry_is_new(inquiry, &inquiry->explained, complaint->symbol))
            ol_report(inquiry,
                      (ol_finding){.form = OL_SIZE_MISMATCH,
                                   .symbol = complaint->symbol,
                                   .file = global && global->input ? global->input->name : NULL,
                                   .detail = warning ? strchr(warning, ' ') + 1 : complaint->text},
                      NULL);
    }
    const char *entry = inquiry->outcome->is_improvised ? NULL : lost_entry(inquiry);
    if (entry)
        ol_report(inquiry, (ol_finding){.form = OL_MISSING_ENTRY, .symbol = entry}, NULL);
}
