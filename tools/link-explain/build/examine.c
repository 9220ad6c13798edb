/* One link of a build, examined while the build waits for it. */
#include "link-explain/build/build.h"

#include "base/path.h"
#include "read/arguments.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static const char *about(ol_arena *arena, pid_t process, const char *part)
{
    return ol_arena_printf(arena, "/proc/%d/%s", (int)process, part);
}

/* The kernel ends each string with a NUL. */
static void read_strings(ol_arguments *list, pid_t process, const char *part)
{
    const char *path = about(&list->arena, process, part);
    FILE *file = fopen(path, "re");
    if (!file)
        fatal("%s: %s", path, strerror(errno));
    char *string = NULL;
    for (size_t size = 0; getdelim(&string, &size, '\0', file) > 0;)
        ol_arguments_add(list, string);
    free(string);
    fclose(file);
}

/* The language of the report stays the user's, whatever the build has set. */
static char *const *take_place_of(pid_t process)
{
    static ol_arguments words, settings;
    const char *language = getenv("LANGUAGE");
    ol_arguments_add(&settings,
                     ol_arena_printf(&settings.arena, "LANGUAGE=%s", language ? language : ""));
    read_strings(&settings, process, "environ");
    read_strings(&words, process, "cmdline");
    const char *directory = about(&words.arena, process, "cwd");
    if (chdir(directory) != 0)
        fatal("%s: %s", directory, strerror(errno));
    environ = settings.words.items;
    return words.words.items;
}

/* So that a message says which link it is about. */
static void name_link(const char *directory, char *const *words)
{
    static struct out name;
    const char *output = directory;
    for (; *words; words++)
        output = ol_same(*words, "-o") && words[1] ? words[1] : output;
    out_sentence(&name, "link-explain: %s", output);
    report_as(out_string(&name), EXAMINED_TROUBLE);
}

/* Where the command fails for a reason of its own, such as a source's, the build has said why. */
static bool is_no_link(const ol_problem *failure, enum link_ending ending)
{
    enum ol_error_code code = failure->error.code;
    return code == OL_ERROR_NO_LINKER || code == OL_ERROR_DOES_NOT_LINK ||
           code == OL_ERROR_NO_OUTPUT ||
           (code == OL_ERROR_FAILS_BEFORE_LINK && ending == LINK_FAILED);
}

static void print_heading(struct link_view *view, const ol_finding *first, enum link_ending ending)
{
    out_char(view->out, '\n');
    out_sentence(view->out,
                 ending == LINK_FAILED ? _("link-explain: the link of %s in %s failed.")
                                       : _("link-explain: the link of %s in %s looks wrong."),
                 first->output, first->directory);
    out_text(view->out, "\n\n");
}

static enum examined judge(struct link_view *view, enum link_ending ending)
{
    ol_diagnosis *diagnosis = ol_diagnose(view->link);
    if (!diagnosis && is_no_link(ol_link_failure(view->link), ending))
        return EXAMINED_NO_LINK;
    if (!diagnosis)
        check_link(view->link);
    view->outcome = ol_link_run(view->link);
    if (view->outcome && view->outcome->succeeded != (ending == LINK_SUCCEEDED)) {
        report_note(view->out, NULL,
                    ending == LINK_FAILED
                        ? _("this link failed in the build, but succeeds when it is run again")
                        : _("this link was not checked, since it fails when it is run again"));
        if (ending == LINK_SUCCEEDED)
            return EXAMINED_TROUBLE;
    }
    if (view->outcome && (view->resolution = ol_link_resolve(view->link)))
        link_report_unread(view, false);
    const ol_finding *first = ol_diagnosis_finding(diagnosis, 0);
    if (first && !view->as_records)
        print_heading(view, first, ending);
    link_print_findings(view, diagnosis, ol_diagnosis_mend(diagnosis));
    return first ? EXAMINED_FINDINGS : EXAMINED_CLEAN;
}

enum examined examine_build_link(const struct build *build, pid_t process, enum link_ending ending)
{
    static ol_arena arena;
    ol_link_options options = {.build_directory = ol_real_path(&arena, "."), .for_diagnosis = true};
    char *const *words = process ? take_place_of(process) : build->words;
    const char *directory = ol_real_path(&arena, ".");
    if (!words || !directory || is_probe(directory, words))
        return EXAMINED_NO_LINK;
    name_link(directory, words);
    struct link_view view = build->view;
    view.has_header = true;
    unsetenv(HOOK_VARIABLE);
    view.link = start_link(words, options);
    enum examined result = judge(&view, ending);
    finish_output(view.out);
    return result;
}
