#include "common/parallel.h"

#include "base/pair.h"
#include "common/options.h"
#include "common/screen.h"

#include <pthread.h>
#include <sched.h>

enum {
    INPUT_PER_THREAD = 256 << 10, /* less is done before a thread has started */
    HELD_LIMIT = 8 << 20,
    WINDOW = 64, /* how far jobs may run ahead of the head */
    USUAL_THREADS = 16,
    MOST_THREADS = 64,
    STACK_SIZE = 8 << 20, /* what OL_LIMIT_MANGLED_NAME was chosen for */
};

/* Output or a message that waits for its job's turn. */
struct chunk {
    struct chunk *next;
    size_t size;
    bool is_message;
    char text[];
};

struct backlog {
    struct chunk *first, *last;
    bool done;
};

struct crew {
    job_function *run;
    void *context;
    size_t count;
    const char *file; /* that the caller works on */
    struct out *out;  /* only the thread that has the head job writes to it */
    cpu_set_t usable;

    pthread_mutex_t lock;
    pthread_cond_t moved; /* `head` rose or `held` fell */
    size_t next;          /* the first job not started */
    size_t head;          /* the first job not written out in full */
    size_t held;          /* bytes in all backlogs */
    bool failed;
    struct backlog backlogs[WINDOW];
};

struct worker {
    struct out out;
    struct crew *crew;
    size_t job;
};

static _Thread_local struct worker *this_worker;

static struct backlog *backlog_of(struct crew *crew, size_t job)
{
    return &crew->backlogs[job % WINDOW];
}

static void emit(struct out *out, const char *text, size_t size, bool is_message)
{
    if (is_message) {
        out_flush(out);
        print_message(text);
    } else if (size) {
        out_forward(out, text, size);
    }
}

/* Called with the lock held, which it gives up while it writes. */
static void emit_head_backlog(struct crew *crew)
{
    struct backlog *backlog = backlog_of(crew, crew->head);
    struct chunk *chunk = backlog->first;
    *backlog = (struct backlog){0};
    if (!chunk)
        return;
    pthread_mutex_unlock(&crew->lock);
    size_t freed = 0;
    for (struct chunk *next; chunk; chunk = next) {
        next = chunk->next;
        emit(crew->out, chunk->text, chunk->size, chunk->is_message);
        freed += sizeof *chunk + chunk->size;
        free(chunk);
    }
    pthread_mutex_lock(&crew->lock);
    crew->held -= freed;
    pthread_cond_broadcast(&crew->moved);
}

/* Until its job is done, only one thread touches a backlog. */
static void hold(struct backlog *backlog, const char *text, size_t size, bool is_message)
{
    struct chunk *chunk = ol_allocated(malloc(sizeof *chunk + size));
    *chunk = (struct chunk){.size = size, .is_message = is_message};
    memcpy(chunk->text, text, size);
    *(backlog->last ? &backlog->last->next : &backlog->first) = chunk;
    backlog->last = chunk;
}

static void pass_on(const struct worker *worker, const char *text, size_t size, bool is_message)
{
    struct crew *crew = worker->crew;
    if (!size)
        return;
    pthread_mutex_lock(&crew->lock);
    while (crew->head != worker->job && crew->held + size > HELD_LIMIT)
        pthread_cond_wait(&crew->moved, &crew->lock);
    bool is_head = crew->head == worker->job;
    if (is_head)
        emit_head_backlog(crew);
    else
        crew->held += sizeof(struct chunk) + size;
    pthread_mutex_unlock(&crew->lock);
    if (is_head)
        emit(crew->out, text, size, is_message);
    else
        hold(backlog_of(crew, worker->job), text, size, is_message);
}

static void drain(struct out *out)
{
    pass_on(this_worker, out->start, out_size(out), false);
    out_clear(out);
}

bool hold_message(const char *line)
{
    if (!this_worker)
        return false;
    drain(&this_worker->out);
    pass_on(this_worker, line, strlen(line) + 1, true);
    return true;
}

