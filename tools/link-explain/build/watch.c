/* Runs the build with the hook in it. Each link that calls gets an examiner, a process that holds
 * the line open while it works. What the examiners write is kept until the build has ended. */
#include "link-explain/build/build.h"

#include "base/path.h"
#include "common/slips.h"
#include "common/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNALS = LINK_ENDINGS, STATUS_NOT_RUN = 126, STATUS_NOT_FOUND = 127 };

struct examiner {
    pid_t process;
    int findings, messages; /* files in memory */
};

struct watch {
    const struct build *build;
    struct pollfd events[SIGNALS + 1]; /* a socket for each ending, and then the signals */
    sigset_t usual_mask;
    const char *name, *hook; /* NULL where the build is itself the link */
    pid_t builder;           /* 0 once it has ended */
    int status;
    OL_VECTOR(struct examiner) examiners;
    size_t results[EXAMINED_NO_LINK + 1];
    struct out findings, messages;
    ol_arena arena;
};

static int must(int result)
{
    if (result < 0)
        fatal(_("cannot watch the build: %s"), strerror(errno));
    return result;
}

/* Before it is installed, it lies beside the program or libtool's directory. */
static const char *find_hook(ol_arena *arena)
{
    const char *program = ol_real_path(arena, "/proc/self/exe");
    const char *home = program ? ol_directory_of(arena, program) : HOOKDIR;
    const char *hook = ol_file_in(
        arena, ol_same(basename(home), ".libs") ? ol_directory_of(arena, home) : home, HOOK_FILE);
    if (!hook && !(hook = ol_file_in(arena, HOOKDIR, HOOK_FILE)))
        fatal("%s: %s", HOOKDIR "/" HOOK_FILE, strerror(ENOENT));
    if (strpbrk(hook, " :"))
        fatal(_("%s cannot be preloaded from a path with a space or a colon"), hook);
    return hook;
}

