/* Rules for a whole file that the linker cannot find or cannot use. */
#include "diagnose/inquiry.h"

#include "read/archive.h"

#include <errno.h>

/* Sets `file` to the library in the first folder that has it, and `other_file` to a different one
 * in another. */
static bool find_in_folders(struct inquiry *inquiry, ol_names folders, const char *name,
                            bool is_static, ol_finding *finding)
{
    OL_EACH (folder, &folders) {
        const char *file_name, *path = NULL;
        for (size_t i = 0;
             !path && (file_name = ol_library_file_name(inquiry->replay, name, i, is_static)); i++)
            path = ol_path_in(&inquiry->diagnosis->arena, *folder, file_name);
        if (!finding->file)
            finding->file = path;
        else if (path && !finding->other_file && ol_checksum(path) != ol_checksum(finding->file))
            finding->other_file = path;
    }
    return finding->file;
}

/* libNAME.so.1 without libNAME.so; or NAME.a, libname.a and the like. */
static const char *find_relative(struct inquiry *inquiry, ol_names folders, const char *name,
                                 enum ol_form *form)
{
    name += ol_starts_with(name, "lib") ? strlen("lib") : 0;
    size_t length = ends_with(name, ".a") || ends_with(name, ".so")
                        ? (size_t)(strrchr(name, '.') - name)
                        : strlen(name);
    OL_EACH (folder, &folders) {
        ol_names paths = ol_list_folder(inquiry, *folder);
        OL_EACH (path, &paths) {
            const char *found = basename(*path);
            found += ol_starts_with(found, "lib") ? strlen("lib") : 0;
            if (strncasecmp(found, name, length) != 0)
                continue;
            bool is_versioned = ol_starts_with(found + length, ".so.");
            *form = is_versioned ? OL_LIBRARY_ONLY_VERSIONED : OL_LIBRARY_MISNAMED;
            if (is_versioned || same(found + length, ".a") || same(found + length, ".so"))
                return *path;
        }
    }
    return NULL;
}

static ol_finding trace_library(struct inquiry *inquiry, const ol_mention *mention)
{
    const ol_names on_path = inquiry->replay->folders;
    const char *name = mention->request;
    ol_finding finding = {.form = OL_LIBRARY_ONLY_SHARED, .detail = TEXT(inquiry, "-l%s", name)};
    if (mention->is_static && find_in_folders(inquiry, on_path, name, false, &finding))
        return finding;
    ol_names beside = ol_nearby_folders(inquiry, REACH_BESIDE);
    if (!find_in_folders(inquiry, beside, name, mention->is_static, &finding))
        find_in_folders(inquiry, ol_nearby_folders(inquiry, REACH_BELOW), name, mention->is_static,
                        &finding);
    finding.form = finding.other_file ? OL_LIBRARY_OFF_PATH_TWICE : OL_LIBRARY_OFF_PATH;
    if (!finding.file)
        finding.file = find_relative(inquiry, beside, name, &finding.form);
    if (!finding.file)
        finding.file = find_relative(inquiry, on_path, name, &finding.form);
    if (!finding.file)
        finding.form = OL_LIBRARY_NOT_FOUND;
    return finding;
}

/* Once for each missing symbol that the lost library would have supplied. */
static void report_with_symbols(struct inquiry *inquiry, ol_finding finding)
{
    size_t first = inquiry->sightings.count;
    if (finding.file)
        ol_survey_file(inquiry, (struct place){.path = finding.file, .reach = REACH_BESIDE});
    bool has_symbols = false;
    for (size_t i = first; i < inquiry->sightings.count; i++) {
        finding.symbol = inquiry->sightings.items[i]->name;
        if (inquiry->sightings.items[i]->is_exported) {
            ol_report(inquiry, finding, finding.detail);
            has_symbols = true;
        }
    }
    finding.symbol = NULL;
    if (!has_symbols)
        ol_report(inquiry, finding, NULL);
    inquiry->fault_is_new = true;
}

static void report_lost_library(struct inquiry *inquiry, const ol_mention *mention)
{
    if (mention->passed_over) {
        report_with_symbols(inquiry, (ol_finding){.form = OL_MACHINE_PASSED_OVER,
                                                  .file = mention->passed_over,
                                                  .detail = TEXT(inquiry, "-l%s", mention->request),
                                                  .machine = mention->passed_header,
                                                  .other_machine = inquiry->link->first->header});
        return;
    }
    ol_finding finding = trace_library(inquiry, mention);
    if (finding.form == OL_LIBRARY_OFF_PATH)
        finding.other_file = ol_inquiry_folder(inquiry, finding.file);
    report_with_symbols(inquiry, finding);
    if (finding.form == OL_LIBRARY_OFF_PATH)
        ol_remedy_append(inquiry, 0, TEXT(inquiry, "-L%s", finding.other_file));
    else if (finding.form == OL_LIBRARY_ONLY_VERSIONED || finding.form == OL_LIBRARY_MISNAMED)
        ol_remedy_replace(inquiry, mention, finding.file);
}

static bool is_absent(const ol_error *error)
{
    return error->code == OL_ERROR_SYSTEM && error->detail[0] == ENOENT;
}

static bool is_kind(const ol_error *error, enum ol_file_kind kind)
{
    return error->code == OL_ERROR_WRONG_KIND && error->detail[0] == kind;
}

bool ol_diagnosis_covers(const ol_error *error, bool has_command)
{
    return error->code == OL_ERROR_MIXED_MACHINES ||
           (has_command && (is_absent(error) || is_kind(error, OL_FILE_LLVM_BITCODE) ||
                            is_kind(error, OL_FILE_MACH_O) || is_kind(error, OL_FILE_WASM)));
}

