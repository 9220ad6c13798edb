#include "unit.h"

#include "base/dict.h"
#include "common/parallel.h"
#include "common/report.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { JOBS = 1000, MEGABYTE = 1 << 20 };

static void write_job(struct out *out, size_t job, void *context)
{
    const uint32_t *sizes = context;
    for (uint32_t i = 0; i < sizes[job]; i++)
        out_decimal(out, job, 50);
    if (job % 97 == 96)
        report_failure(out, NULL, "job %zu", job);
    out_char(out, '\n');
}

/* Runs the jobs with both streams going to one file, and returns a hash of it. */
static uint64_t transcript(const char *threads, uint32_t *sizes)
{
    FILE *file = tmpfile();
    int saved[] = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
    dup2(fileno(file), STDOUT_FILENO);
    dup2(fileno(file), STDERR_FILENO);
    setenv("OBJLENS_THREADS", threads, 1);
    struct out out = out_standard();
    out_text(&out, "before\n");
    run_jobs(&out, JOBS, UINT64_MAX, write_job, sizes);
    int status = finish_output(&out);
    dup2(saved[0], STDOUT_FILENO);
    dup2(saved[1], STDERR_FILENO);
    ck_assert_int_ne(status, 0);

    uint64_t hash = 0;
    rewind(file);
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file));)
        hash = hash * 31 + ol_hash(block, size);
    fclose(file);
    return hash;
}

START_TEST(threads_change_nothing)
{
    uint32_t sizes[JOBS];
    for (size_t i = 0; i < JOBS; i++)
        sizes[i] = (uint32_t)(next_random() % (i % 100 ? 20 : 20000));
    uint64_t alone = transcript("1", sizes);
    ck_assert_uint_ne(alone, 0);
    ck_assert_uint_eq(transcript("2", sizes), alone);
    ck_assert_uint_eq(transcript("7", sizes), alone);
}
END_TEST

static atomic_size_t written;

/* The head waits for as long as the others make progress. */
static void flood(struct out *out, size_t job, void *context)
{
    size_t *held = context;
    while (job == 0 && (!*held || *held != written)) {
        *held = written;
        usleep(50000);
    }
    for (int i = 0; job && i < 1000; i++) {
        out_repeat(out, 'x', 10000);
        written += 10000;
    }
}

static size_t drained;

static void count(struct out *out)
{
    drained += out_size(out);
    out_clear(out);
}

START_TEST(jobs_behind_the_head_wait)
{
    setenv("OBJLENS_THREADS", "4", 1);
    struct out out = {.drain = count};
    size_t held = 0;
    run_jobs(&out, 8, UINT64_MAX, flood, &held);
    out_finish(&out);
    ck_assert_uint_lt(held, 9 * MEGABYTE);
    ck_assert_uint_eq(drained, 7 * 1000 * 10000);
}
END_TEST

static void note_thread(struct out *out, size_t job, void *context)
{
    (void)job;
    usleep(1000);
    out_char(out, pthread_equal(pthread_self(), *(const pthread_t *)context) ? '=' : '!');
}

static void nest(struct out *out, size_t job, void *context)
{
    (void)job, (void)context;
    run_jobs(out, 3, UINT64_MAX, note_thread, &(pthread_t){pthread_self()});
}

START_TEST(small_and_nested_work_starts_no_threads)
{
    setenv("OBJLENS_THREADS", "4", 1);
    struct out out = {0};
    run_jobs(&out, 4, 10000, note_thread, &(pthread_t){pthread_self()});
    run_jobs(&out, 0, UINT64_MAX, nest, NULL);
    run_jobs(&out, 2, UINT64_MAX, nest, NULL);
    ck_assert_str_eq(out_string(&out), "==========");
    out_free(&out);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, threads_change_nothing);
    tcase_add_test(tests, jobs_behind_the_head_wait);
    tcase_add_test(tests, small_and_nested_work_starts_no_threads);
}
