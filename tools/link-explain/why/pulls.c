/* What the resolver knows: which definition won, and the chain of members that were pulled in. */
#include "link-explain/why/why.h"

void tell_pulls(struct link_view *view, const ol_input_file *input)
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

void tell_definition(struct link_view *view, const ol_global_symbol *global)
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
}

/* A member is here for whichever of its names was needed first. */
void tell_first_need(struct link_view *view, const ol_global_symbol *global)
{
    const ol_input_file *chain =
        global->defined_in && global->defined_in->holder ? global->defined_in : NULL;
    if (global->is_needed && !(chain && chain->pulled_for == global))
        tell(view, global->needed_by ? NEEDED_BY : NEEDED_BY_OPTION,
             global->needed_by ? global->needed_by->name : NULL, global->name);
    chain = chain ? chain : global->needed_by ? global->needed_by : global->defined_in;
    if (chain)
        tell_pulls(view, chain);
}
