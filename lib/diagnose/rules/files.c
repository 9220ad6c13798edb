/* Rules for a whole file that the linker cannot find or cannot use. */
#include "diagnose/rules/files.h"

#include "base/error.h"
#include "base/path.h"
#include "diagnose/evidence/candidates.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/nearby.h"
#include "diagnose/evidence/survey.h"
#include "diagnose/fix/edits.h"
#include "diagnose/report.h"
#include "read/archive/archive.h"

/* Sets `file` to the library in the first directory that has it, and `other_file` to a different
 * one in another. */
static bool find_in_directories(ol_context *context, ol_names directories, const char *name,
                                bool is_static, ol_finding *finding)
{
    OL_EACH (directory, &directories) {
        const char *file_name, *path = NULL;
        for (size_t i = 0;
             !path && (file_name = ol_library_file_name(context->replay, name, i, is_static)); i++)
            path = ol_file_in(context->arena, *directory, file_name);
        if (!finding->file)
            finding->file = path;
        else if (path && !finding->other_file && ol_checksum(path) != ol_checksum(finding->file))
            finding->other_file = path;
    }
    return finding->file;
}

/* libNAME.so.1 without libNAME.so; or NAME.a, libname.a and the like. */
static const char *find_relative(ol_context *context, ol_names directories, const char *name,
                                 enum ol_form *form)
{
    name += ol_starts_with(name, "lib") ? strlen("lib") : 0;
    size_t length = ol_ends_with(name, ".a") || ol_ends_with(name, ".so")
                        ? (size_t)(strrchr(name, '.') - name)
                        : strlen(name);
    OL_EACH (directory, &directories) {
        ol_names paths = ol_list_directory(context, *directory);
        OL_EACH (path, &paths) {
            const char *found = basename(*path);
            found += ol_starts_with(found, "lib") ? strlen("lib") : 0;
            if (strncasecmp(found, name, length) != 0)
                continue;
            bool is_versioned = ol_starts_with(found + length, ".so.");
            *form = is_versioned ? OL_LIBRARY_ONLY_VERSIONED : OL_LIBRARY_MISNAMED;
            if (is_versioned || ol_same(found + length, ".a") || ol_same(found + length, ".so"))
                return *path;
        }
    }
    return NULL;
}

static ol_finding trace_library(ol_context *context, const ol_input_spec *spec)
{
    const ol_names on_path = context->replay->directories;
    const char *name = spec->request;
    ol_finding finding = {.form = OL_LIBRARY_ONLY_SHARED, .detail = ol_request_of(context, spec)};
    if (spec->is_static && find_in_directories(context, on_path, name, false, &finding))
        return finding;
    ol_names beside = ol_nearby_directories(context, TIER_BESIDE);
    if (!find_in_directories(context, beside, name, spec->is_static, &finding)) {
        ol_names below = ol_nearby_directories(context, TIER_BELOW);
        find_in_directories(context, below, name, spec->is_static, &finding);
    }
    finding.form = finding.other_file ? OL_LIBRARY_OFF_PATH_TWICE : OL_LIBRARY_OFF_PATH;
    if (!finding.file)
        finding.file = find_relative(context, beside, name, &finding.form);
    if (!finding.file)
        finding.file = find_relative(context, on_path, name, &finding.form);
    if (!finding.file)
        finding.form = OL_LIBRARY_NOT_FOUND;
    else if (spec->is_static && !ol_ends_with(finding.file, ".a"))
        finding.form = OL_LIBRARY_ONLY_SHARED;
    return finding;
}

/* Once for each missing symbol that the lost library would have supplied. */
static void report_with_symbols(ol_context *context, ol_finding finding)
{
    size_t first = context->definitions->all.count;
    if (finding.file)
        ol_survey_file(context, (struct place){.path = finding.file, .tier = TIER_BESIDE});
    bool has_symbols = false;
    for (size_t i = first; i < context->definitions->all.count; i++) {
        finding.symbol = context->definitions->all.items[i]->name;
        if (context->definitions->all.items[i]->is_exported) {
            ol_report(context, finding, finding.detail);
            has_symbols = true;
        }
    }
    finding.symbol = NULL;
    if (!has_symbols)
        ol_report(context, finding, NULL);
    context->diagnosis->fault_is_new = true;
}

static void report_lost_library(ol_context *context, const ol_input_spec *spec)
{
    if (spec->passed_over) {
        report_with_symbols(context,
                            (ol_finding){.form = OL_MACHINE_PASSED_OVER,
                                         .file = spec->passed_over,
                                         .detail = ol_request_of(context, spec),
                                         .machine = &spec->passed_header,
                                         .other_machine = &context->resolver->first->header});
        return;
    }
    ol_finding finding = trace_library(context, spec);
    if (finding.form == OL_LIBRARY_ONLY_SHARED && context->has_driver &&
        !ol_is_written(context, spec) && ol_same(spec->request, "gcc_s")) {
        ol_report(context, (ol_finding){OL_STATIC_LEFT_ON, .detail = finding.detail}, NULL);
        ol_fix_append(context, 0, "-Wl,-Bdynamic");
        return;
    }
    if (finding.form == OL_LIBRARY_OFF_PATH)
        finding.other_file = ol_directory_of(context->arena, finding.file);
    report_with_symbols(context, finding);
    if (finding.form == OL_LIBRARY_OFF_PATH)
        ol_fix_append(context, 0, ol_directory_option(context, finding.other_file));
    else if (finding.form == OL_LIBRARY_ONLY_VERSIONED || finding.form == OL_LIBRARY_MISNAMED)
        ol_fix_replace(context, spec, finding.file);
}

