/* --trace: the resolver's log, told as the defined set D and the undefined set U. */
#include "link-explain/view.h"

#include "common/error_text.h"

enum { LISTED = 6, LABEL_WIDTH = 9 };

/* U, in the order in which names joined it. Entry 0 is the ring's head; a global's is its number
 * plus 1. */
struct undefined_set {
    struct {
        size_t previous, next;
    } * links;
    size_t count;
    bool changed;
};

struct tracer {
    struct link_view *view;
    struct undefined_set undefined;
    int8_t *ownership; /* by input: 1 for the user's, -1 for the toolchain's, 0 if unasked */
    const ol_input_file *file;  /* the one on the line that is being read */
    const ol_input_file *shown; /* the one whose heading came last */
    size_t hidden_members;
};

/* A comma-separated list that wraps, and that stops at `limit` names. */
struct list {
    struct link_view *view;
    const char *label;
    int indent;
    size_t limit, count, column;
};

static void list_add(struct list *list, const char *symbol)
{
    struct out *out = list->view->out;
    OL_LOCAL struct out name = {0};
    if (list->count++ >= list->limit)
        return;
    size_t margin = (size_t)list->indent + LABEL_WIDTH;
    size_t columns =
        link_print_symbol(list->view, &name, symbol, screen_room(margin + strlen(",")));
    if (list->count == 1) {
        out_spaces(out, list->indent);
        out_text(out, list->label);
        out_spaces(out, OL_MAX(LABEL_WIDTH - (int)string_columns(list->label), 1));
        out_hang(out);
        list->column = margin;
    } else if (list->column + strlen(", ") + columns + strlen(",") > screen_columns()) {
        out_text(out, ",\n");
        out_spaces(out, (ptrdiff_t)margin);
        list->column = margin;
    } else {
        out_text(out, ", ");
        list->column += 2;
    }
    out_text(out, out_string(&name));
    list->column += columns;
}

static void list_end(struct list *list)
{
    size_t more = list->count - OL_MIN(list->count, list->limit);
    if (more)
        out_printf(list->view->out, PLURAL(", and %zu more", ", and %zu more", more), more);
    if (list->count)
        out_char(list->view->out, '\n');
}

static void update(struct undefined_set *set, const ol_trace_event *event)
{
    if (event->kind < OL_EVENT_NEED)
        return;
    size_t self = event->symbol->number + 1;
    bool is_in = set->links[self].next || set->links[0].previous == self;
    if (is_in == (event->kind == OL_EVENT_NEED))
        return;
    if (is_in) {
        set->links[set->links[self].previous].next = set->links[self].next;
        set->links[set->links[self].next].previous = set->links[self].previous;
        set->links[self].next = 0;
    } else {
        set->links[self].previous = set->links[0].previous;
        set->links[set->links[0].previous].next = self;
        set->links[0].previous = self;
    }
    set->count += is_in ? (size_t)-1 : 1;
    set->changed = true;
}

static void print_undefined(struct tracer *tracer, size_t limit)
{
    const struct undefined_set *set = &tracer->undefined;
    struct list list = {tracer->view, "U =", 2, limit, 0, 0};
    for (size_t at = set->links[0].next; at && list.count < limit; at = set->links[at].next)
        list_add(&list, ol_link_symbol(tracer->view->link, at - 1)->name);
    list.count = set->count;
    list_end(&list);
    if (!set->count)
        out_printf(tracer->view->out, "  %s\n", _("U is empty"));
}

static bool is_own(struct tracer *tracer, const ol_input_file *input)
{
    if (!input || tracer->view->show_all)
        return true;
    input = input->holder ? input->holder : input;
    int8_t *known = &tracer->ownership[input->number];
    if (!*known)
        *known = ol_link_is_own(tracer->view->link, input->name) ? 1 : -1;
    return *known > 0;
}

static bool is_shown(struct tracer *tracer, const ol_input_file *input)
{
    return !input || !input->holder || is_own(tracer, input) ||
           (input->pulled_for && is_own(tracer, input->pulled_by));
}

/* A library of the toolchain that gives nothing here. */
static bool is_idle(struct tracer *tracer, const ol_trace_event *event, const ol_trace_event *next)
{
    return (event->kind == OL_EVENT_SKIP ||
            (event->kind == OL_EVENT_SEARCH &&
             !(next && next->file && next->file->holder == event->file))) &&
           !is_own(tracer, event->file);
}

static void finish_file(struct tracer *tracer)
{
    size_t hidden = tracer->hidden_members;
    if (hidden)
        out_printf(tracer->view->out,
                   PLURAL("  %zu more member, for the toolchain's own needs\n",
                          "  %zu more members, for the toolchain's own needs\n", hidden),
                   hidden);
    if (tracer->undefined.changed)
        print_undefined(tracer, 2 * LISTED);
    tracer->hidden_members = 0;
    tracer->undefined.changed = false;
}

static void print_remark(struct tracer *tracer, const ol_trace_event *event)
{
    OL_LOCAL struct out text = {0};
    const ol_input_file *input = event->file;
    if (event->kind == OL_EVENT_REFUSE)
        describe_error(&text, &input->error);
    else if (event->kind == OL_EVENT_SKIP)
        out_text(&text, _("dropped by --as-needed, since it defines nothing in U"));
    else if (event->kind == OL_EVENT_SEARCH)
        out_text(&text, tracer->view->resolution->searches_in_order
                            ? _("searched for the names in U")
                            : _("its members are on offer from here on"));
    else if (event->kind != OL_EVENT_LOAD)
        out_text(&text, _("continued"));
    else if (input->pulled_for)
        out_printf(&text, _("pulled in for %s"),
                   link_symbol_name(tracer->view, input->pulled_for->name));
    else if (input->holder)
        out_text(&text, _("pulled in by --whole-archive"));
    else if (input->kind == OL_INPUT_SHARED)
        out_text(&text, _("a shared library: all that it exports joins D"));
    if (out_size(&text))
        out_sentence(tracer->view->out, "  (%s)", out_string(&text));
}

