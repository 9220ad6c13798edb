/* Removing a tree is too much for a signal handler, and no handler sees _exit or a crash. So the
 * program forks: the child goes on with the work, while the parent only waits, clears up, and then
 * ends the way the child did. */
#include "common/supervisor.h"

#include "base/path.h"
#include "common/link.h"
#include "common/report.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *directory;
static pid_t command_group; /* holds every command, and whatever those start */

static pid_t must_fork(void)
{
    pid_t child = fork();
    if (child >= 0)
        return child;
    int cause = errno;
    ol_remove_tree(directory);
    fatal(_("cannot start a process: %s"), strerror(cause));
}

/* A process group lasts while it has a member, even one that has ended and is not yet reaped. */
static pid_t found_group(void)
{
    pid_t founder = must_fork();
    if (!founder)
        _exit(setpgid(0, 0) != 0);
    waitid(P_PID, (id_t)founder, &(siginfo_t){0}, WEXITED | WNOWAIT);
    return founder;
}

void end_by_signal(int signal)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    raise(signal);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    exit_failed();
}

static _Noreturn void watch(pid_t worker, const sigset_t *awaited)
{
    int status = 0, received = 0;
    while (sigwait(awaited, &received) == 0 && received == SIGCHLD)
        if (waitpid(worker, &status, WNOHANG) == worker)
            break;
    if (received != SIGCHLD) {
        kill(worker, SIGKILL);
        waitpid(worker, NULL, 0);
    }
    kill(-command_group, SIGKILL);
    while (waitpid(-command_group, NULL, 0) > 0)
        continue;
    ol_remove_tree(directory);

    if (received == SIGCHLD && WIFEXITED(status))
        _exit(WEXITSTATUS(status));
    end_by_signal(received == SIGCHLD ? WTERMSIG(status) : received);
}

sigset_t signals_to_await(void)
{
    static const int endings[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    for (size_t i = 0; i < OL_COUNT(endings); i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, endings[i]);
    }
    return signals;
}

void supervise(ol_link_options *options)
{
    static ol_arena arena;
    sigset_t awaited = signals_to_await(), before;
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &awaited, &before);

    ol_problem problem;
    if (!(directory = ol_make_private_directory(&arena, &problem)))
        give_up_on_link(&problem);

    /* Orphans come to the supervisor, which can then wait until the last is gone. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    command_group = found_group();
    pid_t worker = must_fork();
    if (worker)
        watch(worker, &awaited);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &before, NULL);
    options->directory = directory;
    options->process_group = command_group;
}
