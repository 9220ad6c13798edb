/* --why: how a symbol or a member came into the link, and why that definition won. */
#include "link-explain/view.h"

/* One step of an answer. */
enum step {
    DEFINED_STRONG,
    DEFINED_WEAK,
    DEFINED_COMMON,
    DEFINED_SHARED,
    DEFINED_DEFAULT,
    DEFINED_BY_OPTION,
    DEFINED_BY_LINKER,
    UNDEFINED,
    UNDEFINED_WEAK,
    UNNEEDED,
    LOST_AS_WEAK,
    LOST_AS_COMMON,
    LOST_AS_SHARED,
    LOST_AS_LATER,
    CLASHES,
    OFFERED,
    NEEDED_BY,
    NEEDED_BY_OPTION,
    PULLED_FOR,
    PULLED_WHOLE,
    ON_LINE,
    DROPPED,
    NOT_PULLED,
};

static const struct {
    const char *word, *sentence;
} steps[] = {
    [DEFINED_STRONG] =
        {"strong", N_("{file} has the strong definition of {symbol}, which beats any other kind.")},
    [DEFINED_WEAK] =
        {"weak",
         N_("{file} has the first weak definition of {symbol}, and no strong one is in the link.")},
    [DEFINED_COMMON] = {"common", N_("{file} has the largest common definition of {symbol}, and no "
                                     "strong one is in the link.")},
    [DEFINED_SHARED] =
        {"shared",
         N_("{file} is the first shared library that exports {symbol}, and no object defines it.")},
    [DEFINED_DEFAULT] =
        {"default",
         N_("{file} has the default for the weak external {symbol}, and no object defines it.")},
    [DEFINED_BY_OPTION] = {"assigned",
                           N_("An option or a linker script gives {symbol} its value.")},
    [DEFINED_BY_LINKER] = {"linker", N_("The linker defines {symbol} itself.")},
    [UNDEFINED] = {"undefined", N_("Nothing in the link defines {symbol}.")},
    [UNDEFINED_WEAK] =
        {"weak-undefined",
         N_("Nothing in the link defines {symbol}. All references to it are weak, so it is null.")},
    [UNNEEDED] = {"unneeded", N_("Nothing in the link needs {symbol}.")},
    [LOST_AS_WEAK] = {"lost-weak", N_("{file} also defines {symbol}, but only weakly.")},
    [LOST_AS_COMMON] =
        {"lost-common",
         N_("{file} also defines {symbol}, but as a common symbol, which is merged with it.")},
    [LOST_AS_SHARED] = {"lost-shared",
                        N_("{file} also defines {symbol}, but is a shared library.")},
    [LOST_AS_LATER] = {"lost", N_("{file} also defines {symbol}, but that one is not used.")},
    [CLASHES] = {"duplicate", N_("{file} has a second strong definition of {symbol}.")},
    [OFFERED] = {"offered", N_("{file} defines {symbol}, but was not pulled in.")},
    [NEEDED_BY] = {"needed", N_("{file} needs {symbol}.")},
    [NEEDED_BY_OPTION] = {"required",
                          N_("The entry point, an option or a script asks for {symbol}.")},
    [PULLED_FOR] = {"pulled", N_("{file} was pulled in for {symbol}.")},
    [PULLED_WHOLE] = {"whole-archive", N_("{file} was pulled in by --whole-archive.")},
    [ON_LINE] = {"on-line", N_("{file} is on the link line.")},
    [DROPPED] = {"dropped", N_("{file} is on the line, but --as-needed dropped it.")},
    [NOT_PULLED] =
        {"not-pulled",
         N_("{file} was not pulled in: none of its names was undefined when the linker looked.")},
};

static const char *const keys[] = {"step", "file", "symbol", NULL};

static void tell(struct link_view *view, enum step step, const char *file, const char *symbol)
{
    if (view->as_records) {
        struct record record = record_start(view->out, view->format, keys);
        record_word(&record, steps[step].word);
        record_text(&record, file);
        record_text(&record, symbol);
        record_end(&record);
        return;
    }
    OL_LOCAL struct out text = {0};
    link_fill_in(view, &text, &(ol_finding){.file = file, .symbol = symbol},
                 _(steps[step].sentence));
    out_safe(view->out, out_string(&text));
    out_char(view->out, '\n');
}

static void tell_chain(struct link_view *view, const ol_input_file *input)
{
    for (; input->pulled_for; input = input->pulled_by) {
        tell(view, PULLED_FOR, input->name, input->pulled_for->name);
        tell(view, input->pulled_by ? NEEDED_BY : NEEDED_BY_OPTION,
             input->pulled_by ? input->pulled_by->name : NULL, input->pulled_for->name);
        if (!input->pulled_by)
            return;
    }
    tell(view,
         input->holder      ? PULLED_WHOLE
         : input->is_linked ? ON_LINE
                            : DROPPED,
         input->name, NULL);
}

static void tell_loser(struct link_view *view, const ol_trace_event *event)
{
    const ol_symbol *symbol = event->entry;
    enum step step = event->kind == OL_EVENT_DUPLICATE      ? CLASHES
                     : event->file->kind == OL_INPUT_SHARED ? LOST_AS_SHARED
                     : symbol->place == OL_SYMBOL_COMMON    ? LOST_AS_COMMON
                     : symbol->binding != OL_BIND_GLOBAL    ? LOST_AS_WEAK
                                                            : LOST_AS_LATER;
    tell(view, step, event->file->name, event->symbol->name);
}

