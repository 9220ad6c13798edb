/* Rules for an option that is refused, or that asks for what the files cannot give. */
#include "diagnose/rules/options.h"

#include "base/path.h"
#include "base/text.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/fix/edits.h"
#include "diagnose/report.h"

#include <fnmatch.h>

/* Options that are good elsewhere, without their dashes. */
static const struct stray {
    const char *names;
    enum ol_form form;
    const char *instead; /* the linkers that have it, or the option that takes its place */
} strays[] = {
    {"@(icf|threads|no-threads|start-lib|end-lib|gdb-index)?(=*)", OL_BAD_OPTION_OF_OTHERS,
     "gold, lld, mold"},
    {"@(color-diagnostics|pack-dyn-relocs|lto-*|thinlto-*|?(no-)rosegment|error-limit)?(=*)",
     OL_BAD_OPTION_OF_OTHERS, "lld"},
    {"@(print-memory-usage|?(no-)warn-rwx-segments|?(no-)warn-execstack)", OL_BAD_OPTION_OF_OTHERS,
     "GNU ld 2.39"},
    {"dead_strip", OL_BAD_OPTION_OF_APPLE, "--gc-sections"},
    {"install_name", OL_BAD_OPTION_OF_APPLE, "-soname"},
    {"@(all_load|force_load)", OL_BAD_OPTION_OF_APPLE, "--whole-archive"},
    {"exported_symbols_list", OL_BAD_OPTION_OF_APPLE, "--version-script"},
    {"@(dynamiclib|dylib|bundle)", OL_BAD_OPTION_OF_APPLE, "-shared"},
    {"@(Wl,*|Xlinker|pthread|specs=*|std=*|nostartfiles|rdynamic)", OL_BAD_OPTION_OF_DRIVER, NULL},
    {"@(?(no-)@(gc-sections|whole-archive|as-needed|undefined)|@(start|end)-group|Map|soname|"
     "rpath?(-link)|version-script|defsym|wrap|print-memory-usage|build-id|cref)?(=*)",
     OL_BAD_OPTION_OF_LINKER, NULL},
};

static void report_option(ol_context *context, const ol_message *message)
{
    ol_finding finding = {OL_BAD_OPTION, .option = message->symbol, .detail = message->text};
    for (size_t i = 0; finding.option && i < OL_COUNT(strays); i++) {
        if (fnmatch(strays[i].names, finding.option + strspn(finding.option, "-"), FNM_EXTMATCH) ||
            (strays[i].form != OL_BAD_OPTION_OF_APPLE &&
             (strays[i].form == OL_BAD_OPTION_OF_LINKER) != !context->replay))
            continue;
        finding.form = strays[i].form;
        *(finding.form == OL_BAD_OPTION_OF_APPLE ? &finding.other_symbol : &finding.other_file) =
            strays[i].instead;
    }
    ol_report(context, finding, NULL);
    /* These only make the output smaller, or the link faster or quieter. */
    if (finding.form == OL_BAD_OPTION_OF_OTHERS && !strstr(finding.option, "-lib"))
        ol_fix_drop_option(context, finding.option);
}

bool ol_check_options(ol_context *context)
{
    OL_EACH (message, &context->messages->all) {
        ol_finding finding = {OL_BAD_OPTION_CONFLICT, .detail = message->text};
        if (message->kind == OL_MESSAGE_OPTION ||
            (message->kind == OL_MESSAGE_SYNTAX && strstr(message->text, "-defsym"))) {
            report_option(context, message);
        } else if (message->kind == OL_MESSAGE_OPTIONS_CONFLICT) {
            ol_report(context, finding, NULL);
            break;
        } else if (message->kind == OL_MESSAGE_NO_LINKER) {
            finding.option = ol_command_word(context, "-fuse-ld=");
            finding.form = finding.option ? OL_BAD_OPTION_NO_LINKER : OL_BAD_OPTION;
            ol_report(context, finding, NULL);
        } else if (message->kind == OL_MESSAGE_NO_FILE && !context->replay) {
            ol_report(context, (ol_finding){OL_OBJECT_NOT_FOUND, .file = message->symbol}, NULL);
        }
    }
    return context->diagnosis->findings.count;
}

static void report_shared(ol_context *context, const ol_input_spec *spec)
{
    const char *path = spec->path, *end = strstr(basename(path), ".so");
    const char *archive = end ? TEXT(context, "%.*s.a", (int)(end - path), path) : "";
    bool has_archive = ol_is_file(archive);
    ol_report(context,
              (ol_finding){has_archive ? OL_STATIC_BESIDE_SHARED : OL_STATIC_OF_SHARED,
                           .file = path, .other_file = has_archive ? archive : NULL},
              NULL);
    if (has_archive)
        ol_fix_replace(context, spec, archive);
}

/* glibc marks such a function with a section that holds a warning for GNU's linkers to print. */
static bool loads_libraries(ol_context *context, const ol_global *global)
{
    const ol_link_input *member = global->input;
    if (!member || !member->holder || member->code || ol_input_is_own(context, member))
        return false;
    size_t section =
        ol_object_find_section(member->object, TEXT(context, ".gnu.warning.%s", global->name));
    ol_bytes text;
    return section && ol_object_contents(member->object, section, &text, &(ol_error){0}) &&
           memmem(text.data, text.size, "statically linked", strlen("statically linked"));
}

static void check_loading(ol_context *context, const ol_link_input *input)
{
    bool may_be_dead = ol_link_line_collects(context->line);
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_global *global = input->globals[i];
        if (global && input->symbols[i].binding == OL_BIND_GLOBAL &&
            loads_libraries(context, global) &&
            (!may_be_dead || ol_find_name(context->link->outcome.messages, global->name)) &&
            ol_claim(context, global->name))
            ol_report(context,
                      (ol_finding){OL_STATIC_LOADS_SHARED, .symbol = global->name,
                                   .user = input->name, .file = global->input->name},
                      "");
    }
}

void ol_check_static(ol_context *context)
{
    if (ol_first_message(context->messages, OL_MESSAGE_STATIC))
        OL_EACH (spec, &context->replay->specs)
            if (spec->is_static && spec->input && spec->input->kind == OL_INPUT_SHARED &&
                ol_claim(context, spec->path))
                report_shared(context, spec);
    if (context->succeeded && !ol_link_line_last(context->line, OL_ITEM_RELOCATABLE))
        OL_EACH (input, &context->resolver->objects)
            if (ol_input_is_own(context, *input))
                check_loading(context, *input);
}

/* The linker names only one of the files. */
void ol_check_stack(ol_context *context)
{
    if (!ol_first_message(context->messages, OL_MESSAGE_STACK))
        return;
    OL_EACH (entry, &context->resolver->objects) {
        const ol_link_input *input = *entry;
        if (input->code)
            continue;
        size_t note = ol_object_find_section(input->object, ".note.GNU-stack");
        if (note && !(input->object->sections[note].flags & OL_SECTION_CODE))
            continue;
        ol_report(context,
                  (ol_finding){note ? OL_STACK_REQUESTED : OL_STACK_UNMARKED, .file = input->name},
                  "");
    }
}
