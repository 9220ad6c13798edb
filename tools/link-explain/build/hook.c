/* LD_PRELOAD puts this library into every process of a watched build. It replaces no function. In a
 * compiler driver or a linker it forks, before the program has started:
 *
 *     make - gcc (waits here) - gcc (links, without the hook) - collect2 - ld
 *
 * The first gcc then calls link-explain, and ends as the second did once the line goes dead. Until
 * then the build has not seen it end, so all the link's temporary files are still there.
 *
 * LD_AUDIT would show less, but leaves rustc and ThreadSanitizer no room for their static TLS. */
#include "link-explain/build/hook.h"

#include "base/bytes.h"
#include "toolchain/run/names.h"

#include <gnu/libc-version.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma weak gnu_get_libc_version

static bool only_compiles(char *const *words)
{
    while (*++words)
        if (ol_is_listed(*words, "-c -S -E -M -MM -cc1 -cc1as -fsyntax-only", NULL) &&
            !ol_starts_with(words[-1], "-X"))
            return true;
    return false;
}

static void wait_for_explainer(const char *name, enum link_ending ending)
{
    struct sockaddr_un address;
    socklen_t length = hook_address(&address, name, ending);
    int line = socket(AF_UNIX, SOCK_STREAM, 0);
    if (line >= 0 && connect(line, (const struct sockaddr *)&address, length) == 0)
        (void)!read(line, &address, 1);
}

static _Noreturn void see_out(pid_t link, const char *name)
{
    enum { BY_SIGNAL = 128 };
    int status = W_EXITCODE(1, 0);
    waitpid(link, &status, 0);
    wait_for_explainer(name, status ? LINK_FAILED : LINK_SUCCEEDED);
    if (WIFEXITED(status))
        _exit(WEXITSTATUS(status));
    prctl(PR_SET_DUMPABLE, false);
    raise(WTERMSIG(status));
    _exit(BY_SIGNAL + WTERMSIG(status));
}

/* Only glibc gives constructors the arguments of main. */
__attribute__((constructor)) static void watch(int count, char **words)
{
    if (!gnu_get_libc_version || count < 1)
        return;
    enum ol_program program = ol_program_called(basename(words[0]), false);
    /* A build may pack up whatever ldd lists. */
    if (count > 1 && ol_ends_with(words[1], "/ldd"))
        unhook();
    const char *name = getenv(HOOK_VARIABLE);
    if (!name || (program != OL_PROGRAM_DRIVER && program != OL_PROGRAM_LINKER))
        return;
    unhook();
    if (program == OL_PROGRAM_DRIVER && only_compiles(words))
        return;
    signal(SIGCHLD, SIG_DFL);
    pid_t link = fork();
    if (link > 0)
        see_out(link, name);
    if (!link)
        prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* For a build that sets ASAN_OPTIONS anew. */
const char *sanitizer_options(void) __asm__("__asan_default_options");
const char *sanitizer_options(void)
{
    return HOOK_SANITIZER_OPTION;
}
