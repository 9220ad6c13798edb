#include "diagnose/rules/damage.h"

#include "base/error.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/evidence/missing.h"
#include "diagnose/evidence/nearby.h"
#include "diagnose/evidence/scripts.h"
#include "diagnose/report.h"

#include <sys/stat.h>

static enum ol_form classify_text(ol_context *context, const char *path, const char **target)
{
    static const char *const scripts[] = {"*.ld", "*.lds", "*.x", "*.script", NULL};
    if ((*target = ol_lost_link_target(context, path)))
        return OL_BAD_FILE_LINK;
    return ol_is_placeholder(context, path) ? OL_BAD_FILE_PLACEHOLDER
           : ol_matches_any(path, scripts)  ? OL_BAD_SCRIPT_SYNTAX
                                            : OL_BAD_FILE_TEXT;
}

static const ol_message *message_naming(const ol_context *context, const char *path)
{
    OL_EACH (message, &context->messages->all)
        if (ol_find_name(message->text, basename(path)))
            return message;
    return NULL;
}

/* These have causes of their own. */
static bool is_for_others(const ol_error *error)
{
    return !error->code || error->code == OL_ERROR_MIXED_MACHINES || ol_error_is_absence(error) ||
           ol_error_is_kind(error, OL_FILE_LLVM_BITCODE) || ol_error_is_kind(error, OL_FILE_WASM) ||
           ol_error_is_kind(error, OL_FILE_MACH_O) || ol_error_is_kind(error, OL_FILE_ARCHIVE);
}

/* What only objlens cannot read is no fault, so the linker has to agree; but it takes the name in
 * a symbolic link for that of a script's input, and blames that. */
static void check_file(ol_context *context, const char *name, const char *path,
                       const ol_error *error)
{
    if (is_for_others(error))
        return;
    ol_finding finding = {error->code == OL_ERROR_ALREADY_LINKED ? OL_BAD_FILE_PROGRAM
                                                                 : OL_BAD_FILE,
                          .file = name, .error = *error};
    if (ol_error_is_kind(error, OL_FILE_TEXT) && name == path)
        finding.form = classify_text(context, path, &finding.other_file);
    const ol_message *message = message_naming(context, path);
    finding.detail = message ? message->text : NULL;
    bool is_cut = error->code >= OL_ERROR_HEADER_CUT && error->code <= OL_ERROR_ARCHIVE_CUT;
    if ((message ? message->kind != OL_MESSAGE_UNDEFINED || is_cut
                 : is_cut || finding.form == OL_BAD_FILE_LINK) &&
        ol_claim(context, name))
        ol_report(context, finding, NULL);
}

/* Most linkers take an empty file for a script, as toolchains intend for some of their own. */
static void check_empty(ol_context *context, const ol_input_spec *spec)
{
    struct stat status;
    if (spec->input || spec->item->kind == OL_ITEM_SCRIPT || !ol_is_linkable(spec->path) ||
        stat(spec->path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size)
        return;
    bool is_own = ol_link_line_is_own(context->line, spec->path);
    if (((is_own && context->missing->all.count) || message_naming(context, spec->path)) &&
        ol_claim(context, spec->path))
        ol_report(context, (ol_finding){OL_BAD_FILE_EMPTY, .file = spec->path}, NULL);
}

void ol_check_damage(ol_context *context)
{
    OL_EACH (spec, &context->replay->specs) {
        if (!spec->path)
            continue;
        check_empty(context, spec);
        if (spec->item->kind != OL_ITEM_SCRIPT)
            check_file(context, spec->path, spec->path, &spec->error);
    }
    OL_EACH (entry, &context->resolver->inputs) {
        const ol_link_input *input = *entry;
        const char *path = ol_input_on_line(input)->name;
        if (input->holder && ol_error_is_absence(&input->error))
            ol_report(context,
                      (ol_finding){OL_BAD_FILE_THIN, .file = input->name, .other_file = path},
                      path);
        else
            check_file(context, input->name, path, &input->error);
    }
}
