#include "toolchain/run/run.h"

#include "base/limits.h"
#include "toolchain/run/jobs.h"

#include <sys/stat.h>
#include <unistd.h>

static bool add_expanded(ol_real_link *run, ol_arguments *arguments, char *const *words)
{
    for (ol_error error; *words; words++)
        if (!ol_arguments_expand(arguments, *words, &error))
            return ol_sandbox_fail(run->sandbox,
                                   (ol_problem){error, .file = arguments->failed_file});
    return true;
}

/* Takes over `words`. */
static ol_ending run_linker(const ol_real_link *run, ol_arguments *words)
{
    char *const *settings = run->link_job ? run->link_job->settings.words.items : NULL;
    ol_ending ending =
        ol_subprocess_run(run->sandbox, (ol_subprocess){words->words.items, settings, NULL});
    ol_arguments_free(words);
    return ending;
}

static void meet_linker(ol_real_link *run)
{
    ol_arguments question = {0};
    char *const *words = run->line.arguments.words.items;
    ol_arguments_add(&question, words[0]);
    OL_EACH (item, &run->line.items)
        if (item->kind == OL_ITEM_USE_LINKER || item->kind == OL_ITEM_EMULATION)
            for (size_t i = 0; i < item->word_count; i++)
                ol_arguments_add(&question, words[item->word + i]);
    const char *const rest[] = {"-v", "--verbose", "-o", run->target};
    for (size_t i = 0; i < OL_COUNT(rest); i++)
        ol_arguments_add(&question, rest[i]);
    ol_link_line_meet_linker(&run->line, run_linker(run, &question).said);
}

bool ol_real_link_prepare(ol_real_link *run, char *const *words)
{
    ol_link_line *line = &run->line;
    char *directory = RUN_TEXT(run, "%s/XXXXXX", run->sandbox->directory);
    if (!mkdtemp(directory))
        return ol_sandbox_cannot_write(run->sandbox);
    run->diversion.directory = run->directory = directory;
    ol_arguments_add(&run->command, words[0]);
    if (!add_expanded(run, &run->command, words + 1) ||
        (run->program != OL_PROGRAM_LINKER && !ol_run_jobs(run)) ||
        !add_expanded(run, &line->arguments,
                      (run->link_job ? &run->link_job->arguments : &run->command)->words.items))
        return false;

    ol_link_line_parse(line);
    /* libtool puts other names in place of the user's files, which are no less theirs. */
    ol_link_line_note_origins(line, run->program == OL_PROGRAM_LIBTOOL ? &line->arguments
                                                                       : &run->command);
    const ol_item *other_work = ol_link_line_last(line, OL_ITEM_NO_OUTPUT);
    if (other_work)
        return ol_sandbox_fail(
            run->sandbox, (ol_problem){{.code = OL_ERROR_DOES_NOT_LINK},
                                       .subject = line->arguments.words.items[other_work->word]});
    const ol_item *output = ol_link_line_last(line, OL_ITEM_OUTPUT);
    if (!run->link_job || (output && !ol_starts_with(output->value, run->directory)))
        run->user_output = output ? output->value : "a.out";
    run->target = ol_private_target(run, output ? output->value : run->user_output);
    meet_linker(run);
    return !ol_sandbox_has_failed(run->sandbox);
}

static bool hides_symbols(const ol_real_link *run, const ol_item *item)
{
    return (item->kind == OL_ITEM_STRIP_DEBUG && run->line.linker->strips_symbols_with_debug) ||
           item->kind == OL_ITEM_STRIP || item->kind == OL_ITEM_DISCARD ||
           item->kind == OL_ITEM_OUTPUT_FORMAT;
}

bool ol_real_link_hides_symbols(const ol_real_link *run)
{
    OL_EACH (item, &run->line.items)
        if (hides_symbols(run, item))
            return !ol_link_line_last(&run->line, OL_ITEM_RELOCATABLE);
    return false;
}

/* The user's line, with every output in the private directory. */
static ol_arguments diverted_line(ol_real_link *run, bool withholds, bool keeps_symbols)
{
    ol_arguments words = {0};
    ol_arguments_add(&words, run->line.arguments.words.items[0]);
    OL_EACH (item, &run->line.items) {
        char *const *word = run->line.arguments.words.items + item->word;
        if (keeps_symbols && item->kind == OL_ITEM_STRIP &&
            !run->line.linker->strips_symbols_with_debug)
            ol_arguments_add(&words, "--strip-debug");
        if (item->kind == OL_ITEM_OUTPUT || item->kind == OL_ITEM_MAP ||
            (keeps_symbols && hides_symbols(run, item)) ||
            (item->kind == OL_ITEM_WITHHELD && withholds))
            continue;
        if (item->word_count > 1)
            ol_arguments_add(&words, *word++);
        ol_arguments_add(&words, item->kind == OL_ITEM_SIDE_OUTPUT && item->value
                                     ? ol_divert(&run->diversion, *word, item->value)
                                     : *word);
    }
    ol_arguments_add(&words, "-o");
    ol_arguments_add(&words, run->target);
    return words;
}

