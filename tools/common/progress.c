#include "common/progress.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { TICKS_A_SECOND = 5 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t stopping;
    pthread_t thread;
    bool is_running, is_shown;
    unsigned quiet_ticks;
    const char *text;
    size_t total;
    atomic_size_t done;
    void (*drain)(struct out *out);
} progress = {.lock = PTHREAD_MUTEX_INITIALIZER, .stopping = PTHREAD_COND_INITIALIZER};

static void erase(void)
{
    if (progress.is_shown)
        (void)fputs("\033[K", stderr);
    progress.is_shown = false;
    progress.quiet_ticks = 0;
}

/* The cursor goes back to the start, so that a message would take the line's place. */
static void draw(void)
{
    if (progress.total)
        (void)fprintf(stderr, "%s %zu/%zu\033[K\r", progress.text, atomic_load(&progress.done),
                      progress.total);
    else
        (void)fprintf(stderr, "%s\033[K\r", progress.text);
    progress.is_shown = true;
}

static void *tick(void *unused)
{
    enum { SECOND = 1000000000 };
    pthread_mutex_lock(&progress.lock);
    while (progress.is_running) {
        struct timespec next;
        clock_gettime(CLOCK_REALTIME, &next);
        next.tv_nsec += SECOND / TICKS_A_SECOND;
        next.tv_sec += next.tv_nsec / SECOND;
        next.tv_nsec %= SECOND;
        if (pthread_cond_timedwait(&progress.stopping, &progress.lock, &next) != 0 &&
            ++progress.quiet_ticks >= TICKS_A_SECOND && progress.text)
            draw();
    }
    pthread_mutex_unlock(&progress.lock);
    return unused;
}

/* Once rows appear they show the progress, and a pager may own the terminal. */
static void erase_and_drain(struct out *out)
{
    pthread_mutex_lock(&progress.lock);
    if (out_size(out) && (isatty(STDOUT_FILENO) || lseek(STDOUT_FILENO, 0, SEEK_CUR) < 0))
        progress.text = NULL;
    if (!progress.text || !out_size(out))
        erase();
    pthread_mutex_unlock(&progress.lock);
    progress.drain(out);
}

void progress_start(struct out *out)
{
    const char *terminal = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (terminal && ol_same(terminal, "dumb")))
        return;
    pthread_mutex_lock(&progress.lock);
    progress.is_running = pthread_create(&progress.thread, NULL, tick, NULL) == 0;
    if (progress.is_running) {
        progress.drain = out->drain;
        out->drain = erase_and_drain;
    }
    pthread_mutex_unlock(&progress.lock);
}

void progress_stage(const char *text, size_t total)
{
    pthread_mutex_lock(&progress.lock);
    progress.text = text;
    progress.total = total;
    atomic_store(&progress.done, 0);
    if (!text)
        erase();
    pthread_mutex_unlock(&progress.lock);
}

void progress_step(void)
{
    atomic_fetch_add_explicit(&progress.done, 1, memory_order_relaxed);
}

void progress_stop(struct out *out)
{
    pthread_mutex_lock(&progress.lock);
    bool was_running = progress.is_running;
    progress.is_running = false;
    erase();
    pthread_cond_signal(&progress.stopping);
    pthread_mutex_unlock(&progress.lock);
    if (was_running) {
        pthread_join(progress.thread, NULL);
        out->drain = progress.drain;
    }
}
