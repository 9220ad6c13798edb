/* Rules for a missing symbol that the toolchain was to supply, and that the user should not write.
 */
#include "diagnose/rules/toolchain.h"

#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/scripts.h"
#include "diagnose/evidence/supplied.h"
#include "diagnose/fix/edits.h"
#include "diagnose/report.h"

/* Clang gives a sanitizer's runtime to programs only, so a library must be left needing it. */
bool ol_rule_sanitized_library(ol_context *context, const struct missing *missing)
{
    const struct supplied *supplied = missing->supplied;
    const ol_item *forbids = ol_link_line_last(context->line, OL_ITEM_NO_UNDEFINED);
    if (!supplied || !supplied->option || !ol_starts_with(supplied->option, "-fsanitize=") ||
        !forbids || !ol_link_line_last(context->line, OL_ITEM_SHARED) ||
        !ol_command_word(context, "-fsanitize="))
        return false;
    ol_finding finding = ol_finding_for(missing, OL_BAD_OPTION_SANITIZER, NULL);
    finding.detail = ol_command_word(context, "-fsanitize=");
    finding.option = forbids->value ? "-z defs" : "--no-undefined";
    ol_report(context, finding, "");
    ol_fix_drop_option(context, forbids->value ? "-z,defs" : finding.option);
    return true;
}

static ol_finding runtime_finding(ol_context *context, const struct missing *missing)
{
    const struct supplied *supplied = missing->supplied;
    ol_finding finding = ol_finding_for(missing, OL_LIBRARY_OF_TOOLCHAIN,
                                        ol_runtime_on_line(context, supplied->runtime));
    finding.other_file = supplied->runtime->name;
    finding.detail = finding.file && supplied->headers ? supplied->headers : supplied->option;
    finding.option = supplied->off;
    if (finding.file)
        finding.form = supplied->headers ? OL_VERSION_HEADERS : OL_VERSION_RUNTIME;
    else if (supplied->form)
        finding.form = supplied->form;
    else if (supplied->off)
        finding.form = OL_LIBRARY_OR_OPTION;
    else if (supplied->option)
        finding.form = ol_command_word(context, supplied->option) ? OL_LIBRARY_OF_OTHER_COMPILER
                                                                  : OL_LIBRARY_FOR_OPTION;
    return finding;
}

static bool report_runtime(ol_context *context, const struct missing *missing)
{
    ol_finding finding = runtime_finding(context, missing);
    ol_report(context, finding,
              TEXT(context, "%s %s", finding.other_file, finding.detail ? finding.detail : ""));
    if (finding.form == OL_LIBRARY_FOR_OPTION && context->has_driver)
        ol_fix_append(context, 0, finding.detail);
    return true;
}

/* A link without the C library has left it out on purpose, so finding that is no answer. */
bool ol_rule_freestanding(ol_context *context, const struct missing *missing)
{
    const struct supplied *supplied = missing->supplied;
    return context->command && supplied &&
           (supplied->off || supplied->form == OL_LIBRARY_FREESTANDING) &&
           !ol_runtime_on_line(context, &ol_c_library) && report_runtime(context, missing);
}

bool ol_rule_supplied(ol_context *context, const struct missing *missing)
{
    const struct supplied *supplied = missing->supplied;
    if (!context->command || !supplied)
        return false;
    if (supplied->runtime && supplied->form != OL_UNDEFINED_SYSTEM_CALL)
        return report_runtime(context, missing);
    ol_finding finding = ol_finding_for(missing, supplied->form, NULL);
    if (finding.form == OL_UNDEFINED_BY_SCRIPT && missing->use == USE_CALL)
        return false;
    if (finding.form == OL_UNDEFINED_BY_SCRIPT && ol_main_script(context))
        finding.file = ol_script_for(context, "SECTIONS");
    else if (finding.form == OL_UNDEFINED_BY_SCRIPT)
        finding.form = OL_UNDEFINED_WITHOUT_SCRIPT;
    if (finding.file && supplied->example) {
        finding.form = OL_UNDEFINED_BY_SCRIPT_LIKE;
        finding.option = ol_replaced(context, supplied->example, "NAME", missing->symbol);
    }
    if (finding.form == OL_UNDEFINED_SECTION_BOUND)
        finding.detail = strchr(missing->symbol + strlen("__"), '_') + 1;
    ol_report(context, finding, finding.option ? NULL : finding.detail ? finding.detail : "");
    return true;
}

/* MinGW's start-up code for char looks for main, and failing that for WinMain. */
bool ol_rule_wide_main(ol_context *context, const struct missing *missing)
{
    static const char *const names[] = {"wmain", "wWinMain", "_wmain", "_wWinMain@16"};
    for (size_t i = 0; strstr(missing->symbol, "WinMain") && i < OL_COUNT(names); i++) {
        const ol_global *wide = ol_resolver_find(context->resolver, names[i]);
        if (!wide || !wide->input || ol_command_word(context, "-municode"))
            continue;
        ol_finding finding = ol_finding_for(missing, OL_UNDEFINED_WIDE_MAIN, wide->input->name);
        finding.other_symbol = wide->name;
        ol_report(context, finding, NULL);
        ol_fix_append(context, 0, "-municode");
        return true;
    }
    return false;
}