static void check_mentions(struct inquiry *inquiry)
{
    ol_map reported = {0};
    OL_EACH (mention, &inquiry->replay->mentions) {
        /* The replay may have looked in the wrong place, so the linker has to agree. */
        if ((mention->path && !is_absent(&mention->error)) || !inquiry->failed ||
            !strstr(inquiry->outcome->messages, mention->request + (*mention->request == ':')) ||
            !ol_inquiry_is_new(inquiry, &reported, mention->request))
            continue;
        if (mention->is_library)
            report_lost_library(inquiry, mention);
        else if (mention->item->kind != OL_ITEM_SCRIPT)
            ol_report(inquiry, (ol_finding){.form = OL_OBJECT_NOT_FOUND, .file = mention->path},
                      NULL);
    }
    ol_map_free(&reported);
}

static void check_index(struct inquiry *inquiry, const ol_link_input *archive)
{
    if (archive->archive->index.width || archive->archive->is_object ||
        !archive->archive->members.count ||
        (inquiry->failed ? !ol_first_complaint(inquiry, COMPLAINT_NO_INDEX)
                         : !ol_linker_scans_in_order(inquiry->link->options.linker)))
        return;
    ol_survey_line(inquiry);
    const struct place *stripped = inquiry->stripped;
    ol_finding finding = {
        .form = OL_INDEX_ABSENT, .file = archive->name, .other_file = archive->name};
    for (size_t i = 0; !finding.symbol && archive->pulled && i < archive->archive->members.count;
         i++)
        if (archive->pulled[i] && archive->pulled[i]->pulled_for)
            finding.symbol = archive->pulled[i]->pulled_for->name;
    OL_EACH (place, &inquiry->places) {
        if ((*place)->is_nested && (*place)->input == archive) {
            finding.form = OL_INDEX_NESTED;
            finding.file = (*place)->name;
        }
    }
    if (stripped && stripped->input == archive) {
        finding.form = OL_INDEX_STRIPPED;
        finding.file = stripped->name;
    }
    ol_report(inquiry, finding, NULL);
}

static void check_input(struct inquiry *inquiry, const ol_link_input *input)
{
    const char *path = ol_input_on_line(input)->name;
    ol_finding finding = {
        .symbol = input->pulled_for ? input->pulled_for->name : NULL,
        .file = input->name,
        .other_file = path,
    };
    if (input->error.code == OL_ERROR_MIXED_MACHINES) {
        finding.form = OL_MACHINE_MIXED;
        finding.other_file = inquiry->link->first->name;
        finding.machine = input->header;
        finding.other_machine = inquiry->link->first->header;
        /* The objects of one wrong build are one fault. */
        ol_report(inquiry, finding, input->holder ? path : "");
    } else if (is_kind(&input->error, OL_FILE_MACH_O) || is_kind(&input->error, OL_FILE_WASM)) {
        finding.form = OL_MACHINE_FOREIGN;
        finding.detail = is_kind(&input->error, OL_FILE_WASM) ? "WebAssembly" : "Mach-O";
        ol_report(inquiry, finding, input->holder ? path : "");
    } else if (ol_is_unreadable(inquiry, input->code) &&
               (input->error.code || inquiry->missing.count ||
                strstr(inquiry->outcome->messages, "LTO"))) {
        finding.form = ol_lto_form(input->code);
        ol_report(inquiry, finding, input->holder ? path : "");
    } else if (input->kind == OL_INPUT_ARCHIVE && input->search) {
        check_index(inquiry, input);
    }
}

/* mold stops at a member that it cannot read, needed or not. */
static void check_unread_members(struct inquiry *inquiry)
{
    if (!strstr(inquiry->outcome->messages, "LTO"))
        return;
    ol_survey_line(inquiry);
    OL_EACH (entry, &inquiry->places) {
        const struct place *place = *entry;
        if (ol_is_unreadable(inquiry, place->code))
            ol_report(inquiry,
                      (ol_finding){.form = ol_lto_form(place->code),
                                   .file = place->name,
                                   .other_file = place->path},
                      place->path);
    }
}

/* What the files' headers do not show: the version of intermediate code, or a float ABI. */
static void check_refusals(struct inquiry *inquiry)
{
    const struct complaint *complaint = ol_first_complaint(inquiry, COMPLAINT_LTO_VERSION);
    if (complaint)
        ol_report(inquiry, (ol_finding){.form = OL_LTO_VERSION, .detail = complaint->text}, NULL);
    else if ((complaint = ol_first_complaint(inquiry, COMPLAINT_MACHINE)))
        ol_report(inquiry, (ol_finding){.form = OL_MACHINE_REFUSED, .detail = complaint->text},
                  NULL);
}

/* A driver that cannot find one of its own files passes on the bare name. */
static bool check_toolchain(struct inquiry *inquiry)
{
    const ol_map *written = &inquiry->replay->line->user_words;
    OL_EACH (mention, &inquiry->replay->mentions) {
        const char *name = mention->request;
        if (is_absent(&mention->error) && mention->item->kind == OL_ITEM_FILE &&
            strstr(name, "crt") && !ol_map_get(written, name, strlen(name))) {
            ol_report(inquiry, (ol_finding){.form = OL_OBJECT_NOT_INSTALLED, .file = name}, NULL);
            return true;
        }
    }
    return false;
}

bool ol_check_files(struct inquiry *inquiry)
{
    if (inquiry->failed && check_toolchain(inquiry))
        return true;
    check_mentions(inquiry);
    OL_EACH (input, &inquiry->link->inputs)
        check_input(inquiry, *input);
    if (inquiry->failed && !inquiry->diagnosis->findings.count)
        check_unread_members(inquiry);
    if (!inquiry->diagnosis->findings.count)
        check_refusals(inquiry);
    return inquiry->diagnosis->findings.count;
}
