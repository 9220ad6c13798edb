#include "common/link_run.h"

#include "common/escape.h"
#include "common/link_jobs.h"
#include "common/lto_objects.h"
#include "common/spawn.h"
#include "common/workshop.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void add_expanded(ol_arguments *arguments, char *const *words)
{
    for (ol_error error; *words; words++) {
        if (!ol_arguments_expand(arguments, *words, &error)) {
            report_error(&(struct out){0}, arguments->failed_file, &error);
            exit_failed();
        }
    }
}

/* Takes over `words`. */
static bool run_linker(const struct link_run *run, ol_arguments *words, struct out *said)
{
    char *const *settings = run->link_job ? run->link_job->settings.words.items : NULL;
    bool ok = spawn(&(struct command){words->words.items, settings, NULL}, said);
    ol_arguments_free(words);
    return ok;
}

/* A name proves nothing, since `ld` may be a link to any linker. */
static void meet_linker(struct link_run *run)
{
    ol_arguments question = {0};
    char *const *words = run->line.arguments.words.items;
    add_word(&question, words[0]);
    OL_EACH (item, &run->line.items)
        if (item->kind == OL_ITEM_USE_LINKER || item->kind == OL_ITEM_EMULATION)
            for (size_t i = 0; i < item->word_count; i++)
                add_word(&question, words[item->word + i]);
    const char *const rest[] = {"-v", "--verbose", "-o", run->target};
    for (size_t i = 0; i < OL_COUNT(rest); i++)
        add_word(&question, rest[i]);
    struct out answer = {0};
    run_linker(run, &question, &answer);
    must(ol_link_line_meet_linker(&run->line, out_string(&answer), &(ol_error){0}));
    out_free(&answer);
}

/* This is how GCC's plugin is told to keep the objects that it compiles. */
static void keep_lto_objects(struct link_run *run)
{
    static const char variable[] = "COLLECT_GCC_OPTIONS=";
    OL_EACH (setting, &run->link_job->settings.words)
        if (ol_starts_with(*setting, variable))
            *setting = RUN_TEXT(run, "%s'-save-temps' %s", variable, *setting + strlen(variable));
}

/* False where the command does not get as far as a link, with any reason in `messages`. */
static bool prepare(struct link_run *run, enum link_program program, char *const *words)
{
    *run = (struct link_run){.program = program};
    char *folder = RUN_TEXT(run, "%s/XXXXXX", workshop_folder());
    if (!mkdtemp(folder))
        workshop_cannot_write();
    run->diversion.folder = run->folder = folder;
    add_word(&run->command, words[0]);
    add_expanded(&run->command, words + 1);
    if (program != LINK_LINKER && !link_jobs_compile(run))
        return false;

    ol_link_line *line = &run->line;
    add_expanded(&line->arguments,
                 (run->link_job ? &run->link_job->arguments : &run->command)->words.items);
    /* libtool puts other names in place of the user's files, which are no less theirs. */
    const ol_arguments *written = program == LINK_LIBTOOL ? &line->arguments : &run->command;
    ol_error error;
    must(ol_link_line_parse(line, &error) && ol_link_line_note_origins(line, written, &error));
    const ol_item *other_work = ol_link_line_last(line, OL_ITEM_NO_OUTPUT);
    if (other_work)
        fatal(_("with %s the linker does not link, so there is nothing to check"),
              line->arguments.words.items[other_work->word]);
    const ol_item *output = ol_link_line_last(line, OL_ITEM_OUTPUT);
    if (!run->link_job || (output && !ol_starts_with(output->value, run->folder)))
        run->user_output = output ? output->value : "a.out";
    run->target = link_jobs_target(run, output ? output->value : run->user_output);
    meet_linker(run);
    if (run->link_job)
        keep_lto_objects(run);
    return true;
}

void link_run_show_messages(struct link_run *run)
{
    struct out text = {0};
    for (const char *line = out_string(&run->messages); *line; line += *line != '\0') {
        size_t length = strcspn(line, "\n");
        out_escaped(&text, line, length, ESCAPE_TEXT);
        out_char(&text, '\n');
        line += length;
    }
    fputs(out_string(&text), stderr);
    out_free(&text);
}

void link_run_start(struct link_run *run, const struct link_command *command)
{
    char *const *words = command->words.words.items;
    if (prepare(run, command->program, words))
        return;
    if (!out_size(&run->messages))
        fatal(_("%s: this command does not run GNU ld, gold, lld or mold"), words[0]);
    link_run_show_messages(run);
    fatal(_("%s: the command fails before it reaches the linker"), words[0]);
}

bool link_run_try(const struct link_run *run, char *const *words)
{
    struct link_run trial;
    bool works = prepare(&trial, run->program, words) && link_run_link(&trial);
    link_run_free(&trial);
    return works;
}

