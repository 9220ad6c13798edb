#include "toolchain/run/subprocess.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_WORD = 128 << 10 }; /* that Linux passes to a program */

/* Of two settings of one variable, the first that is added counts. */
static void add_setting(ol_names *list, const char *setting)
{
    /* These would make a compiler or linker write a file, call a watcher of builds, or pick another
     * language. */
    static const char *const withheld[] = {"DEPENDENCIES_OUTPUT=",
                                           "SUNPRO_DEPENDENCIES=",
                                           "LLD_REPRODUCE=",
                                           "MOLD_REPRO=",
                                           "OBJLENS_BUILD=",
                                           "LANGUAGE=",
                                           NULL};
    OL_EACH (earlier, list)
        if (strncmp(*earlier, setting, strcspn(setting, "=") + 1) == 0)
            return;
    if (!ol_starts_with_any(setting, withheld))
        OL_PUSH(list, setting);
}

static ol_names environment_for(ol_sandbox *sandbox, char *const *settings)
{
    static const char *const private_places[] = {"TMPDIR", "XDG_CACHE_HOME", "DISTCC_DIR", NULL};
    ol_names list = {0};
    add_setting(&list, "LC_ALL=C");
    /* For a ccache that goes by the compiler's name. */
    add_setting(&list, "CCACHE_DISABLE=1");
    for (const char *const *name = private_places; *name; name++)
        add_setting(&list, ol_arena_printf(&sandbox->arena, "%s=%s", *name, sandbox->directory));
    for (; settings && *settings; settings++)
        add_setting(&list, *settings);
    for (char **inherited = environ; inherited && *inherited; inherited++)
        add_setting(&list, *inherited);
    OL_PUSH(&list, NULL);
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
static char *write_response_file(ol_sandbox *sandbox, char *const *words)
{
    char *word = ol_arena_printf(&sandbox->arena, "@%s/words-XXXXXX", sandbox->directory);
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
        ol_sandbox_cannot_write(sandbox);
    return word;
}

/* Returns only on failure. Outside the terminal's own group, reading from it would stop the
 * command. */
static void become(const ol_sandbox *sandbox, ol_subprocess subprocess, int log, ol_names settings)
{
    int input = isatty(STDIN_FILENO) ? open("/dev/null", O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if ((input == STDIN_FILENO || dup2(input, STDIN_FILENO) >= 0) &&
        dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0 &&
        (!subprocess.directory || chdir(subprocess.directory) == 0) && ol_sandbox_enter(sandbox))
        execvpe(subprocess.words[0], subprocess.words, (char **)settings.items);
}

/* Returns the errno that kept the program from starting, or from being waited for; or 0. */
static int execute(ol_sandbox *sandbox, ol_subprocess subprocess, int log, int *status)
{
    OL_LOCAL ol_names settings = environment_for(sandbox, subprocess.settings);
    int report[2] = {-1, -1};
    pid_t child = pipe2(report, O_CLOEXEC) == 0 ? fork() : -1;
    if (!child) {
        become(sandbox, subprocess, log, settings);
        _exit(write(report[1], &errno, sizeof errno) < 0);
    }
    int cause = child < 0 ? errno : 0;
    close(report[1]);
    if (!cause && TEMP_FAILURE_RETRY(read(report[0], &cause, sizeof cause)) < 0)
        cause = errno;
    close(report[0]);
    if (!cause && subprocess.meanwhile.run)
        subprocess.meanwhile.run(subprocess.meanwhile.context);
    if (child > 0 && TEMP_FAILURE_RETRY(waitpid(child, status, 0)) < 0 && !cause)
        cause = errno;
    return cause;
}

static const char *read_log(ol_arena *arena, int log)
{
    off_t size = lseek(log, 0, SEEK_END);
    char *text = OL_NEW(arena, char, (size_t)size + 1);
    return pread(log, text, (size_t)size, 0) == size ? text : "";
}

/* A linker removes what it could not finish, and one that maps its output gets only a signal. Nor
 * does every linker notice that its map is cut short. */
static bool lacked_room(const ol_sandbox *sandbox, const ol_ending *ending)
{
    static const char *const signs[] = {"No space left on device", "Disk quota exceeded",
                                        "Disk full", "Bus error", NULL};
    for (const char *const *sign = signs; !ending->succeeded && *sign; sign++)
        if (strstr(ending->said, *sign))
            return true;
    struct statvfs status;
    return ending->signal == SIGBUS ||
           (statvfs(sandbox->directory, &status) == 0 && status.f_blocks &&
            !(geteuid() ? status.f_bavail : status.f_bfree));
}

ol_ending ol_subprocess_run(ol_sandbox *sandbox, ol_subprocess subprocess)
{
    ol_ending ending = {ol_arena_string(&sandbox->arena, subprocess.words[0]), .said = ""};
    char *short_words[] = {subprocess.words[0], NULL, NULL};
    if (!fits_command_line(subprocess.words)) {
        short_words[1] = write_response_file(sandbox, subprocess.words + 1);
        subprocess.words = short_words;
    }
    if (ol_sandbox_has_failed(sandbox))
        return ending;
    /* Not a pipe, which a child left running would hold open, and not on a disk that may fill. */
    int log = memfd_create("messages", MFD_CLOEXEC), status = 0;
    int cause = log < 0 ? errno : execute(sandbox, subprocess, log, &status);
    if (cause) {
        ol_sandbox_fail(sandbox, (ol_problem){{OL_ERROR_CANNOT_RUN, {(uint64_t)cause}},
                                              .file = ending.program});
    } else {
        ending = (ol_ending){ending.program, read_log(&sandbox->arena, log), status == 0,
                             WIFSIGNALED(status) ? WTERMSIG(status) : 0};
        if (lacked_room(sandbox, &ending))
            ol_sandbox_fail(sandbox, (ol_problem){{.code = OL_ERROR_NO_ROOM},
                                                  basename(ending.program),
                                                  .subject = sandbox->directory});
    }
    close(log);
    return ending;
}
