/* probe-no-memory OUTPUT MAP FILE...: goes through the API again and again, with one more
 * allocation allowed each time, until it gets to the end. Prints how many runs that took. */
#include "objlens.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static long allowed;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*): the linker's --wrap names these
#define WRAP(name, parameters, arguments)                      \
    void *__real_##name parameters, *__wrap_##name parameters; \
    void *__wrap_##name parameters                             \
    {                                                          \
        return allowed-- > 0 ? __real_##name arguments : NULL; \
    }
// clang-format off
WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(reallocarray, (void *items, size_t count, size_t size), (items, count, size))
WRAP(strdup, (const char *text), (text))
// clang-format on
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)

/* A failure for any other reason is a fault. */
static bool succeeded(bool ok, const ol_error *error)
{
    if (!ok && error->code != OL_ERROR_NO_MEMORY)
        exit(EXIT_FAILURE);
    return ok;
}

static void count_row(const ol_explanation *explanation, void *rows)
{
    *(size_t *)rows += explanation->status == OL_STATUS_OK;
}

static bool explain(ol_layout *layout, size_t *rows)
{
    bool ok = layout;
    for (size_t i = 0; ok && i < ol_layout_problem_count(layout); i++)
        ok = succeeded(false, &ol_layout_problem(layout, i)->error);
    for (size_t i = 0; ok && i < ol_layout_input_count(layout); i++) {
        ol_problem problem;
        ok = succeeded(ol_explain(layout, i, count_row, rows, &problem), &problem.error);
    }
    ol_layout_free(layout);
    return ok;
}

static bool diagnose(char **paths, size_t *findings)
{
    ol_link *link = ol_link_from_files((const char *const *)paths, NULL);
    ol_diagnosis *diagnosis = link && ol_link_resolve(link) ? ol_diagnose(link) : NULL;
    bool ok = link && (diagnosis || succeeded(false, &ol_link_failure(link)->error));
    *findings = ok ? ol_diagnosis_finding_count(diagnosis) : 0;
    ol_diagnosis_free(diagnosis);
    ol_link_free(link);
    return ok;
}

static bool run(char **paths, size_t count, size_t *rows, size_t *findings)
{
    enum { OUTPUT, MAP, INPUTS, MOST_FILES = 8 };
    ol_file *files[MOST_FILES] = {0};
    bool ok = count <= MOST_FILES;
    for (size_t i = 0; ok && i < count; i++) {
        ol_error error;
        ok = succeeded((files[i] = ol_file_open(paths[i], &error)), &error);
    }
    *rows = 0;
    ok = ok && explain(ol_layout_model(files + INPUTS, count - INPUTS, NULL), rows) &&
         explain(ol_layout_linked(files[OUTPUT], files[MAP], NULL, 0), rows) &&
         diagnose(paths + INPUTS, findings);
    for (size_t i = 0; i < MOST_FILES; i++)
        ol_file_close(files[i]);
    return ok;
}

int main(int argc, char **argv)
{
    size_t rows = 0, findings = 0;
    long runs = 0;
    do
        allowed = runs++;
    while (!run(argv + 1, (size_t)argc - 1, &rows, &findings));
    allowed = LONG_MAX; /* gcov allocates at exit */
    printf("%ld %zu %zu\n", runs, rows, findings);
    return 0;
}