static void listen_for_links(struct watch *watch)
{
    uint64_t number = 0;
    must((int)getrandom(&number, sizeof number, 0));
    watch->name = ol_arena_printf(&watch->arena, "objlens-%" PRIx64, number);
    watch->hook = find_hook(&watch->arena);
    for (int ending = 0; ending <= (watch->build->examines_all ? LINK_SUCCEEDED : 0); ending++) {
        struct sockaddr_un address;
        socklen_t length = hook_address(&address, watch->name, (enum link_ending)ending);
        int line = must(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
        must(bind(line, (const struct sockaddr *)&address, length));
        must(listen(line, SOMAXCONN));
        watch->events[ending].fd = line;
    }
}

static void stop_listening(struct watch *watch)
{
    for (int ending = 0; ending < LINK_ENDINGS; ending++) {
        if (watch->events[ending].fd >= 0)
            close(watch->events[ending].fd);
        watch->events[ending].fd = -1;
    }
}

static void add_to_variable(struct watch *watch, const char *name, const char *entry)
{
    const char *others = getenv(name);
    if (!others || !strstr(others, entry))
        must(setenv(name, others ? ol_arena_printf(&watch->arena, "%s:%s", others, entry) : entry,
                    true));
}

static void add_hook(struct watch *watch)
{
    must(setenv(HOOK_VARIABLE, watch->name, true));
    add_to_variable(watch, "LD_PRELOAD", watch->hook);
    add_to_variable(watch, "ASAN_OPTIONS", HOOK_SANITIZER_OPTION);
}

static void start_build(struct watch *watch)
{
    char *const *words = watch->build->words;
    if ((watch->builder = must(fork())))
        return;
    if (watch->hook)
        add_hook(watch);
    sigprocmask(SIG_SETMASK, &watch->usual_mask, NULL);
    execvp(words[0], words);
    int cause = errno;
    report_note(&(struct out){0}, NULL, _("cannot run %s: %s"), words[0], strerror(cause));
    _exit(cause == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_RUN);
}

static void start_examiner(struct watch *watch, pid_t link, enum link_ending ending)
{
    struct examiner examiner = {.findings = must(memfd_create("findings", MFD_CLOEXEC)),
                                .messages = must(memfd_create("messages", MFD_CLOEXEC))};
    if ((examiner.process = must(fork()))) {
        OL_PUSH(&watch->examiners, examiner);
        return;
    }
    stop_listening(watch);
    sigprocmask(SIG_SETMASK, &watch->usual_mask, NULL);
    struct build build = *watch->build;
    struct out out =
        build.view.as_records ? out_standard() : out_screen_like(build.report ? -1 : STDERR_FILENO);
    build.view.out = &out;
    must(dup2(must(open("/dev/null", O_RDONLY | O_CLOEXEC)), STDIN_FILENO));
    must(dup2(examiner.findings, STDOUT_FILENO));
    must(dup2(examiner.messages, STDERR_FILENO));
    _exit((int)examine_build_link(&build, link, ending));
}

static struct ucred peer_of(int line)
{
    struct ucred peer = {0};
    getsockopt(line, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    return peer;
}

/* Anyone can call, but only this user's links are run. A listener's peer is its own maker. */
static void answer_call(struct watch *watch, enum link_ending ending)
{
    int listener = watch->events[ending].fd, line = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    if (line < 0)
        return;
    struct ucred caller = peer_of(line);
    if (caller.pid && caller.uid == peer_of(listener).uid)
        start_examiner(watch, caller.pid, ending);
    close(line);
}

static void take_contents(struct out *out, int file)
{
    size_t size = (size_t)lseek(file, 0, SEEK_END);
    out->next += must((int)pread(file, out_reserve(out, size), size, 0));
    close(file);
}

static void end_examiner(struct watch *watch, struct examiner *examiner, int status)
{
    bool has_result = WIFEXITED(status) && WEXITSTATUS(status) <= EXAMINED_NO_LINK;
    watch->results[has_result ? WEXITSTATUS(status) : EXAMINED_TROUBLE]++;
    take_contents(&watch->findings, examiner->findings);
    take_contents(&watch->messages, examiner->messages);
    *examiner = watch->examiners.items[--watch->examiners.count];
}

static void end_build(struct watch *watch, int status)
{
    watch->builder = 0;
    watch->status = status;
    stop_listening(watch);
    if (!watch->hook && WIFEXITED(status) && (status || watch->build->examines_all))
        start_examiner(watch, 0, status ? LINK_FAILED : LINK_SUCCEEDED);
}

static void reap(struct watch *watch)
{
    int status;
    for (pid_t child; (child = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (child == watch->builder)
            end_build(watch, status);
        OL_EACH (examiner, &watch->examiners)
            if (examiner->process == child)
                end_examiner(watch, examiner, status);
    }
}

/* A signal from the terminal has reached the others already. */
static void take_signal(struct watch *watch)
{
    struct signalfd_siginfo signal;
    if (read(watch->events[SIGNALS].fd, &signal, sizeof signal) != sizeof signal)
        return;
    if (signal.ssi_signo == SIGCHLD) {
        reap(watch);
    } else if (signal.ssi_code != SI_KERNEL) {
        if (watch->builder)
            kill(watch->builder, (int)signal.ssi_signo);
        OL_EACH (examiner, &watch->examiners)
            kill(examiner->process, (int)signal.ssi_signo);
    }
}

static void run_build(struct watch *watch)
{
    sigset_t awaited = signals_to_await();
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &awaited, &watch->usual_mask);
    watch->events[SIGNALS].fd = must(signalfd(-1, &awaited, SFD_CLOEXEC));
    start_build(watch);
    while (watch->builder || watch->examiners.count) {
        must((int)TEMP_FAILURE_RETRY(poll(watch->events, OL_COUNT(watch->events), -1)));
        for (int ending = 0; ending < LINK_ENDINGS; ending++)
            if (watch->events[ending].revents)
                answer_call(watch, (enum link_ending)ending);
        if (watch->events[SIGNALS].revents)
            take_signal(watch);
    }
}

/* Silence must not pass for a verdict on links that were not seen. */
static void note_gaps(const struct watch *watch, struct out *out)
{
    size_t troubles = watch->results[EXAMINED_TROUBLE];
    if (troubles)
        report_note(
            out, NULL,
            PLURAL("%zu link could not be examined", "%zu links could not be examined", troubles),
            troubles);
    else if (watch->results[EXAMINED_CLEAN] || watch->results[EXAMINED_FINDINGS])
        return;
    else if (watch->status && WIFEXITED(watch->status) &&
             WEXITSTATUS(watch->status) < STATUS_NOT_RUN)
        report_note(out, NULL,
                    _("the command failed, but no link was seen to fail; the manual says which "
                      "links cannot be seen"));
    else if (!watch->status && watch->build->examines_all)
        report_note(out, NULL, _("no link was seen, so nothing was checked"));
}

/* A report that cannot be written goes to standard error instead. */
static bool write_report(struct watch *watch)
{
    const struct build *build = watch->build;
    struct out out = out_standard();
    int file = build->report ? open(build->report, O_WRONLY | O_CREAT | O_TRUNC, DEFFILEMODE) : -1;
    if (build->report && file < 0)
        report_failure(&out, build->report, "%s", strerror(errno));
    must(dup2(file < 0 ? STDERR_FILENO : file, STDOUT_FILENO));
    if (build->view.as_records && (file >= 0 || out_size(&watch->findings)))
        link_print_findings_header(&out, build->view.format);
    out_text(&out, out_string(&watch->findings));
    out_flush(&out);
    print_message(out_string(&watch->messages));
    note_gaps(watch, &out);
    return finish_output(&out) == EXIT_SUCCESS;
}

int watch_build(const struct build *build)
{
    static struct watch watch;
    watch.build = build;
    for (size_t i = 0; i < OL_COUNT(watch.events); i++)
        watch.events[i] = (struct pollfd){-1, POLLIN, 0};
    enum ol_program program = program_on_path(build->words[0]);
    if (program != OL_PROGRAM_DRIVER && program != OL_PROGRAM_LINKER)
        listen_for_links(&watch);
    run_build(&watch);
    bool is_written = write_report(&watch);
    if (WIFSIGNALED(watch.status))
        end_by_signal(WTERMSIG(watch.status));
    return watch.status  ? WEXITSTATUS(watch.status)
           : !is_written ? EXAMINED_TROUBLE
                         : build->examines_all && watch.results[EXAMINED_FINDINGS];
}