/* Whoever finishes the head job also writes out the finished ones behind it. */
static void finish_job(struct crew *crew, size_t job)
{
    backlog_of(crew, job)->done = true;
    if (job != crew->head)
        return;
    for (; backlog_of(crew, crew->head)->done; crew->head++)
        emit_head_backlog(crew);
    pthread_cond_broadcast(&crew->moved);
}

static void *work(void *shared)
{
    struct crew *crew = shared;
    struct worker worker = {.out = {.drain = drain}, .crew = crew};
    this_worker = &worker;
    pthread_mutex_lock(&crew->lock);
    while (crew->next < crew->count) {
        if (crew->next - crew->head == WINDOW) {
            pthread_cond_wait(&crew->moved, &crew->lock);
            continue;
        }
        worker.job = crew->next++;
        pthread_mutex_unlock(&crew->lock);
        report_working_on(crew->file);
        crew->run(&worker.out, worker.job, crew->context);
        drain(&worker.out);
        pthread_mutex_lock(&crew->lock);
        finish_job(crew, worker.job);
    }
    crew->failed |= worker.out.failed;
    pthread_mutex_unlock(&crew->lock);
    out_free(&worker.out);
    this_worker = NULL;
    return NULL;
}

size_t thread_limit(void)
{
    const char *setting = getenv("OBJLENS_THREADS");
    uint64_t wanted = setting && *setting ? parse_number("OBJLENS_THREADS", setting, 10) : 0;
    if (wanted)
        return OL_MIN(wanted, MOST_THREADS);
    cpu_set_t usable;
    if (sched_getaffinity(0, sizeof usable, &usable) != 0)
        return USUAL_THREADS; /* more processors than the set has bits */
    return (size_t)OL_MIN(CPU_COUNT(&usable), USUAL_THREADS);
}

static void *start_work(void *shared)
{
    const struct crew *crew = shared;
    sched_setaffinity(0, sizeof crew->usable, &crew->usable);
    return work(shared);
}

/* Linux often queues a new thread behind its parent for milliseconds, with a processor idle. */
static void start_elsewhere(struct crew *crew, pthread_attr_t *attributes)
{
    sched_getaffinity(0, sizeof crew->usable, &crew->usable);
    cpu_set_t others = crew->usable;
    CPU_CLR((size_t)sched_getcpu(), &others);
    if (CPU_COUNT(&others))
        pthread_attr_setaffinity_np(attributes, sizeof others, &others);
}

/* A thread that cannot be started leaves its share to the others. */
static void run_crew(struct crew *crew, size_t size)
{
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    start_elsewhere(crew, &attributes);
    size_t started = 0;
    while (started + 1 < size &&
           pthread_create(&threads[started], &attributes, start_work, crew) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work(crew);
    while (started)
        pthread_join(threads[--started], NULL);
}

void run_jobs(struct out *out, size_t count, uint64_t input_size, job_function *run, void *context)
{
    size_t useful = this_worker ? 1 : OL_MIN(count, input_size / INPUT_PER_THREAD);
    size_t limit = useful > 1 ? thread_limit() : 1;
    if (limit == 1) {
        for (size_t job = 0; job < count; job++)
            run(out, job, context);
        return;
    }
    struct crew crew = {
        .run = run,
        .context = context,
        .count = count,
        .file = report_working_on(NULL),
        .out = out,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .moved = PTHREAD_COND_INITIALIZER,
    };
    run_crew(&crew, OL_MIN(useful, limit));
    report_working_on(crew.file);
    out->failed |= crew.failed;
}

static void run_errand(struct out *out, size_t job, void *context)
{
    const ol_errand *errand = (const ol_errand *)context + job;
    (void)out;
    errand->run(errand->context);
}

static void run_pair(ol_errand pair[static 2], uint64_t input_size)
{
    run_jobs(&(struct out){0}, 2, input_size, run_errand, pair);
}

void lend_threads(void)
{
    ol_set_pair_runner(run_pair);
}
