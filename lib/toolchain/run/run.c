#include "toolchain/run/run.h"

#include "base/limits.h"
#include "base/path.h"
#include "toolchain/dialect.h"
#include "toolchain/run/addresses.h"
#include "toolchain/run/jobs.h"

#include <glob.h>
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

static const ol_dialect *dialect_of(const ol_real_link *run)
{
    return run->line.linker->dialect;
}

/* Options from the environment are put on the line, where their outputs can be diverted. */
static bool read_line(ol_real_link *run, char *const *words)
{
    ol_arguments given = {0};
    ol_arguments_add(&given, words[0]);
    for (const char *const *name = ol_linker_named(words[0])->dialect->option_variables; *name;
         name++) {
        const char *text = getenv(*name);
        if (text)
            ol_arguments_split(&given, (ol_bytes){(const uint8_t *)text, strlen(text)},
                               &(ol_error){0});
        ol_arguments_add(&run->settings, RUN_TEXT(run, "%s=", *name));
    }
    if (run->link_job)
        OL_EACH (setting, &run->link_job->settings.words)
            ol_arguments_add(&run->settings, *setting);
    bool ok = add_expanded(run, &run->line.arguments, given.words.items) &&
              add_expanded(run, &run->line.arguments, words + 1);
    ol_arguments_free(&given);
    return ok;
}

/* Takes over `words`. */
static ol_ending run_linker(const ol_real_link *run, ol_arguments *words, ol_errand meanwhile)
{
    ol_ending ending = ol_subprocess_run(
        run->sandbox,
        (ol_subprocess){words->words.items, run->settings.words.items, NULL, meanwhile});
    ol_arguments_free(words);
    return ending;
}

static void add_each(ol_arguments *words, const char *const *list)
{
    ol_arguments_add_all(words, (char *const *)list);
}

/* The driver was asked about a private path, to which it may have added ".exe". */
static const char *output_for_windows(ol_real_link *run, const char *private_output)
{
    if (!ol_driver_output(&run->command))
        return "a.exe";
    const char *asked = ol_private_target(run, run->user_output);
    return RUN_TEXT(run, "%s%s", run->user_output,
                    ol_starts_with(private_output, asked) ? private_output + strlen(asked) : "");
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
    add_each(&question, dialect_of(run)->question);
    ol_spell(&question, dialect_of(run)->output, RUN_TEXT(run, "%s.answer", run->directory));
    ol_link_line_meet_linker(&run->line, run_linker(run, &question, (ol_errand){0}).said);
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
        !read_line(run, (run->link_job ? &run->link_job->arguments : &run->command)->words.items))
        return false;

    ol_link_line_parse(line);
    meet_linker(run);
    /* libtool puts other names in place of the user's files, which are no less theirs. */
    ol_link_line_note_origins(line, run->program == OL_PROGRAM_LIBTOOL ? &line->arguments
                                                                       : &run->command);
    const ol_item *other_work = ol_link_line_last(line, OL_ITEM_NO_OUTPUT);
    if (other_work)
        return ol_sandbox_fail(
            run->sandbox, (ol_problem){{.code = OL_ERROR_DOES_NOT_LINK},
                                       .subject = line->arguments.words.items[other_work->word]});
    const char *output = run->link_job && !ol_link_line_last(line, OL_ITEM_OUTPUT)
                             ? NULL
                             : ol_link_line_output(line);
    if (output && !ol_starts_with(output, run->directory))
        run->user_output = output;
    else if (output && ol_link_line_is_for_windows(line))
        output = run->user_output = output_for_windows(run, output);
    run->target = ol_private_target(run, output ? output : run->user_output);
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
    ol_spell(&words, dialect_of(run)->output, run->target);
    return words;
}