static bool linker_names(ol_context *context, const ol_input_spec *spec)
{
    const char *said = context->link->outcome.messages;
    return ol_find_name(said, spec->request + (*spec->request == ':')) ||
           (spec->passed_over && ol_find_name(said, basename(spec->passed_over))) ||
           (spec->is_library && ol_find_name(said, ol_request_of(context, spec)));
}

static void check_specs(ol_context *context)
{
    OL_LOCAL ol_dict reported = {0};
    OL_EACH (spec, &context->replay->specs) {
        /* The replay may have looked in the wrong place, so the linker has to agree. */
        if ((spec->path && !ol_error_is_absence(&spec->error)) || !context->failed ||
            !ol_dict_add(&reported, spec->request) || !linker_names(context, spec))
            continue;
        if (spec->is_library)
            report_lost_library(context, spec);
        else if (spec->item->kind != OL_ITEM_SCRIPT)
            ol_report(context, (ol_finding){.form = OL_OBJECT_NOT_FOUND, .file = spec->path}, NULL);
    }
}

static void check_index(ol_context *context, const ol_link_input *archive)
{
    if (archive->archive->index.width || archive->archive->is_object ||
        !archive->archive->members.count ||
        (context->failed ? !ol_first_message(context->messages, OL_MESSAGE_NO_INDEX)
                         : context->line->linker->archives != OL_PULLS_IN_ORDER))
        return;
    ol_survey_line(context);
    const struct place *stripped = context->definitions->stripped;
    ol_finding finding = {
        .form = OL_INDEX_ABSENT, .file = archive->name, .other_file = archive->name};
    for (size_t i = 0; !finding.symbol && archive->pulled && i < archive->archive->members.count;
         i++)
        if (archive->pulled[i] && archive->pulled[i]->pulled_for)
            finding.symbol = archive->pulled[i]->pulled_for->name;
    OL_EACH (place, &context->definitions->places) {
        if ((*place)->is_nested && (*place)->input == archive) {
            finding.form = OL_INDEX_NESTED;
            finding.file = (*place)->name;
        }
    }
    if (stripped && stripped->input == archive) {
        finding.form = OL_INDEX_STRIPPED;
        finding.file = stripped->name;
    }
    ol_report(context, finding, NULL);
}

static void check_input(ol_context *context, const ol_link_input *input)
{
    const char *path = ol_input_on_line(input)->name;
    ol_finding finding = {
        .symbol = input->pulled_for ? input->pulled_for->name : NULL,
        .file = input->name,
        .other_file = path,
    };
    if (input->error.code == OL_ERROR_MIXED_MACHINES) {
        finding.form = OL_MACHINE_MIXED;
        finding.other_file = context->resolver->first->name;
        finding.machine = &input->header;
        finding.other_machine = &context->resolver->first->header;
        /* The objects of one wrong build are one fault. */
        ol_report(context, finding, input->holder ? path : "");
    } else if (ol_error_is_kind(&input->error, OL_FILE_MACH_O) ||
               ol_error_is_kind(&input->error, OL_FILE_WASM)) {
        finding.form = OL_MACHINE_FOREIGN;
        finding.detail = ol_error_is_kind(&input->error, OL_FILE_WASM) ? "WebAssembly" : "Mach-O";
        ol_report(context, finding, input->holder ? path : "");
    } else if (ol_is_unreadable(context, input->code) &&
               (input->error.code || context->missing->all.count ||
                context->messages->speaks_of_lto ||
                ol_first_message(context->messages, OL_MESSAGE_NOT_IN_LINK))) {
        finding.form = ol_lto_form(input->code);
        ol_report(context, finding, input->holder ? path : "");
    } else if (input->kind == OL_INPUT_ARCHIVE && input->search) {
        check_index(context, input);
    }
}

/* mold stops at a member that it cannot read, needed or not. */
static void check_unread_members(ol_context *context)
{
    if (!context->messages->speaks_of_lto)
        return;
    ol_survey_line(context);
    OL_EACH (entry, &context->definitions->places) {
        const struct place *place = *entry;
        if (ol_is_unreadable(context, place->code))
            ol_report(context,
                      (ol_finding){.form = ol_lto_form(place->code),
                                   .file = place->name,
                                   .other_file = place->path},
                      place->path);
    }
}

/* What the files' headers do not show: the version of intermediate code, or a float ABI. */
static void check_refusals(ol_context *context)
{
    const ol_message *message = ol_first_message(context->messages, OL_MESSAGE_LTO_VERSION);
    if (message)
        ol_report(context, (ol_finding){.form = OL_LTO_VERSION, .detail = message->text}, NULL);
    else if ((message = ol_first_message(context->messages, OL_MESSAGE_MACHINE)))
        ol_report(context, (ol_finding){.form = OL_MACHINE_REFUSED, .detail = message->text}, NULL);
}

/* A driver that cannot find one of its own files passes on the bare name. */
static bool check_toolchain(ol_context *context)
{
    const ol_dict *written = &context->line->user_words;
    OL_EACH (spec, &context->replay->specs) {
        const char *name = spec->request;
        if (ol_error_is_absence(&spec->error) && spec->item->kind == OL_ITEM_FILE &&
            strstr(name, "crt") && !ol_dict_find(written, name)) {
            ol_report(context, (ol_finding){.form = OL_OBJECT_NOT_INSTALLED, .file = name}, NULL);
            return true;
        }
    }
    return false;
}

bool ol_check_files(ol_context *context)
{
    size_t before = context->diagnosis->findings.count;
    if (context->failed && check_toolchain(context))
        return true;
    check_specs(context);
    OL_EACH (input, &context->resolver->inputs)
        check_input(context, *input);
    if (context->failed && !context->diagnosis->findings.count)
        check_unread_members(context);
    if (!context->diagnosis->findings.count)
        check_refusals(context);
    return context->diagnosis->findings.count > before;
}
