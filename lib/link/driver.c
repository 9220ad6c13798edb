#include "link/driver.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/text.h"

#include <sys/stat.h>

/* How many words from `word` on name the output, and that name. */
static size_t output_option(char *const *word, const char **name)
{
    if ((strcmp(*word, "-o") == 0 || strcmp(*word, "--output") == 0) && word[1]) {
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

bool ol_driver_options(const ol_arguments *command, bool withholds, ol_arguments *options,
                       ol_error *error)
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
    bool ok = true;
    for (char *const *word = command->words.items; ok && *word; word++) {
        const char *name;
        size_t output_words = output_option(word, &name);
        if (passes_next(word)) {
            ok = ol_arguments_add(options, word[0], error) &&
                 ol_arguments_add(options, word[1], error);
            word++;
        } else if (output_words == 2 ||
                   (withholds && word[1] && ol_matches_any(*word, withheld_with_value))) {
            word++;
        } else if (!output_words && !(withholds && ol_matches_any(*word, withheld))) {
            ok = ol_arguments_add(options, *word, error);
        }
    }
    return ok;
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

typedef OL_VECTOR(ol_bytes) setting_list;

static bool add_job(ol_jobs *jobs, ol_bytes text, const setting_list *settings, ol_error *error)
{
    if (!OL_PUSH(jobs, (ol_job){0}))
        return ol_no_memory(error);
    ol_job *job = &jobs->items[jobs->count - 1];
    for (size_t i = settings->count; i--;) {
        char *setting = strndup((const char *)settings->items[i].data, settings->items[i].size);
        bool ok = setting ? ol_arguments_add(&job->settings, setting, error) : ol_no_memory(error);
        free(setting);
        if (!ok)
            return false;
    }
    return ol_arguments_split(&job->arguments, text, error);
}

/* GCC repeats COLLECT_GCC_OPTIONS before every job. */
static bool note_setting(setting_list *settings, ol_bytes text, size_t name_length)
{
    OL_EACH (earlier, settings) {
        if (earlier->size > name_length && memcmp(earlier->data, text.data, name_length + 1) == 0) {
            *earlier = text;
            return true;
        }
    }
    return OL_PUSH(settings, text);
}

/* A job's line starts with one space. GCC also shows the variables that it sets for them. */
bool ol_jobs_parse(const char *answer, ol_jobs *jobs, ol_error *error)
{
    setting_list settings = {0};
    bool ok = true;
    for (const char *at = answer; ok && *at; at += *at != '\0') {
        bool is_job = at[0] == ' ' && !strchr(" (\t\r\n\v\f", at[1]);
        ol_bytes text = {(const uint8_t *)at, is_job ? job_length(at) : strcspn(at, "\n")};
        size_t name_length = strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
        if (is_job)
            ok = add_job(jobs, text, &settings, error);
        else if (name_length && at[name_length] == '=')
            ok = note_setting(&settings, text, name_length) || ol_no_memory(error);
        at += text.size;
    }
    free(settings.items);
    return ok;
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
        if (strcmp(*word, "-o") == 0)
            return word[1];
    return NULL;
}

const char *ol_job_source(const ol_job *job, const ol_arguments *command)
{
    static const char *const not_before_source[] = {
        "-include", "-imacros", "-dumpbase", "-o", "-M[TQ]", "-main-file-name", NULL};
    for (char *const *word = job->arguments.words.items + 1; *word; word++) {
        struct stat status;
        if (**word == '-' || ol_matches_any(word[-1], not_before_source) ||
            stat(*word, &status) != 0 || S_ISDIR(status.st_mode))
            continue;
        OL_EACH (written, &command->words)
            if (strcmp(*written, *word) == 0)
                return *written;
    }
    return NULL;
}