static void tell_member(struct link_view *view, enum step step, const ol_input_file *archive,
                        size_t member, const char *symbol)
{
    OL_LOCAL struct out name = {0};
    out_printf(&name, "%s(%s)", archive->name, ol_archive_member_name(archive->archive, member));
    tell(view, step, out_string(&name), symbol);
}

static void tell_symbol(struct link_view *view, const ol_global_symbol *global)
{
    static const enum step by_state[] = {
        [OL_GLOBAL_UNUSED] = UNNEEDED,
        [OL_GLOBAL_WEAK_UNDEFINED] = UNDEFINED_WEAK,
        [OL_GLOBAL_UNDEFINED] = UNDEFINED,
        [OL_GLOBAL_DEFAULTED] = DEFINED_DEFAULT,
        [OL_GLOBAL_SHARED] = DEFINED_SHARED,
        [OL_GLOBAL_WEAK] = DEFINED_WEAK,
        [OL_GLOBAL_COMMON] = DEFINED_COMMON,
        [OL_GLOBAL_STRONG] = DEFINED_STRONG,
        [OL_GLOBAL_ASSIGNED] = DEFINED_BY_OPTION,
    };
    ol_link *link = view->link;
    enum step step = global->state > OL_GLOBAL_UNDEFINED ? by_state[global->state]
                     : global->is_provided               ? DEFINED_BY_LINKER
                     : global->is_needed                 ? UNDEFINED
                                                         : by_state[global->state];
    tell(view, step, global->defined_in ? global->defined_in->name : NULL, global->name);
    const ol_trace_event *event;
    for (size_t i = 0; (event = ol_link_event(link, i)); i++)
        if (event->symbol == global && event->kind > OL_EVENT_NEED && event->file &&
            event->file != global->defined_in && event->entry->place != OL_SYMBOL_UNDEFINED)
            tell_loser(view, event);
    const ol_input_file *archive;
    size_t member;
    for (size_t cursor = 0; (archive = ol_link_next_offer(link, global, &cursor, &member));)
        if (!ol_link_member(link, archive, member))
            tell_member(view, OFFERED, archive, member, global->name);

    /* A member is here for whichever of its names was needed first. */
    const ol_input_file *chain =
        global->defined_in && global->defined_in->holder ? global->defined_in : NULL;
    if (global->is_needed && !(chain && chain->pulled_for == global))
        tell(view, global->needed_by ? NEEDED_BY : NEEDED_BY_OPTION,
             global->needed_by ? global->needed_by->name : NULL, global->name);
    chain = chain ? chain : global->needed_by ? global->needed_by : global->defined_in;
    if (chain)
        tell_chain(view, chain);
}

static void separate(struct link_view *view, size_t *answers)
{
    if ((*answers)++ && !view->as_records)
        out_char(view->out, '\n');
}

/* The whole name, or its end after a slash. */
static bool names_file(const char *name, const char *path)
{
    size_t length = strlen(path), wanted = strlen(name);
    return ol_ends_with(path, name) && (length == wanted || path[length - wanted - 1] == '/');
}

static void tell_members(struct link_view *view, const ol_input_file *archive, const char *name,
                         size_t *answers)
{
    OL_LOCAL struct out whole = {0};
    bool is_named = names_file(name, archive->name), any_pulled = false;
    for (size_t i = 0; i < ol_archive_member_count(archive->archive); i++) {
        const ol_input_file *pulled = ol_link_member(view->link, archive, i);
        const char *member = ol_archive_member_name(archive->archive, i);
        out_clear(&whole);
        out_printf(&whole, "%s(%s)", archive->name, member);
        if (!(is_named && pulled) && !names_file(name, member) &&
            !names_file(name, out_string(&whole)))
            continue;
        any_pulled = true;
        separate(view, answers);
        if (pulled)
            tell_chain(view, pulled);
        else
            tell(view, NOT_PULLED, out_string(&whole), NULL);
    }
    if (is_named && !any_pulled) {
        separate(view, answers);
        tell(view, NOT_PULLED, archive->name, NULL);
    }
}

static bool demangles_to(struct link_view *view, const char *symbol, const char *name)
{
    unsigned flags = OL_DEMANGLE_LONG_NAMES | (strchr(name, '(') ? 0 : OL_DEMANGLE_NO_PARAMETERS);
    return ol_same(ol_demangle(symbol, flags, &view->demangled), name);
}

void link_print_why(struct link_view *view, const char *name)
{
    ol_link *link = view->link;
    size_t answers = 0;
    if (view->as_records)
        record_header(view->out, view->format, keys);
    const ol_global_symbol *exact = ol_link_find_symbol(link, name);
    const ol_global_symbol *global;
    for (size_t i = 0; (global = ol_link_symbol(link, i)); i++) {
        if (exact ? global == exact : demangles_to(view, global->name, name)) {
            separate(view, &answers);
            tell_symbol(view, global);
        }
    }
    const ol_input_file *input;
    for (size_t i = 0; (input = ol_link_file(link, i)); i++) {
        if (input->archive) {
            tell_members(view, input, name, &answers);
        } else if (!input->holder && !input->error.code && names_file(name, input->name)) {
            separate(view, &answers);
            tell_chain(view, input);
        }
    }
    if (!answers)
        report_failure(view->out, NULL,
                       _("no global symbol, file or member of this link is called %s"), name);
}
