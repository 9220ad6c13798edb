#include "base/demangle.h"

#include "base/bytes.h"
#include "base/limits.h"

#include LIBIBERTY_HEADER
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <time.h>

enum { MICROSECONDS = 1000, NANOSECONDS = 1000 * 1000 }; /* in a millisecond */

struct collector {
    ol_text *buffer;
    jmp_buf give_up;
    /* In the thread's own time; 0 until the watchdog has seen the name. */
    volatile int64_t deadline;
    bool allocates;                /* its demangler does, so a jump may find malloc at work */
    volatile sig_atomic_t is_late; /* and it is to stop at its next allocation */
};

static struct {
    pthread_mutex_t lock;
    atomic_uint users;
    struct sigaction former_action;
    struct itimerval former_timer;
} watchdog = {.lock = PTHREAD_MUTEX_INITIALIZER};

static atomic_uint limits_met, slow_names;
/* Set while this thread is in the demangler itself. */
static _Thread_local struct collector *volatile watched __attribute__((tls_model("initial-exec")));

static _Noreturn void give_up(struct collector *collector, enum ol_demangle_limit limit)
{
    watched = NULL;
    /* What it has allocated is lost, so that may happen only a few times too. */
    if (limit == OL_DEMANGLE_TOO_SLOW || collector->allocates)
        atomic_fetch_add(&slow_names, 1);
    atomic_fetch_or(&limits_met, limit);
    longjmp(collector->give_up, 1);
}

static void watch(int signal_number)
{
    (void)signal_number;
    struct timespec used;
    if (!watched || clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used) != 0)
        return;
    int64_t now = (int64_t)used.tv_sec * 1000 + used.tv_nsec / NANOSECONDS;
    if (!watched->deadline) {
        watched->deadline = now + OL_LIMIT_DEMANGLE_MILLISECONDS;
    } else if (now >= watched->deadline) {
        /* One that has allocated nothing for a whole tick has nothing new to free either. */
        if (!watched->allocates || watched->is_late)
            give_up(watched, OL_DEMANGLE_TOO_SLOW);
        watched->is_late = true;
    }
}

/* Names of under 200 bytes keep libiberty busy for years without a byte of output: through a pack
 * expansion, nested conversion operators or a Rust binder. Only a signal gets it out again. */
void ol_demangle_begin(void)
{
    const struct timeval tick = {.tv_usec = OL_LIMIT_DEMANGLE_MILLISECONDS / 4 * MICROSECONDS};
    struct sigaction action = {.sa_handler = watch, .sa_flags = SA_RESTART | SA_NODEFER};
    pthread_mutex_lock(&watchdog.lock);
    if (!watchdog.users) {
        slow_names = 0;
        sigaction(SIGVTALRM, &action, &watchdog.former_action);
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, &watchdog.former_timer);
    }
    watchdog.users++;
    pthread_mutex_unlock(&watchdog.lock);
}

void ol_demangle_end(void)
{
    pthread_mutex_lock(&watchdog.lock);
    if (!--watchdog.users) {
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
        signal(SIGVTALRM, SIG_IGN); /* discards one that is on its way */
        sigaction(SIGVTALRM, &watchdog.former_action, NULL);
        setitimer(ITIMER_VIRTUAL, &watchdog.former_timer, NULL);
    }
    pthread_mutex_unlock(&watchdog.lock);
}

/* A short name can expand exponentially, and a jump is the only way to stop the demangler. */
static void collect(const char *text, size_t length, void *context)
{
    struct collector *collector = context;
    ol_text *buffer = collector->buffer;
    if (!length)
        return;
    watched = NULL;
    if (buffer->count + length > OL_LIMIT_DEMANGLED_NAME)
        give_up(collector, OL_DEMANGLE_TEXT_TOO_LONG);
    OL_RESERVE(buffer, length);
    memcpy(buffer->items + buffer->count, text, length);
    buffer->count += length;
    watched = collector;
}

/* The demanglers for D and Ada take no callback, and build their text with these two. libiberty's
 * own would exit when memory runs out, and would set no limit. */
