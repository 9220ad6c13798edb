#include "link/link.h"

#include "base/file.h"

static void start(ol_link *link, const char *const *words, const ol_link_options *given,
                  bool are_files)
{
    OL_ON_NO_MEMORY (&link->sandbox.failure.error)
        return;
    ol_link_options options = {0};
    if (given)
        memcpy(&options, given, OL_MIN(given->size, sizeof options));
    link->command = (ol_command){&link->sandbox, .may_change_process = options.follows_wrappers};
    link->run = (ol_real_link){&link->sandbox, .line.linker = &ol_gnu_ld};
    link->members_only = options.members_only;
    link->is_for_diagnosis = options.for_diagnosis;
    link->build_directory = ol_arena_string(&link->arena, options.build_directory);
    link->is_improvised = are_files;
    if (are_files && !options.linker) {
        link->has_line = true;
        for (const char *const *path = words; *path; path++)
            OL_PUSH(&link->run.line.items,
                    (ol_item){OL_ITEM_FILE, .value = ol_arena_string(&link->arena, *path)});
        return;
    }
    if (are_files)
        ol_arguments_add(&link->command.words, options.linker);
    ol_arguments_add_all(&link->command.words, (char *const *)words);
    /* The directory comes first, since a wrapper may change TMPDIR. */
    if (ol_sandbox_open(&link->sandbox, options.directory, options.process_group))
        ol_command_unwrap(&link->command);
    link->run.program = link->command.program;
}

static ol_link *new_link(const char *const *words, const ol_link_options *options, bool are_files)
{
    ol_link *link = calloc(1, sizeof *link);
    if (link)
        start(link, words, options, are_files);
    return link;
}

ol_link *ol_link_from_command(const char *const *words, const ol_link_options *options)
{
    return new_link(words, options, false);
}

ol_link *ol_link_from_files(const char *const *paths, const ol_link_options *options)
{
    return new_link(paths, options, true);
}

void ol_link_free(ol_link *link)
{
    if (!link)
        return;
    free(link->problems.items);
    ol_file_close(link->output);
    ol_file_close(link->revealed.output);
    ol_arena_free(&link->arena);
    ol_real_link_free(&link->run);
    ol_command_free(&link->command);
    ol_sandbox_close(&link->sandbox);
    free(link);
}

const ol_problem *ol_link_failure(const ol_link *link)
{
    return ol_sandbox_has_failed(&link->sandbox) ? &link->sandbox.failure : NULL;
}

const ol_link_line *ol_link_line_of(ol_link *link)
{
    char *const *words = link->command.words.words.items;
    const ol_ending *ending = &link->run.ending;
    if (!link->has_line && !ol_real_link_prepare(&link->run, words)) {
        bool has_reason = ending->signal || (ending->said && *ending->said);
        ol_error error = {has_reason ? OL_ERROR_FAILS_BEFORE_LINK : OL_ERROR_NO_LINKER,
                          {(uint64_t)ending->signal}};
        ol_sandbox_fail(&link->sandbox,
                        (ol_problem){error, words[0], ending->program, .subject = ending->said});
    }
    link->has_line = true;
    return ol_link_failure(link) ? NULL : &link->run.line;
}

/* On a script that includes itself, a linker might never stop. */
static void refuse_endless_scripts(ol_link *link, const ol_replay *replay)
{
    OL_EACH (spec, &replay->specs)
        if (spec->error.code == OL_ERROR_NESTING_LIMIT ||
            spec->error.code == OL_ERROR_INCLUSION_LIMIT || spec->error.code == OL_ERROR_TEXT_LIMIT)
            ol_sandbox_fail(&link->sandbox, (ol_problem){spec->error, .file = spec->path});
}

ol_replay *ol_link_replay(ol_link *link)
{
    const ol_link_line *line = ol_link_line_of(link);
    if (line && !link->replay) {
        link->replay = ol_replay_run(&link->arena, line,
                                     link->members_only ? OL_RESOLVE_MEMBERS : OL_RESOLVE_ALL);
        refuse_endless_scripts(link, link->replay);
    }
    if (line && link->messages && !link->has_compiled_calls) {
        link->has_compiled_calls = true;
        ol_link_replay_compiled(link);
    }
    return ol_link_failure(link) ? NULL : link->replay;
}

static void replay_meanwhile(void *context)
{
    ol_link *link = context;
    OL_LINK_ENTER(link, );
    ol_link_replay(link);
}

/* The rules that read the map of a link that succeeds are those for scripts, and for the faults
 * that a linker misses. */
