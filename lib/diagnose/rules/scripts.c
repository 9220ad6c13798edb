/* Rules for a link that fails over its script, or over where that puts things. */
#include "diagnose/rules/scripts.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/scripts.h"
#include "diagnose/evidence/sites.h"
#include "diagnose/evidence/tree.h"
#include "diagnose/report.h"

/* A failed ASSERT says only its own words, so those are looked for. Returns their line, or 0. */
static uint32_t line_asserting(ol_context *context, const char *said, const char *script)
{
    const char *words = strstr(said, ": ");
    if (!words)
        return 0;
    words += strlen(ol_starts_with(words, ": error: ") ? ": error: " : ": ");
    const char *quoted = TEXT(context, "\"%s", words);
    const char *at = *words ? strstr(script, quoted) : NULL;
    if (!at || !strchr("\"\r\n", at[strlen(quoted)]))
        return 0;
    uint32_t line = 1;
    for (; script < at; script++)
        line += *script == '\n';
    return line;
}

/* A keyword that the linker lacks looks like a symbol to it. */
static bool is_foreign_word(const ol_message *message)
{
    static const char *const keywords[] = {"READONLY", "TYPE", "ALIGN_WITH_INPUT", NULL};
    return message->kind == OL_MESSAGE_UNDEFINED && message->symbol &&
           ol_matches_any(message->symbol, keywords);
}

static enum ol_form form_of(const ol_message *message, const char *script)
{
    if (is_foreign_word(message) ||
        (ol_starts_with(message->text, "mold") && strstr(script, "SECTIONS")))
        return OL_BAD_SCRIPT_DIALECT;
    ol_bytes bytes = {(const uint8_t *)script, strlen(script)};
    return ol_text_start(bytes).size < bytes.size  ? OL_BAD_SCRIPT_MARK
           : message->kind == OL_MESSAGE_SYNTAX    ? OL_BAD_SCRIPT_SYNTAX
           : message->kind == OL_MESSAGE_BACKWARDS ? OL_BAD_SCRIPT_BACKWARDS
                                                   : OL_BAD_SCRIPT;
}

static bool is_about_script(const ol_message *message)
{
    return (message->kind >= OL_MESSAGE_SCRIPT && message->kind <= OL_MESSAGE_BACKWARDS) ||
           is_foreign_word(message);
}

static void report_script(ol_context *context, const ol_message *message, enum ol_form form,
                          const char *path, uint32_t line)
{
    if (!ol_claim(context, TEXT(context, "script %s %u", path,
                                form == OL_BAD_SCRIPT_ASSERTION ? (unsigned)line : 0)))
        return;
    ol_finding finding = {form, .file = path, .detail = message->text,
                          .site = {.source = line ? path : NULL, .line = line}};
    ol_names directories =
        form == OL_BAD_SCRIPT_ABSENT ? ol_tree_directories(context) : (ol_names){0};
    OL_EACH (directory, &directories) {
        if (!finding.other_file && ol_file_in(context->arena, *directory, path)) {
            finding.form = OL_BAD_SCRIPT_OFF_PATH;
            finding.other_file = *directory;
        }
    }
    ol_report(context, finding, NULL);
}

/* Returns whether any message is about it. */
static bool check_script(ol_context *context, const char *path)
{
    const char *script = ol_text_of(context->arena, path);
    bool is_blamed = false;
    size_t left = OL_LIMIT_LINKER_ERRORS;
    OL_EACH (message, &context->messages->all) {
        if ((message->kind && !is_about_script(message)) || !left)
            continue;
        left--;
        uint32_t line = ol_line_named(message->text, path);
        uint32_t assertion = line ? 0 : line_asserting(context, message->text, script);
        if (line || assertion)
            report_script(context, message,
                          line ? form_of(message, script) : OL_BAD_SCRIPT_ASSERTION, path,
                          line + assertion);
        else if (!ol_is_file(path) && ol_find_name(message->text, path))
            report_script(context, message, OL_BAD_SCRIPT_ABSENT, path, 0);
        else
            continue;
        is_blamed = true;
    }
    return is_blamed;
}

bool ol_check_scripts(ol_context *context)
{
    const ol_diagnosis *diagnosis = context->diagnosis;
    OL_LOCAL ol_names scripts = ol_list_scripts(context);
    bool is_placed = false, is_unread = false;
    OL_EACH (path, &scripts)
        is_placed |= check_script(context, *path);
    const char *main = ol_main_script(context);
    OL_EACH (message, &context->messages->all)
        if (!is_placed && main && is_about_script(message) && !strstr(message->text, "defsym"))
            report_script(context, message, form_of(message, ""), main, 0);
    OL_EACH (finding, &diagnosis->findings)
        is_unread |= finding->form != OL_BAD_SCRIPT_ASSERTION;
    return is_unread;
}

