/* Rules for a symbol about which two files disagree. */
#include "diagnose/rules/clashes.h"

#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/sites.h"
#include "diagnose/evidence/supplied.h"
#include "diagnose/fix/edits.h"
#include "diagnose/report.h"

static void check_tls_of(ol_context *context, const ol_link_input *input, size_t index)
{
    const ol_global *global = input->globals[index];
    const ol_link_input *definer = global ? global->input : NULL;
    if (!definer || definer->code)
        return;
    bool defined_as_tls = ol_global_definition(global)->kind == OL_KIND_TLS;
    if (defined_as_tls == (input->symbols[index].kind == OL_KIND_TLS) ||
        !(ol_input_is_own(context, input) || ol_input_is_own(context, definer)))
        return;
    enum ol_form form = !defined_as_tls                  ? OL_TLS_REFERENCE
                        : ol_same(global->name, "errno") ? OL_TLS_ERRNO
                                                         : OL_TLS_DEFINITION;
    ol_report(context,
              (ol_finding){
                  .form = form, .symbol = global->name, .user = input->name, .file = definer->name},
              global->name);
    ol_claim(context, global->name);
}

void ol_check_tls(ol_context *context)
{
    OL_EACH (input, &context->resolver->objects)
        for (size_t i = 0; !(*input)->code && i < (*input)->symbol_count; i++)
            check_tls_of(context, *input, i);
}

/* Whether debug information shows one header line that both copies were compiled from. */
static bool find_common_source(ol_context *context, const ol_event *event, ol_finding *finding)
{
    ol_use_site first =
        ol_site_of_definition(context, event->global->input, ol_global_definition(event->global));
    ol_use_site second =
        ol_site_of_definition(context, event->input, &event->input->symbols[event->symbol]);
    if (!first.source || !second.source || first.line != second.line ||
        !ol_same(basename(first.source), basename(second.source)))
        return false;
    finding->detail = TEXT(context, "%s:%u", second.source, (unsigned)second.line);
    return true;
}

static void report_duplicate(ol_context *context, const ol_event *event)
{
    const ol_link_input *first = event->global->input, *second = event->input;
    bool is_function = ol_symbol_is_code(second, &second->symbols[event->symbol]);
    ol_finding finding = {
        .form = is_function ? OL_DUPLICATE_FUNCTION : OL_DUPLICATE_VARIABLE,
        .symbol = event->global->name,
        .file = second->name,
        .other_file = first->name,
    };
    const char *key = first->name;
    if (ol_same(first->name, second->name) && first->member == second->member) {
        finding.form = OL_DUPLICATE_FILE;
    } else if (ol_same(finding.symbol, "main")) {
        finding.form = OL_DUPLICATE_MAIN;
    } else if (!first->holder && strstr(basename(first->name), "crt") &&
               !ol_input_is_own(context, first) && context->has_driver) {
        finding.form = OL_DUPLICATE_START;
        /* It is that file which asks for main. */
        ol_claim(context, "main");
    } else if (!ol_is_spent(context, OL_STOP_HEADERS) &&
               find_common_source(context, event, &finding)) {
        finding.form = is_function ? OL_DUPLICATE_IN_HEADER : OL_DUPLICATE_VARIABLE_IN_HEADER;
    } else if (second->pulled_for) {
        finding.form = OL_DUPLICATE_MEMBER;
        finding.other_symbol = second->pulled_for->name;
        key = second->name;
    }
    ol_report(context, finding, key);
    if (finding.form == OL_DUPLICATE_FILE)
        ol_fix_drop_repeat(context, first->name);
    else if (finding.form == OL_DUPLICATE_START && ol_same(finding.symbol, "_start"))
        ol_fix_append(context, 0, "-nostartfiles");
}

void ol_check_duplicates(ol_context *context)
{
    bool is_unread = context->failed && !context->messages->is_understood;
    if (context->command && !is_unread &&
        !ol_first_message(context->messages, OL_MESSAGE_DUPLICATE))
        return;
    OL_LOCAL ol_dict named = {0};
    OL_EACH (message, &context->messages->all)
        if (message->kind == OL_MESSAGE_DUPLICATE)
            ol_dict_add(&named, message->symbol);
    OL_EACH (event, &context->resolver->events) {
        if (event->kind != OL_EVENT_DUPLICATE || !event->global->input)
            continue;
        const char *name = event->global->name;
        if (!context->command || ol_dict_find(&named, name) ||
            (*name == '_' && ol_dict_find(&named, name + 1)) ||
            (is_unread && ol_replay_stands(context, name)))
            report_duplicate(context, event);
    }
}

void ol_check_exports(ol_context *context)
{
    OL_EACH (message, &context->messages->all) {
        ol_finding finding = {.symbol = message->symbol, .detail = message->text};
        const ol_global *global =
            finding.symbol ? ol_resolver_find(context->resolver, finding.symbol) : NULL;
        if (message->kind == OL_MESSAGE_HIDDEN && global && global->input) {
            finding.form = OL_HIDDEN_FROM_LIBRARY;
            finding.file = global->input->name;
            OL_EACH (library, &context->resolver->libraries)
                for (size_t i = 0; !finding.user && i < (*library)->symbol_count; i++)
                    if (ol_same((*library)->symbols[i].name, global->name))
                        finding.user = (*library)->name;
            const char *option = ol_runtime_option(ol_supplied(global->name));
            if (!ol_input_is_own(context, global->input)) {
                finding.form = OL_HIDDEN_RUNTIME;
                finding.detail = option ? option : ol_input_on_line(global->input)->name;
            }
            ol_report(context, finding, finding.file);
        } else if (message->kind == OL_MESSAGE_NOT_IN_LINK) {
            finding.form = OL_UNDEFINED_IN_SCRIPT;
            finding.detail = ol_linker_option(context, "--undefined-version");
            ol_report(context, finding, "");
        } else if (message->kind == OL_MESSAGE_NO_VERSION) {
            finding.form = OL_VERSION_UNDECLARED;
            if (finding.symbol)
                finding.symbol =
                    TEXT(context, "%.*s", (int)strcspn(finding.symbol, "@"), finding.symbol);
            ol_report(context, finding, "");
        }
    }
}