/* With --version, a linker reads all its options and does nothing else. */
static bool rejects_withheld(ol_real_link *run)
{
    if (!ol_link_line_last(&run->line, OL_ITEM_WITHHELD))
        return false;
    ol_arguments words = diverted_line(run, false, false);
    ol_arguments_add(&words, "--version");
    return !run_linker(run, &words).succeeded;
}

/* Clang gives lld the plugin's options without the plugin. */
static bool uses_llvm_lto(const ol_link_line *line)
{
    const ol_item *plugin = ol_link_line_last(line, OL_ITEM_PLUGIN);
    if (plugin)
        return strstr(plugin->value, "LLVMgold");
    OL_EACH (word, &line->arguments.words)
        if (ol_starts_with(*word, "-plugin-opt"))
            return true;
    return false;
}

static void add_own_options(ol_real_link *run, ol_arguments *words)
{
    if (!run->lacks_map)
        ol_arguments_add(words, RUN_TEXT(run, "-Map=%s.map", run->directory));
    ol_arguments_add(words, "--no-demangle");
    if (ol_link_line_is_for_windows(&run->line))
        return;
    /* lld searches all sections for the place of each error. */
    if (run->line.linker->limits_errors)
        ol_arguments_add(
            words, RUN_TEXT(run, "%s%d", run->line.linker->limits_errors, OL_LIMIT_LINKER_ERRORS));
    /* These keep the objects that LTO compiles. GCC's own -save-temps would also write beside each
     * input that has debug information. */
    const ol_item *plugin = ol_link_line_last(&run->line, OL_ITEM_PLUGIN);
    if (uses_llvm_lto(&run->line))
        ol_arguments_add(words, RUN_TEXT(run, "-plugin-opt=obj-path=%s.lto.o", run->target));
    else if (plugin && strstr(plugin->value, "lto_plugin") && !run->line.linker->reads_bitcode)
        ol_arguments_add(words, "-plugin-opt=-save-temps");
}

static const char *if_written(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size ? path : NULL;
}

static ol_ending link_once(ol_real_link *run, bool force, bool keeps_symbols)
{
    ol_arguments words = diverted_line(run, !run->rejects_withheld, keeps_symbols);
    add_own_options(run, &words);
    if (force) {
        ol_arguments_add(&words, "--noinhibit-exec");
        ol_arguments_add(&words, "--no-fatal-warnings");
    }
    ol_ending ending = run_linker(run, &words);
    run->output = if_written(run->target);
    run->map = run->lacks_map ? NULL : if_written(RUN_TEXT(run, "%s.map", run->directory));
    return ending;
}

static bool crashed_over_map(const ol_linker *linker, const ol_ending *ending)
{
    for (const char *const *lead = linker->error_leads; *lead; lead++)
        if (strstr(ending->said, *lead))
            return false;
    return !ending->succeeded && linker->error_leads[0];
}

bool ol_real_link_run(ol_real_link *run)
{
    run->rejects_withheld = rejects_withheld(run);
    ol_ending ending = link_once(run, false, false);
    /* The user's own link asks for no map, and would not crash. */
    if ((run->lacks_map = crashed_over_map(run->line.linker, &ending)))
        ending = link_once(run, false, false);
    ol_keep_ending(run, ending);
    if (ending.succeeded && access(run->target, F_OK) != 0)
        ol_sandbox_fail(run->sandbox, (ol_problem){{.code = OL_ERROR_NO_OUTPUT},
                                                   ending.program,
                                                   .subject = run->ending.said});
    return ending.succeeded && !ol_sandbox_has_failed(run->sandbox);
}

void ol_real_link_force(ol_real_link *run)
{
    link_once(run, true, false);
}

bool ol_real_link_reveal(ol_real_link *run, bool force)
{
    /* What is open of the earlier files must stay as it is. */
    unlink(run->target);
    if (run->map)
        unlink(run->map);
    link_once(run, force, true);
    return run->output;
}

void ol_real_link_free(ol_real_link *run)
{
    ol_link_line_free(&run->line);
    ol_diversion_free(&run->diversion);
    ol_jobs_free(&run->jobs);
    ol_arguments_free(&run->command);
}