/* With --version, a linker reads all its options and does nothing else. */
static bool rejects_withheld(ol_real_link *run)
{
    if (!ol_link_line_last(&run->line, OL_ITEM_WITHHELD))
        return false;
    ol_arguments words = diverted_line(run, false, false);
    ol_arguments_add(&words, "--version");
    return !run_linker(run, &words, (ol_errand){0}).succeeded;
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

static bool is_lld_for_windows(const ol_real_link *run)
{
    return run->line.linker->reads_bitcode && ol_link_line_is_for_windows(&run->line);
}

static void add_link_option(ol_real_link *run, ol_arguments *words, const char *option)
{
    ol_arguments_add(words, run->line.linker->is_for_windows ? option
                                                             : RUN_TEXT(run, "-Xlink=%s", option));
}

static void add_own_options(ol_real_link *run, ol_arguments *words, bool maps)
{
    if (maps)
        ol_spell(words, dialect_of(run)->map, RUN_TEXT(run, "%s.map", run->directory));
    ol_arguments_add(words, dialect_of(run)->no_demangling);
    if (run->keeping_option)
        ol_arguments_add(words, run->keeping_option);
    if (is_lld_for_windows(run)) {
        add_link_option(run, words, RUN_TEXT(run, "-lldltocache:%s", run->directory));
        if (run->saves_temps)
            add_link_option(run, words, "-lldsavetemps");
    }
    /* For MinGW, lld has fewer options than it has for ELF. */
    if (is_lld_for_windows(run) && !run->line.linker->is_for_windows)
        return;
    /* lld searches all sections for the place of each error. */
    if (run->line.linker->limits_errors)
        ol_arguments_add(
            words, RUN_TEXT(run, "%s%d", run->line.linker->limits_errors, OL_LIMIT_LINKER_ERRORS));
    /* These keep the objects that LTO compiles. GCC's own -save-temps would also write beside each
     * input that has debug information. */
    const ol_item *plugin = ol_link_line_last(&run->line, OL_ITEM_PLUGIN);
    if (uses_llvm_lto(&run->line) && !run->line.linker->is_for_windows)
        ol_arguments_add(words, RUN_TEXT(run, "-plugin-opt=obj-path=%s.lto.o", run->target));
    else if (plugin && strstr(plugin->value, "lto_plugin") && !run->line.linker->reads_bitcode)
        ol_arguments_add(words, "-plugin-opt=-save-temps");
}

static const char *if_written(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size ? path : NULL;
}

/* How a run differs from the usual one. */
struct variant {
    bool is_forced, keeps_symbols, is_brief;
    ol_errand meanwhile;
};

static ol_ending link_once(ol_real_link *run, struct variant variant)
{
    bool maps = !variant.is_brief && !run->lacks_map;
    ol_arguments words = diverted_line(run, !run->rejects_withheld, variant.keeps_symbols);
    add_own_options(run, &words, maps);
    /* Warnings are passed on, so those stay whole. */
    if (variant.is_brief && run->line.reports_once &&
        !ol_link_line_last(&run->line, OL_ITEM_LENIENT))
        ol_arguments_add(&words, run->line.reports_once);
    if (variant.is_forced)
        add_each(&words, dialect_of(run)->forcing);
    ol_ending ending = run_linker(run, &words, variant.meanwhile);
    run->output = if_written(run->target);
    run->map = maps ? if_written(RUN_TEXT(run, "%s.map", run->directory)) : NULL;
    run->has_skipped_map = variant.is_brief;
    return ending;
}

static bool crashed_over_map(const ol_linker *linker, const ol_ending *ending)
{
    for (const char *const *lead = linker->error_leads; *lead; lead++)
        if (strstr(ending->said, *lead))
            return false;
    return !ending->succeeded && linker->error_leads[0];
}

bool ol_real_link_run(ol_real_link *run, bool is_brief, ol_errand meanwhile)
{
    ol_keep_addresses(run);
    run->rejects_withheld = rejects_withheld(run);
    ol_ending ending =
        link_once(run, (struct variant){.is_brief = is_brief, .meanwhile = meanwhile});
    /* The user's own link asks for no map, and would not crash. */
    if ((run->lacks_map = !is_brief && crashed_over_map(run->line.linker, &ending)))
        ending = link_once(run, (struct variant){0});
    ol_keep_ending(run, ending);
    if (ending.succeeded && access(run->target, F_OK) != 0)
        ol_sandbox_fail(run->sandbox, (ol_problem){{.code = OL_ERROR_NO_OUTPUT},
                                                   ending.program,
                                                   .subject = run->ending.said});
    return ending.succeeded && !ol_sandbox_has_failed(run->sandbox);
}

/* ThinLTO's objects are in the cache. The object of full LTO takes an option that, with ThinLTO,
 * would write beside the inputs. */
static bool has_lost_compiled(ol_real_link *run)
{
    glob_t cached;
    if (!run->sandbox->is_confined ||
        !ol_file_in(&run->sandbox->arena, run->directory, "llvmcache.timestamp"))
        return false;
    int result = glob(RUN_TEXT(run, "%s/llvmcache-*", run->directory), 0, NULL, &cached);
    globfree(&cached);
    return result == GLOB_NOMATCH;
}

void ol_real_link_complete(ol_real_link *run)
{
    run->saves_temps = has_lost_compiled(run);
    if ((run->saves_temps || run->has_skipped_map) &&
        !link_once(run, (struct variant){0}).succeeded && run->saves_temps) {
        run->saves_temps = false;
        link_once(run, (struct variant){0});
    }
}

void ol_real_link_force(ol_real_link *run)
{
    link_once(run, (struct variant){.is_forced = true});
}

bool ol_real_link_reveal(ol_real_link *run, bool force)
{
    /* What is open of the earlier files must stay as it is. */
    unlink(run->target);
    if (run->map)
        unlink(run->map);
    link_once(run, (struct variant){.is_forced = force, .keeps_symbols = true});
    return run->output;
}

void ol_real_link_free(ol_real_link *run)
{
    ol_link_line_free(&run->line);
    ol_diversion_free(&run->diversion);
    ol_jobs_free(&run->jobs);
    ol_arguments_free(&run->settings);
    ol_arguments_free(&run->command);
}