static void print_heading(struct tracer *tracer, const ol_trace_event *event)
{
    struct out *out = tracer->view->out;
    const ol_input_file *input = event->file;
    bool is_member = input && input->holder;
    if (!is_member && (event->kind < OL_EVENT_NEED || input != tracer->file)) {
        finish_file(tracer);
        tracer->file = input;
    }
    tracer->shown = input;
    out_spaces(out, is_member ? 2 : 0);
    if (input) {
        link_print_path(out, input->name, screen_room(2));
        print_remark(tracer, event);
    } else {
        out_text(out, _("Options and scripts"));
    }
    out_char(out, '\n');
}

/* The events from `first` to `end` are all of one input. */
static void print_changes(struct tracer *tracer, size_t first, size_t end)
{
    static const struct {
        enum ol_event_kind kind;
        const char *label;
    } rows[] = {
        {OL_EVENT_RESOLVE, "U -> D"},        {OL_EVENT_DEFINE, "D +"},
        {OL_EVENT_OVERRIDE, N_("replaces")}, {OL_EVENT_YIELD, N_("yields")},
        {OL_EVENT_DUPLICATE, N_("clashes")}, {OL_EVENT_NEED, "U +"},
    };
    ol_link *link = tracer->view->link;
    const ol_input_file *input = ol_link_event(link, first)->file;
    size_t limit = is_own(tracer, input) && (input || tracer->view->show_all) ? SIZE_MAX : LISTED;
    for (size_t i = 0; i < OL_COUNT(rows); i++) {
        struct list list = {
            tracer->view, _(rows[i].label), input && input->holder ? 4 : 2, limit, 0, 0};
        for (size_t k = first; k < end; k++)
            if (ol_link_event(link, k)->kind == rows[i].kind)
                list_add(&list, ol_link_event(link, k)->symbol->name);
        list_end(&list);
    }
}

static void print_ending(struct tracer *tracer)
{
    struct link_view *view = tracer->view;
    const struct undefined_set *set = &tracer->undefined;
    finish_file(tracer);
    out_printf(view->out, "%s\n", _("At the end"));
    struct list provided = {view, _("linker"), 2, SIZE_MAX, 0, 0};
    for (size_t at = set->links[0].next, next; at; at = next) {
        const ol_global_symbol *global = ol_link_symbol(view->link, at - 1);
        next = set->links[at].next;
        if (global->is_provided) {
            list_add(&provided, global->name);
            update(&tracer->undefined,
                   &(ol_trace_event){.symbol = global, .kind = OL_EVENT_RESOLVE});
        }
    }
    list_end(&provided);
    print_undefined(tracer, SIZE_MAX);
    if (set->count && view->outcome && view->outcome->succeeded)
        out_printf(view->out, "  %s\n",
                   _("The linker defines these itself, or does without them."));
}

static void print_records(struct link_view *view)
{
    static const char *const keys[] = {"event", "file", "symbol", NULL};
    static const char *const words[] = {
        [OL_EVENT_LOAD] = "load",       [OL_EVENT_SEARCH] = "search",
        [OL_EVENT_SKIP] = "skip",       [OL_EVENT_REFUSE] = "refuse",
        [OL_EVENT_NEED] = "need",       [OL_EVENT_DEFINE] = "define",
        [OL_EVENT_RESOLVE] = "resolve", [OL_EVENT_OVERRIDE] = "override",
        [OL_EVENT_YIELD] = "yield",     [OL_EVENT_DUPLICATE] = "duplicate",
    };
    record_header(view->out, view->format, keys);
    const ol_trace_event *event;
    for (size_t i = 0; (event = ol_link_event(view->link, i)); i++) {
        struct record record = record_start(view->out, view->format, keys);
        record_word(&record, words[event->kind]);
        record_text(&record, event->file ? event->file->name : NULL);
        record_text(&record, event->symbol ? event->symbol->name : NULL);
        record_end(&record);
    }
}

void link_print_trace(struct link_view *view)
{
    if (view->as_records) {
        print_records(view);
        return;
    }
    ol_link *link = view->link;
    struct tracer tracer = {
        .view = view,
        .undefined.links = ol_allocated(
            calloc(view->resolution->symbol_count + 1, sizeof *tracer.undefined.links)),
        .ownership = OL_ALLOCATE(int8_t, view->resolution->file_count + 1),
    };
    out_printf(view->out,
               _("D holds the names that are defined so far, and U those that are needed but not "
                 "yet defined. Files are read by the rules of %s.\n\n"),
               view->resolution->linker);
    const ol_trace_event *event, *next;
    for (size_t first = 0, end; (event = ol_link_event(link, first)); first = end) {
        for (end = first + 1; (next = ol_link_event(link, end)) && next->file == event->file &&
                              next->kind >= OL_EVENT_NEED;)
            end++;
        if (is_idle(&tracer, event, next))
            continue;
        if (!is_shown(&tracer, event->file)) {
            tracer.hidden_members += event->kind == OL_EVENT_LOAD;
        } else {
            if (!first || event->kind < OL_EVENT_NEED || event->file != tracer.shown)
                print_heading(&tracer, event);
            print_changes(&tracer, first, end);
        }
        for (size_t i = first; i < end; i++)
            update(&tracer.undefined, ol_link_event(link, i));
    }
    print_ending(&tracer);
    free(tracer.undefined.links);
    free(tracer.ownership);
}