__attribute__((weak)) void *xrealloc(void *memory, size_t size)
{
    struct collector *collector = watched;
    watched = NULL;
    if (collector && collector->is_late)
        give_up(collector, OL_DEMANGLE_TOO_SLOW);
    if (collector && size > 2 * (size_t)OL_LIMIT_DEMANGLED_NAME)
        give_up(collector, OL_DEMANGLE_TEXT_TOO_LONG);
    /* Ada's asks for too little when a name has several attributes: "aSO__" is "a'Output.". */
    memory = ol_allocated(realloc(memory, 2 * size + 1));
    watched = collector;
    return memory;
}

__attribute__((weak)) void *xmalloc(size_t size)
{
    return xrealloc(NULL, size);
}

static bool collect_result(char *(*demangler)(const char *, int), const char *name, int options,
                           struct collector *collector)
{
    collector->allocates = true;
    char *text = demangler(name, options);
    watched = NULL;
    if (!text)
        return false;
    collect(text, strlen(text), collector);
    watched = NULL;
    free(text);
    return true;
}

static bool demangle(const char *name, unsigned style, int options, struct collector *collector)
{
    if (!watchdog.users)
        ol_demangle_begin();
    size_t start = collector->buffer->count;
    watched = collector;
    switch (style) {
    case OL_DEMANGLE_RUST:
        return rust_demangle_callback(name, options, collect, collector);
    case OL_DEMANGLE_JAVA:
        return java_demangle_v3_callback(name, collect, collector);
    case OL_DEMANGLE_D:
        return collect_result(dlang_demangle, name, options, collector);
    case OL_DEMANGLE_ADA:
        return collect_result(ada_demangle, name, options, collector);
    }
    /* Rust's older scheme is also valid C++, so Rust has to be asked first. Such a name ends in a
     * hash of 17 bytes that starts with h. */
    bool may_be_rust = style == OL_DEMANGLE_AUTO && (name[1] == 'R' || strstr(name, "17h"));
    if (may_be_rust && rust_demangle_callback(name, options, collect, collector))
        return true;
    collector->buffer->count = start;
    return cplus_demangle_v3_callback(name, options, collect, collector);
}

static bool demangle_decorated(const char *name, unsigned flags, struct collector *collector)
{
    unsigned style = flags & OL_DEMANGLE_STYLE;
    bool is_whole = flags & OL_DEMANGLE_WHOLE_NAME;
    const char *start = name + (is_whole ? 0 : strspn(name, ".$"));
    if ((style == OL_DEMANGLE_ADA ? !*name : *start != '_') || slow_names >= OL_LIMIT_SLOW_NAMES)
        return false;
    size_t length = is_whole ? strlen(start) : strcspn(start, "@");
    if (length > OL_LIMIT_MANGLED_NAME) {
        if (flags & OL_DEMANGLE_LONG_NAMES && (start[1] == 'Z' || start[1] == 'R'))
            atomic_fetch_or(&limits_met, OL_DEMANGLE_NAME_TOO_LONG);
        return false;
    }
    char bare[OL_LIMIT_MANGLED_NAME + 1];
    memcpy(bare, start, length);
    bare[length] = '\0';

    int options = DMGL_ANSI | (flags & OL_DEMANGLE_NO_PARAMETERS ? 0 : DMGL_PARAMS) |
                  (flags & OL_DEMANGLE_LONG_NAMES ? DMGL_NO_RECURSE_LIMIT : 0);
    collect(name, (size_t)(start - name), collector);
    if (!demangle(bare, style, options, collector))
        return false;
    collect(start + length, strlen(start + length) + 1, collector);
    return true;
}

const char *ol_demangle(const char *volatile name, unsigned flags, ol_text *buffer)
{
    struct collector collector;
    collector.buffer = buffer;
    collector.deadline = 0;
    collector.allocates = false;
    collector.is_late = false;
    buffer->count = 0;
    if (setjmp(collector.give_up))
        return name;
    bool is_demangled = demangle_decorated(name, flags, &collector);
    watched = NULL;
    return is_demangled ? buffer->items : name;
}

unsigned ol_demangle_limits_met(void)
{
    return limits_met;
}