static bool may_be_brief(const ol_link *link)
{
    const ol_link_line *line = &link->run.line;
    return link->is_for_diagnosis && !ol_link_line_last(line, OL_ITEM_SCRIPT) &&
           !line->linker->misses_some_faults;
}

static void run_once(ol_link *link)
{
    const ol_real_link *run = &link->run;
    if (!link->replay)
        refuse_endless_scripts(link, ol_replay_run(&link->arena, &run->line, OL_RESOLVE_NOTHING));
    if (ol_link_failure(link))
        return;
    bool succeeded =
        ol_real_link_run(&link->run, may_be_brief(link), (ol_errand){replay_meanwhile, link});
    link->messages =
        ol_messages_read(&link->arena, run->ending.said,
                         (ol_circumstances){
                             .succeeded = succeeded,
                             .wants_entry = !link->is_improvised,
                             .has_fatal_warnings = ol_link_line_ends_on(
                                 &run->line, OL_ITEM_FATAL_WARNINGS, OL_ITEM_NO_FATAL_WARNINGS),
                         });
    link->outcome = (ol_outcome){
        .succeeded = succeeded,
        .output = run->user_output,
        .messages = run->ending.said,
        .warnings = link->messages->warnings.items,
        .warning_count = link->messages->warning_count,
        .program = run->ending.program,
        .signal = run->ending.signal,
        .lacks_map = run->lacks_map,
    };
}

const ol_outcome *ol_link_run(ol_link *link)
{
    OL_LINK_ENTER(link, NULL);
    if (!link->messages && ol_link_has_command(link) && ol_link_line_of(link))
        run_once(link);
    return link->messages && !ol_link_failure(link) ? &link->outcome : NULL;
}

/* Without its map, an output is of use only from the linker that cannot write one. */
ol_file *ol_link_output(ol_link *link)
{
    OL_LINK_ENTER(link, NULL);
    if (link->has_output || !ol_link_run(link))
        return link->output;
    link->has_output = true;
    (link->outcome.succeeded ? ol_real_link_complete : ol_real_link_force)(&link->run);
    ol_error error;
    if (link->run.output && (link->run.map || link->run.lacks_map) && !ol_link_failure(link) &&
        !(link->output = ol_file_open(link->run.output, &error)))
        ol_sandbox_fail(&link->sandbox, (ol_problem){error, .file = link->run.user_output});
    if (link->output)
        ol_file_rename(link->output, link->run.user_output);
    return link->output;
}

/* That of the latest run. */
static ol_link_map *read_map(ol_link *link, ol_error *error)
{
    ol_file *text = link->run.map ? ol_file_open(link->run.map, error) : NULL;
    if (!text)
        return NULL;
    ol_file_rename(text, basename(link->run.map));
    ol_link_map *map = ol_link_map_read(&link->arena, text, error);
    ol_file_close(text);
    if (!map)
        return NULL;
    OL_EACH (file, &map->files)
        file->name = ol_link_line_shown_name(&link->run.line, file->name);
    ol_link_find_compiled(link, map);
    return map;
}

ol_link_map *ol_link_map_of(ol_link *link)
{
    if (ol_link_output(link) && !link->map && !link->map_error.code && !link->has_revealed)
        link->map = read_map(link, &link->map_error);
    return link->map;
}

ol_link_map *ol_link_map_alone(ol_link *link)
{
    return ol_link_output(link) || ol_link_failure(link) ? NULL : read_map(link, &link->map_error);
}

ol_product ol_link_reveal(ol_link *link)
{
    if (link->has_revealed || !ol_link_output(link) || !ol_real_link_hides_symbols(&link->run))
        return link->revealed;
    ol_link_map_of(link);
    link->has_revealed = true;
    ol_product *product = &link->revealed;
    if (ol_real_link_reveal(&link->run, !link->outcome.succeeded) &&
        (product->output = ol_file_open(link->run.output, &(ol_error){0}))) {
        ol_file_rename(product->output, link->run.user_output);
        product->map = read_map(link, &(ol_error){0});
    }
    return *product;
}

bool ol_link_try(ol_link *link, char *const *words)
{
    ol_real_link trial = {&link->sandbox, .program = link->command.program};
    bool works =
        ol_real_link_prepare(&trial, words) && ol_real_link_run(&trial, true, (ol_errand){0});
    ol_real_link_free(&trial);
    return works;
}

bool ol_link_is_own(const ol_link *link, const char *name)
{
    return ol_link_line_is_own(link ? &link->run.line : &(ol_link_line){0}, name);
}
