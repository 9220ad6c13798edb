/* Rules for a symbol about which two files disagree. */
#include "diagnose/inquiry.h"

#include "base/limits.h"

static void check_tls_of(struct inquiry *inquiry, const ol_link_input *input, size_t index)
{
    const ol_global *global = input->globals[index];
    const ol_link_input *definer = global ? global->input : NULL;
    if (!definer || definer->code)
        return;
    bool defined_as_tls = ol_global_symbol(global)->kind == OL_KIND_TLS;
    if (defined_as_tls == (input->symbols[index].kind == OL_KIND_TLS) ||
        !(ol_input_is_own(inquiry, input) || ol_input_is_own(inquiry, definer)))
        return;
    enum ol_form form = !defined_as_tls               ? OL_TLS_REFERENCE
                        : same(global->name, "errno") ? OL_TLS_ERRNO
                                                      : OL_TLS_DEFINITION;
    ol_report(inquiry,
              (ol_finding){
                  .form = form, .symbol = global->name, .user = input->name, .file = definer->name},
              global->name);
    *ol_inquiry_slot(inquiry, &inquiry->explained, global->name) = true;
}

void ol_check_tls(struct inquiry *inquiry)
{
    OL_EACH (input, &inquiry->link->objects)
        for (size_t i = 0; !(*input)->code && i < (*input)->symbol_count; i++)
            check_tls_of(inquiry, *input, i);
}

/* The header line that both copies were compiled from, where debug information shows one. */
static bool find_common_source(struct inquiry *inquiry, const ol_event *event, ol_finding *finding)
{
    const ol_link_input *inputs[] = {event->global->input, event->input};
    const ol_symbol *symbols[] = {ol_global_symbol(event->global),
                                  &event->input->symbols[event->symbol]};
    const char *file = NULL;
    uint32_t line = 0;
    for (size_t i = 0; i < OL_COUNT(inputs); i++) {
        if (inputs[i]->code)
            return false;
        ol_lines *lines = ol_inquiry_have(inquiry, ol_lines_open(inputs[i]->object));
        ol_source_line found;
        bool agrees = ol_lines_declaration(lines, symbols[i], &found) && found.line &&
                      (!i || (found.line == line && same(basename(found.file), basename(file))));
        if (agrees) {
            file = TEXT(inquiry, "%s", found.file);
            line = found.line;
        }
        ol_lines_close(lines);
        if (!agrees)
            return false;
    }
    finding->detail = TEXT(inquiry, "%s:%u", file, (unsigned)line);
    return true;
}

static void report_duplicate(struct inquiry *inquiry, const ol_event *event)
{
    const ol_link_input *first = event->global->input, *second = event->input;
    const ol_symbol *symbol = &second->symbols[event->symbol];
    bool is_function = symbol->place == OL_SYMBOL_LTO_CODE ||
                       (symbol->place == OL_SYMBOL_IN_SECTION &&
                        second->object->sections[symbol->section].flags & OL_SECTION_CODE);
    ol_finding finding = {
        .form = is_function ? OL_DUPLICATE_FUNCTION : OL_DUPLICATE_VARIABLE,
        .symbol = event->global->name,
        .file = second->name,
        .other_file = first->name,
    };
    const char *key = first->name;
    if (same(first->name, second->name) && first->member == second->member) {
        finding.form = OL_DUPLICATE_FILE;
    } else if (same(finding.symbol, "main")) {
        finding.form = OL_DUPLICATE_MAIN;
    } else if (!first->holder && strstr(basename(first->name), "crt") &&
               !ol_input_is_own(inquiry, first) && inquiry->outcome->has_driver) {
        finding.form = OL_DUPLICATE_START;
        /* It is that file which asks for main. */
        *ol_inquiry_slot(inquiry, &inquiry->explained, "main") = true;
    } else if (is_function &&
               !ol_stops_at(inquiry, OL_STOP_HEADERS,
                            ++inquiry->source_checks > OL_LIMIT_SPELLING_CHECKS) &&
               find_common_source(inquiry, event, &finding)) {
        finding.form = OL_DUPLICATE_IN_HEADER;
    } else if (second->pulled_for) {
        finding.form = OL_DUPLICATE_MEMBER;
        finding.other_symbol = second->pulled_for->name;
        key = second->name;
    }
    ol_report(inquiry, finding, key);
    if (finding.form == OL_DUPLICATE_FILE)
        ol_remedy_drop_repeat(inquiry, first->name);
    else if (finding.form == OL_DUPLICATE_START && same(finding.symbol, "_start"))
        ol_remedy_append(inquiry, 0, "-nostartfiles");
}

void ol_check_duplicates(struct inquiry *inquiry)
{
    if (inquiry->outcome->command && !ol_first_complaint(inquiry, COMPLAINT_DUPLICATE))
        return;
    ol_map named = {0};
    OL_EACH (complaint, &inquiry->complaints)
        if (complaint->kind == COMPLAINT_DUPLICATE)
            *ol_inquiry_slot(inquiry, &named, complaint->symbol) = true;
    OL_EACH (event, &inquiry->link->events) {
        if (event->kind != OL_EVENT_DUPLICATE || !event->global->input)
            continue;
        const char *name = event->global->name;
        if (!inquiry->outcome->command || ol_map_get(&named, name, strlen(name)) ||
            (*name == '_' && ol_map_get(&named, name + 1, strlen(name + 1))))
            report_duplicate(inquiry, event);
    }
    ol_map_free(&named);
}

void ol_check_exports(struct inquiry *inquiry)
{
    OL_EACH (complaint, &inquiry->complaints) {
        ol_finding finding = {.symbol = complaint->symbol, .detail = complaint->text};
        const ol_global *global =
            finding.symbol ? ol_link_find(inquiry->link, finding.symbol) : NULL;
        if (complaint->kind == COMPLAINT_HIDDEN && global && global->input) {
            finding.form = OL_HIDDEN_FROM_LIBRARY;
            finding.file = global->input->name;
            OL_EACH (library, &inquiry->link->libraries)
                for (size_t i = 0; !finding.user && i < (*library)->symbol_count; i++)
                    if (same((*library)->symbols[i].name, global->name))
                        finding.user = (*library)->name;
            ol_report(inquiry, finding, finding.file);
        } else if (complaint->kind == COMPLAINT_NOT_IN_LINK) {
            finding.form = OL_UNDEFINED_IN_SCRIPT;
            finding.detail = ol_linker_option(inquiry, "--undefined-version");
            ol_report(inquiry, finding, "");
        } else if (complaint->kind == COMPLAINT_NO_VERSION) {
            finding.form = OL_VERSION_UNDECLARED;
            if (finding.symbol)
                finding.symbol =
                    TEXT(inquiry, "%.*s", (int)strcspn(finding.symbol, "@"), finding.symbol);
            ol_report(inquiry, finding, "");
        }
    }
}
