/* A link as the operand: runs it as far as the question needs, and has that answered. */
#include "link-explain/settings.h"

static void resolve(struct link_view *view)
{
    view->resolution = ol_link_resolve(view->link);
    check_link(view->link);
}

/* Runs the real link, and passes its warnings on. */
static void run_link(struct link_view *view)
{
    view->outcome = ol_link_run(view->link);
    resolve(view);
    OL_LOCAL struct out text = {0};
    link_word_linker_text(view, &text, view->outcome->warnings);
    show_messages(out_string(&text), NULL, 0);
}

/* The real link is the slow part, so it runs only where the resolution is in doubt. */
static bool list_members(struct settings *settings)
{
    struct link_view *view = &settings->view;
    resolve(view);
    bool fails = view->resolution->is_in_doubt;
    if (fails && settings->has_command) {
        run_link(view);
        fails = !view->outcome->succeeded;
    }
    fails |= ol_link_is_obstructed(view->link);
    link_print_members(view);
    link_report_unread(view, true);
    if (fails && !view->out->failed)
        report_note(view->out, NULL, _("the link fails; run again without --members to see why"));
    return fails;
}

static bool links_an_object(const struct link_view *view)
{
    const ol_input_file *file;
    for (size_t i = 0; (file = ol_link_file(view->link, i)); i++)
        if (file->is_linked && file->kind != OL_INPUT_SHARED)
            return true;
    return false;
}

static void answer(struct settings *settings)
{
    struct link_view *view = &settings->view;
    enum key question = settings->question;
    if (settings->has_command && question >= WHY)
        link_outline_link(view, question != WHY);
    if (question == TRACE)
        link_print_trace(view);
    else if (question == WHY)
        link_print_why(view, settings->name);
    else if (question == LAYOUT && view->outline)
        (settings->draws ? link_draw_layout : link_print_layout)(view);
    else if (question == COST && view->outline)
        link_print_costs(view);
}

/* Returns whether there are findings. */
static bool explain(struct settings *settings)
{
    struct link_view *view = &settings->view;
    enum key question = settings->question;
    (settings->has_command ? run_link : resolve)(view);
    link_report_unread(view, question == TRACE || question == WHY);
    answer(settings);
    if (view->out->failed)
        return false;

    ol_diagnosis *diagnosis = ol_diagnose(view->link);
    check_link(view->link);
    bool has_faults = ol_diagnosis_finding_count(diagnosis);
    if (question == FINDINGS && !has_faults && !settings->has_command && !links_an_object(view)) {
        report_failure(view->out, NULL,
                       _("nothing was checked, since no object is among these files"));
    } else if (question == FINDINGS ||
               (has_faults && !view->as_records && !settings->draws && question != WHY)) {
        const char *const *mended = ol_diagnosis_mend(diagnosis);
        check_link(view->link);
        out_text(view->out, question == FINDINGS ? "" : "\n");
        link_print_findings(view, diagnosis, mended);
    } else if (has_faults) {
        link_note_faults(view, diagnosis);
    }
    ol_diagnosis_free(diagnosis);
    return has_faults;
}

bool examine_link(struct settings *settings, struct operands operands)
{
    if (settings->linked) {
        if (link_outline_files(&settings->view, settings->linked, settings->map))
            answer(settings);
        return false;
    }
    /* A layout takes a real link, so for just files it is the one that ld makes of them. */
    settings->has_command = operands.has_dashes || settings->question >= LAYOUT;
    ol_link_options how = {
        sizeof how, .linker = settings->has_command && !operands.has_dashes ? "ld" : NULL,
        .members_only = settings->question == MEMBERS, .for_diagnosis = settings->question < WHY};
    settings->view.link =
        settings->has_command
            ? start_link(operands.words, how)
            : ol_allocated(ol_link_from_files((const char *const *)operands.words, &how));
    /* First, so that the line is replayed while the linker runs. */
    if (settings->question != MEMBERS)
        ol_link_run(settings->view.link);
    if (settings->question == FINDINGS && link_explain_refusal(&settings->view))
        return true;
    return settings->question == MEMBERS ? list_members(settings) : explain(settings);
}