static void report_overlap(ol_context *context, const ol_message *message)
{
    const char *one = message->section, *other = message->other_section;
    ol_finding finding = {OL_OVERLAP_REPORTED, .file = ol_main_script(context),
                          .detail = message->text};
    if (one && other && finding.file) {
        bool first_is_orphan = !ol_script_naming(context, one);
        finding.symbol = first_is_orphan ? other : one;
        finding.other_symbol = first_is_orphan ? one : other;
        finding.file = ol_script_for(context, finding.symbol);
        finding.form =
            ol_script_naming(context, finding.other_symbol) ? OL_OVERLAP : OL_OVERLAP_ORPHAN;
    }
    ol_report(context, finding, NULL);
}

/* lld names each pair up to three times: in the file, in memory and as it is loaded. */
void ol_check_overlaps(ol_context *context)
{
    size_t left = OL_LIMIT_PLACES;
    OL_EACH (message, &context->messages->all) {
        if (message->kind != OL_MESSAGE_OVERLAP || !left ||
            !ol_claim(context,
                      message->other_section
                          ? TEXT(context, "overlap %s %s", message->section, message->other_section)
                          : message->text))
            continue;
        left--;
        report_overlap(context, message);
    }
}

/* For each section of each object, once it is asked about. */
enum fate { UNASKED, STAYS, DISCARDED, LATER_COPY };

static enum fate fate_of(ol_context *context, uint8_t **fates, const ol_link_input *input,
                         size_t section)
{
    if (!fates[input->number])
        fates[input->number] = NEW(context, uint8_t, input->object->section_count);
    uint8_t *fate = &fates[input->number][section];
    if (!*fate)
        *fate = ol_link_section_dropped(input, section) ? LATER_COPY
                : ol_rule_for_section(context->replay, input->name,
                                      input->object->sections[section].name, OL_ITEM_DROP)
                    ? DISCARDED
                    : STAYS;
    return *fate;
}

/* What --gc-sections takes away may refer to anything, so the linker has to name it. */
static bool is_named(const ol_context *context, const char *symbol, const char *section)
{
    const char *said = context->link->outcome.messages;
    return ol_find_name(said, symbol) || (section && ol_find_name(said, section));
}

static bool is_absent(ol_context *context, const char *section)
{
    const ol_link_map *map = ol_link_map_of(context->link);
    if (map)
        OL_EACH (piece, &map->pieces)
            if (ol_piece_is_named(piece, section))
                return false;
    return map;
}

static void check_reference(ol_context *context, uint8_t **fates, const ol_link_input *input,
                            size_t section, const ol_relocation *relocation)
{
    const ol_global *global = input->globals[relocation->symbol];
    bool is_elsewhere = global && global->input;
    const ol_link_input *home = is_elsewhere ? global->input : input;
    const ol_symbol *symbol =
        is_elsewhere ? ol_global_definition(global) : &input->symbols[relocation->symbol];
    if (home->kind != OL_INPUT_OBJECT || home->code || symbol->place != OL_SYMBOL_IN_SECTION)
        return;
    enum fate fate = fate_of(context, fates, home, symbol->section);
    if (fate == STAYS || !ol_claim(context, TEXT(context, "discarded %s", symbol->name)) ||
        (context->failed && ol_is_spent(context, OL_STOP_RELOCATIONS)))
        return;
    const char *name = home->object->sections[symbol->section].name;
    if (context->succeeded ? fate != DISCARDED || !is_absent(context, name)
                           : !is_named(context, symbol->name, global ? NULL : name))
        return;
    ol_finding finding = {fate == DISCARDED ? OL_DISCARDED_BY_SCRIPT : OL_DISCARDED_COPY,
                          .symbol = ol_target_name(input, section, relocation),
                          .user = input->name,
                          .file = home->name,
                          .detail = name,
                          .other_file = fate == DISCARDED ? ol_script_for(context, name) : NULL};
    ol_note_place(context, input->object, section, relocation->offset, &finding.site);
    ol_claim(context, finding.symbol);
    ol_report(context, finding, name);
}

void ol_check_discarded(ol_context *context)
{
    static const char *const tables[] = {".eh_frame", ".gcc_except_table", ".ARM.ex", NULL};
    /* Before release 18, lld gives such a symbol a useless address without a word. */
    bool may_be_silent =
        context->succeeded && ol_main_script(context) && ol_replay_can_tell(context);
    if (!may_be_silent && !ol_first_message(context->messages, OL_MESSAGE_DISCARDED))
        return;
    uint8_t **fates = NEW(context, uint8_t *, context->resolver->inputs.count);
    OL_EACH (entry, &context->resolver->objects) {
        const ol_link_input *input = *entry;
        for (size_t i = 1; !input->code && i < input->object->section_count; i++) {
            if ((may_be_silent && !(input->object->sections[i].flags & OL_SECTION_CODE)) ||
                !ol_load_relocations(context, input->object, i) ||
                ol_starts_with_any(input->object->sections[i].name, tables) ||
                fate_of(context, fates, input, i) != STAYS)
                continue;
            OL_EACH (relocation, &context->relocations)
                if (relocation->symbol < input->symbol_count)
                    check_reference(context, fates, input, i, relocation);
        }
    }
}