/* The user's line, with every output in the private folder. */
static ol_arguments diverted_line(struct link_run *run, bool withholds)
{
    ol_arguments words = {0};
    add_word(&words, run->line.arguments.words.items[0]);
    OL_EACH (item, &run->line.items) {
        char *const *word = run->line.arguments.words.items + item->word;
        if (item->kind == OL_ITEM_OUTPUT || item->kind == OL_ITEM_MAP ||
            (item->kind == OL_ITEM_WITHHELD && withholds))
            continue;
        if (item->word_count > 1)
            add_word(&words, *word++);
        add_word(&words, item->kind == OL_ITEM_SIDE_OUTPUT && item->value
                             ? must_have(ol_divert(&run->diversion, *word, item->value))
                             : *word);
    }
    add_word(&words, "-o");
    add_word(&words, run->target);
    return words;
}

/* With --version, a linker reads all its options and does nothing else. */
static bool rejects_withheld(struct link_run *run)
{
    if (!ol_link_line_last(&run->line, OL_ITEM_WITHHELD))
        return false;
    ol_arguments words = diverted_line(run, false);
    add_word(&words, "--version");
    struct out ignored = {0};
    bool accepts = run_linker(run, &words, &ignored);
    out_free(&ignored);
    return !accepts;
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

static const char *lto_path(struct link_run *run)
{
    return RUN_TEXT(run, "%s.lto.o", run->target);
}

static void add_own_options(struct link_run *run, ol_arguments *words)
{
    const ol_item *emulation = ol_link_line_last(&run->line, OL_ITEM_EMULATION);
    bool for_windows = emulation && strstr(emulation->value, "pe");
    if (!run->without_map)
        add_word(words, RUN_TEXT(run, "-Map=%s.map", run->folder));
    add_word(words, "--no-demangle");
    if (run->line.linker == OL_LINKER_LLD && !for_windows)
        add_word(words, "--error-limit=0");
    if (uses_llvm_lto(&run->line) && !for_windows)
        add_word(words, RUN_TEXT(run, "-plugin-opt=obj-path=%s", lto_path(run)));
}

static const char *if_written(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size ? path : NULL;
}

static bool link_once(struct link_run *run, bool force, struct out *said)
{
    ol_arguments words = diverted_line(run, !run->rejects_withheld);
    add_own_options(run, &words);
    if (force) {
        add_word(&words, "--noinhibit-exec");
        add_word(&words, "--no-fatal-warnings");
    }
    bool ok = run_linker(run, &words, said);
    run->output = if_written(run->target);
    run->map = run->without_map ? NULL : if_written(RUN_TEXT(run, "%s.map", run->folder));
    if (run->map && run->line.linker == OL_LINKER_LLD && uses_llvm_lto(&run->line))
        lto_objects_adopt(run, lto_path(run));
    return ok;
}

bool link_run_link(struct link_run *run)
{
    const char *linker = run->line.arguments.words.items[0];
    struct out said = {0};
    run->rejects_withheld = rejects_withheld(run);
    run->succeeded = link_once(run, false, &said);
    /* Writing a map crashes mold 1.10 after --defsym, and the user's own link would not crash. */
    if (!run->succeeded && run->line.linker == OL_LINKER_MOLD &&
        !strstr(out_string(&said), "mold: error") && !strstr(out_string(&said), "mold: fatal")) {
        run->without_map = true;
        out_clear(&said);
        run->succeeded = link_once(run, false, &said);
    }
    link_jobs_keep_messages(run, linker, run->succeeded, out_string(&said));
    out_free(&said);
    if (run->succeeded && access(run->target, F_OK) != 0) {
        link_run_show_messages(run);
        fatal(_("%s succeeds but writes no output, so there is nothing to check"), linker);
    }
    return run->succeeded;
}

bool link_run_force(struct link_run *run)
{
    struct out ignored = {0};
    link_once(run, true, &ignored);
    out_free(&ignored);
    return run->output && run->map;
}

ol_outcome link_run_outcome(struct link_run *run)
{
    return (ol_outcome){&run->command,    run->link_job, run->succeeded, out_string(&run->messages),
                        run->user_output, run->output,   run->map,       run->is_improvised};
}

bool link_run_is_obstructed(struct link_run *run)
{
    ol_outcome outcome = link_run_outcome(run);
    ol_finding obstacles[OL_OBSTACLES];
    return ol_find_obstacles(&run->line, &outcome, obstacles);
}

void link_run_free(struct link_run *run)
{
    ol_link_line_free(&run->line);
    ol_diversion_free(&run->diversion);
    ol_jobs_free(&run->jobs);
    ol_arguments_free(&run->command);
    out_free(&run->messages);
}
