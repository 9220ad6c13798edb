#include "common/spawn.h"

#include "common/escape.h"
#include "common/report.h"
#include "common/workshop.h"

#include "base/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIZE = 16 << 10, LONGEST_WORD = 128 << 10 /* that Linux passes to a program */ };

typedef OL_VECTOR(const char *) environment;

/* Of two settings of one variable, the first that is added counts. */
static void add_setting(environment *list, const char *setting)
{
    /* These would make a compiler or linker write a file, or pick another language. */
    static const char *const withheld[] = {"DEPENDENCIES_OUTPUT=", "SUNPRO_DEPENDENCIES=",
                                           "LLD_REPRODUCE=", "MOLD_REPRO=", "LANGUAGE="};
    for (size_t i = 0; i < OL_COUNT(withheld); i++)
        if (ol_starts_with(setting, withheld[i]))
            return;
    size_t length = strcspn(setting, "=") + 1;
    OL_EACH (earlier, list)
        if (strncmp(*earlier, setting, length) == 0)
            return;
    must(OL_PUSH(list, setting));
}

static environment environment_for(const struct command *command, ol_arena *arena)
{
    static const char *const private_places[] = {"TMPDIR", "XDG_CACHE_HOME", "DISTCC_DIR"};
    environment list = {0};
    add_setting(&list, "LC_ALL=C");
    /* For a ccache that goes by the compiler's name. */
    add_setting(&list, "CCACHE_DISABLE=1");
    for (size_t i = 0; i < OL_COUNT(private_places); i++)
        add_setting(&list, must_have(ol_arena_printf(arena, "%s=%s", private_places[i],
                                                     workshop_folder())));
    for (char *const *setting = command->settings; setting && *setting; setting++)
        add_setting(&list, *setting);
    for (char **inherited = environ; inherited && *inherited; inherited++)
        add_setting(&list, *inherited);
    must(OL_PUSH(&list, NULL));
    return list;
}

/* Half of the kernel's limit is left for the environment, and for what collect2 adds. */
static bool fits_command_line(char *const *words)
{
    size_t total = 0;
    for (; *words; words++) {
        size_t size = strlen(*words) + 1;
        if (size > LONGEST_WORD)
            return false;
        total += size + sizeof *words;
    }
    return total < (size_t)sysconf(_SC_ARG_MAX) / 2;
}

/* Returns the word that stands for `words`. */
static char *write_response_file(char *const *words, ol_arena *arena)
{
    char *word = must_have(ol_arena_printf(arena, "@%s/words-XXXXXX", workshop_folder()));
    int descriptor = mkostemp(word + 1, O_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    for (; file && *words; words++) {
        putc('"', file);
        for (const char *at = *words; *at; at++) {
            if (*at == '"' || *at == '\\')
                putc('\\', file);
            putc(*at, file);
        }
        fputs("\"\n", file);
    }
    if (!file || ferror(file) | fclose(file))
        workshop_cannot_write();
    return word;
}

/* Returns only on failure. Outside the terminal's own group, reading from it would stop the
 * command. */
static void become(const struct command *command, int log, environment settings)
{
    int input = isatty(STDIN_FILENO) ? open("/dev/null", O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if ((input == STDIN_FILENO || dup2(input, STDIN_FILENO) >= 0) &&
        dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0 &&
        (!command->folder || chdir(command->folder) == 0) && workshop_admit_child())
        execvpe(command->words[0], command->words, (char **)settings.items);
}

static pid_t start(const struct command *command, int log, ol_arena *arena)
{
    environment settings = environment_for(command, arena);
    int report[2];
    pid_t child = log >= 0 && pipe2(report, O_CLOEXEC) == 0 ? fork() : -1;
    if (!child) {
        become(command, log, settings);
        _exit(write(report[1], &errno, sizeof errno) < 0);
    }
    int cause = errno;
    if (child < 0 || close(report[1]) != 0 || read(report[0], &cause, sizeof cause) > 0)
        fatal(_("cannot run %s: %s"), command->words[0], strerror(cause));
    close(report[0]);
    free(settings.items);
    return child;
}

/* A linker removes what it could not finish, and one that maps its output gets only a signal. Nor
 * does every linker notice that its map is cut short. */
static bool lacked_room(bool succeeded, const char *said)
{
    static const char *const signs[] = {"No space left on device", "Disk quota exceeded",
                                        "Disk full", "Bus error"};
    for (size_t i = 0; !succeeded && i < OL_COUNT(signs); i++)
        if (strstr(said, signs[i]))
            return true;
    struct statvfs status;
    return statvfs(workshop_folder(), &status) == 0 && status.f_blocks &&
           !(geteuid() ? status.f_bavail : status.f_bfree);
}

bool spawn(const struct command *command, struct out *output)
{
    ol_arena arena = {0};
    struct command fitting = *command;
    char *short_words[] = {command->words[0], NULL, NULL};
    if (!fits_command_line(command->words)) {
        short_words[1] = write_response_file(command->words + 1, &arena);
        fitting.words = short_words;
    }
    /* Not a pipe, which a child left running would hold open, and not on a disk that may fill. */
    int log = memfd_create("messages", MFD_CLOEXEC), status = 0;
    pid_t child = start(&fitting, log, &arena);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    ol_arena_free(&arena);

    size_t before = out_size(output);
    lseek(log, 0, SEEK_SET);
    for (ssize_t got; (got = read(log, out_reserve(output, READ_SIZE), READ_SIZE)) > 0;)
        output->next += got;
    close(log);
    if (WIFSIGNALED(status)) {
        out_sentence(output, _("%s was ended by a signal: %s"), command->words[0],
                     strsignal(WTERMSIG(status)));
        out_char(output, '\n');
    }
    if ((WIFSIGNALED(status) && WTERMSIG(status) == SIGBUS) ||
        lacked_room(status == 0, out_string(output) + before))
        fatal(_("%s seems to have run out of room in %s; set TMPDIR to a folder with more"),
              basename(command->words[0]), workshop_folder());
    return status == 0;
}
