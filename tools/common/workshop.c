/* Removing a tree is too much for a signal handler, and no handler sees _exit or a crash. So the
 * program forks: the child goes on with the work, while the parent only waits, clears up, and then
 * ends the way the child did. */
#include "common/workshop.h"

#include "common/landlock.h"
#include "common/report.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16 };

static char *folder;
static int rules = -1;      /* Landlock's */
static pid_t command_group; /* holds every command, and whatever those start */

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static pid_t must_fork(void)
{
    pid_t child = fork();
    if (child >= 0)
        return child;
    int cause = errno;
    remove_folder();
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

static _Noreturn void supervise(pid_t worker, const sigset_t *awaited)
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
    remove_folder();

    if (received == SIGCHLD && WIFEXITED(status))
        _exit(WEXITSTATUS(status));
    int ending = received == SIGCHLD ? WTERMSIG(status) : received;
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, ending);
    raise(ending);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    exit_failed();
}

/* A signal that is ignored, as under nohup, stays so. */
static sigset_t signals_to_await(void)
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

const char *workshop_folder(void)
{
    if (folder)
        return folder;
    sigset_t awaited = signals_to_await(), before;
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &awaited, &before);

    const char *setting = getenv("TMPDIR"), *parent = setting && *setting ? setting : P_tmpdir;
    char real[PATH_MAX];
    if (realpath(parent, real))
        must(asprintf(&folder, "%s/objlens-XXXXXX", real[1] ? real : "") >= 0);
    if (!folder || !mkdtemp(folder))
        fatal(_("cannot make a temporary folder in %s: %s"), parent, strerror(errno));

    /* Orphans come to the supervisor, which can then wait until the last is gone. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    command_group = found_group();
    pid_t worker = must_fork();
    if (worker)
        supervise(worker, &awaited);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &before, NULL);
    rules = landlock_rules(folder);
    return folder;
}

void workshop_cannot_write(void)
{
    fatal(_("cannot write in %s: %s"), folder, strerror(errno));
}

bool workshop_confines(void)
{
    return rules >= 0;
}

bool workshop_admit_child(void)
{
    return setpgid(0, command_group) == 0 && (rules < 0 || landlock_enter(rules));
}
