#include "toolchain/run/driver.h"

#include "base/bytes.h"
#include "base/path.h"
#include "base/text.h"

/* How many words from `word` on name the output, and that name. */
static size_t output_option(char *const *word, const char **name)
{
    if ((ol_same(*word, "-o") || ol_same(*word, "--output")) && word[1]) {
        *name = word[1];
        return 2;
    }
    const char *prefix = ol_starts_with(*word, "--output=") ? "--output=" : "-o";
    if (!ol_starts_with(*word, prefix) || !(*word)[strlen(prefix)] || ol_starts_with(*word, "-obj"))
        return 0;
    *name = *word + strlen(prefix);
    return 1;
}

/* The next word is for another program, whatever it looks like. */
static bool passes_next(char *const *word)
{
    static const char *const patterns[] = {"-X[a-z]*", "--for-linker", "-mllvm", NULL};
    return word[1] && ol_matches_any(*word, patterns);
}

const char *ol_driver_output(const ol_arguments *command)
{
    const char *name = NULL;
    for (char *const *word = command->words.items; *word;) {
        size_t taken = passes_next(word) ? 2 : output_option(word, &name);
        word += OL_MAX(taken, 1);
    }
    return name;
}

ol_arguments ol_driver_options(const ol_arguments *command, bool withholds)
{
    /* These move outputs away from -o, join jobs, or change the form of messages. */
    static const char *const withheld[] = {"-save-temps*",
                                           "--save-temps*",
                                           "-save-stats*",
                                           "--save-stats*",
                                           "-fdump-ada-spec*",
                                           "-pipe",
                                           "--pipe",
                                           "-fdiagnostics-color*",
                                           "-fcolor-diagnostics",
                                           "-fdiagnostics-format=*",
                                           "-fdiagnostics-*-output=*",
                                           NULL};
    static const char *const withheld_with_value[] = {"-dumpdir", "--dumpdir", "-dumpbase",
                                                      "--dumpbase", NULL};
    ol_arguments options = {0};
    for (char *const *word = command->words.items; *word; word++) {
        const char *name;
        size_t output_words = output_option(word, &name);
        if (passes_next(word)) {
            ol_arguments_add(&options, *word);
            ol_arguments_add(&options, *++word);
        } else if (output_words == 2 ||
                   (withholds && word[1] && ol_matches_any(*word, withheld_with_value))) {
            word++;
        } else if (!output_words && !(withholds && ol_matches_any(*word, withheld))) {
            ol_arguments_add(&options, *word);
        }
    }
    return options;
}

/* A job's line ends at the first newline outside quotes. */
static size_t job_length(const char *text)
{
    size_t length = 0;
    for (bool quoted = false; text[length] && (quoted || text[length] != '\n'); length++) {
        quoted ^= text[length] == '"';
        length += text[length] == '\\' && text[length + 1];
    }
    return length;
}

/* GCC repeats COLLECT_GCC_OPTIONS before every job. */
static void note_setting(ol_arguments *settings, const char *text, size_t length)
{
    char *setting = ol_arena_copy(&settings->arena, text, length);
    OL_EACH (earlier, &settings->words) {
        if (strncmp(*earlier, setting, strcspn(setting, "=") + 1) == 0) {
            *earlier = setting;
            return;
        }
    }
    ol_arguments_add(settings, setting);
}

/* A job's line starts with one space. GCC also shows the variables that it sets for them. */
ol_jobs ol_jobs_parse(const char *answer)
{
    ol_jobs jobs = {0};
    ol_arguments settings = {0};
    for (const char *at = answer; *at; at += *at != '\0') {
        bool is_job = at[0] == ' ' && !strchr(" (\t\r\n\v\f", at[1]);
        size_t length = is_job ? job_length(at) : strcspn(at, "\n");
        size_t name_length = strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
        if (is_job) {
            ol_job job = {0};
            OL_EACH (setting, &settings.words)
                ol_arguments_add(&job.settings, *setting);
            ol_arguments_split(&job.arguments, (ol_bytes){(const uint8_t *)at, length},
                               &(ol_error){0});
            OL_PUSH(&jobs, job);
        } else if (name_length && at[name_length] == '=') {
            note_setting(&settings, at, length);
        }
        at += length;
    }
    ol_arguments_free(&settings);
    return jobs;
}

void ol_jobs_free(ol_jobs *jobs)
{
    OL_EACH (job, jobs) {
        ol_arguments_free(&job->arguments);
        ol_arguments_free(&job->settings);
    }
    free(jobs->items);
    *jobs = (ol_jobs){0};
}

const char *ol_job_output(const ol_job *job)
{
    for (char *const *word = job->arguments.words.items; *word; word++)
        if (ol_same(*word, "-o"))
            return word[1];
    return NULL;
}

const char *ol_job_source(const ol_job *job, const ol_arguments *command)
{
    static const char *const not_before_source[] = {
        "-include", "-imacros", "-dumpbase", "-o", "-M[TQ]", "-main-file-name", NULL};
    for (char *const *word = job->arguments.words.items + 1; *word; word++) {
        if (**word == '-' || ol_matches_any(word[-1], not_before_source) || !ol_is_file(*word))
            continue;
        OL_EACH (written, &command->words)
            if (ol_same(*written, *word))
                return *written;
    }
    return NULL;
}
