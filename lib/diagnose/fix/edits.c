#include "diagnose/fix/edits.h"

#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/names.h"
#include "diagnose/report.h"
#include "read/archive/archive.h"
#include "toolchain/dialect.h"

static void edit(ol_context *context, unsigned attempt, size_t word, const char *text)
{
    ol_diagnosis *diagnosis = context->diagnosis;
    if (!context->diagnosis->fault_is_new || !context->command)
        return;
    size_t count = diagnosis->edits.count;
    diagnosis->edited_faults +=
        !count || diagnosis->edits.items[count - 1].fault != diagnosis->fault_count;
    OL_PUSH(&diagnosis->edits, (ol_edit){word, text, attempt, diagnosis->fault_count});
}

const char *ol_linker_option(ol_context *context, const char *option)
{
    return context->has_driver ? TEXT(context, "-Wl,%s", option) : option;
}

/* A driver takes -l and -L, whatever its linker. */
static const ol_dialect *dialect_of_command(const ol_context *context)
{
    return context->has_driver ? &ol_gnu_dialect : context->line->linker->dialect;
}

const char *ol_library_option(ol_context *context, const char *name)
{
    return ol_spelled(context->arena, dialect_of_command(context)->library, name);
}

const char *ol_directory_option(ol_context *context, const char *directory)
{
    return ol_spelled(context->arena, dialect_of_command(context)->directory, directory);
}

/* After every input, but before a closing "-o FILE". */
static size_t end_of_inputs(const ol_context *context)
{
    const ol_arguments *command = context->command;
    size_t count = command ? command->words.count : 0;
    return count > 2 && ol_same(command->words.items[count - 2], "-o") ? count - 2 : count;
}

void ol_fix_append(ol_context *context, unsigned attempt, const char *word)
{
    edit(context, attempt, end_of_inputs(context), word);
}

static bool is_linker_option(ol_context *context, size_t word, const char *option)
{
    return ol_same(context->command->words.items[word], ol_linker_option(context, option));
}

/* The libraries of a group need one another, so one that was left out of it goes back in. */
void ol_fix_add_library(ol_context *context, const ol_input_spec *user, const char *word)
{
    if (!context->diagnosis->fault_is_new || !context->command)
        return;
    size_t end = end_of_inputs(context), at = ol_words_of(context, user).end;
    while (at < end && !is_linker_option(context, at, "--start-group") &&
           !is_linker_option(context, at, "--end-group"))
        at++;
    edit(context, 0, at < end && is_linker_option(context, at, "--end-group") ? at : end, word);
}

void ol_fix_replace(ol_context *context, const ol_input_spec *spec, const char *word)
{
    ol_words span = ol_words_of(context, spec);
    if (span.first != OL_NO_WORD)
        edit(context, 0, span.first, word);
    for (size_t i = span.first; i < span.end; i++)
        edit(context, 0, i, NULL);
}

static void enclose(ol_context *context, unsigned attempt, ol_words span, const char *start,
                    const char *end)
{
    if (span.first == OL_NO_WORD || span.end == OL_NO_WORD)
        return;
    edit(context, attempt, span.first, ol_linker_option(context, start));
    edit(context, attempt, span.end, ol_linker_option(context, end));
}

void ol_fix_group_all(ol_context *context, unsigned attempt)
{
    enclose(context, attempt, (ol_words){ol_first_input_word(context), end_of_inputs(context)},
            "--start-group", "--end-group");
}

/* Moving one library can expose the next; a group around all inputs cannot. */
void ol_fix_reorder(ol_context *context, const ol_input_spec *library, const ol_input_spec *user,
                    bool is_cycle)
{
    if (!context->diagnosis->fault_is_new || !context->command)
        return;
    ol_words from = ol_words_of(context, library), to = ol_words_of(context, user);
    if (is_cycle) {
        enclose(context, 0, (ol_words){from.first, to.end}, "--start-group", "--end-group");
    } else {
        for (size_t i = from.first; i < from.end; i++) {
            edit(context, 0, i, NULL);
            edit(context, 0, to.end == OL_NO_WORD ? end_of_inputs(context) : to.end,
                 context->command->words.items[i]);
        }
    }
    ol_fix_group_all(context, 1);
    ol_fix_append(context, 2, library->path);
}

void ol_fix_no_pie(ol_context *context)
{
    const ol_arguments *command = context->command;
    bool is_static = false;
    for (size_t i = 1; context->diagnosis->fault_is_new && i < command->words.count; i++) {
        is_static |= ol_same(command->words.items[i], "-static-pie");
        if (ol_same(command->words.items[i], "-pie") ||
            ol_same(command->words.items[i], "-static-pie"))
            edit(context, 0, i, NULL);
    }
    ol_fix_append(context, 0, is_static ? "-static" : "-no-pie");
}

void ol_fix_drop_repeat(ol_context *context, const char *path)
{
    const ol_arguments *command = context->command;
    size_t seen = 0;
    for (size_t i = 1; command && context->diagnosis->fault_is_new && i < command->words.count; i++)
        if (ol_same(command->words.items[i], path) && seen++)
            edit(context, 0, i, NULL);
}

void ol_fix_drop_option(ol_context *context, const char *option)
{
    const ol_arguments *command = context->command;
    const char *part = TEXT(context, ",%s,", option);
    for (size_t i = 1; command && context->diagnosis->fault_is_new && i < command->words.count;
         i++) {
        const char *word = command->words.items[i];
        const char *list = ol_starts_with(word, "-Wl,") ? TEXT(context, "%s,", word) : "";
        if (!strstr(list, part) && !ol_same(word, option))
            continue;
        edit(context, 0, i, NULL);
        list = ol_replaced(context, list, part, ",");
        if (strlen(list) > strlen("-Wl,"))
            edit(context, 0, i, ol_arena_copy(context->arena, list, strlen(list) - 1));
        else if (ol_same(command->words.items[i - 1], "-Xlinker"))
            edit(context, 0, i - 1, NULL);
    }
}

void ol_report_unpulled(ol_context *context, ol_finding finding, const struct place *place)
{
    finding.is_warning = true;
    finding.file = place->name;
    finding.other_file = place->path;
    ol_report(context, finding, place->path);
    if (place->input->archive->is_object)
        return;
    ol_spelling whole = context->line->linker->dialect->whole_archive;
    if (whole.before)
        enclose(context, 0, ol_words_of(context, place->spec), whole.before, whole.after);
    else
        ol_fix_append(context, 0,
                      ol_linker_option(context, ol_spelled(context->arena, whole, place->path)));
}
