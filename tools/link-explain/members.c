/* --members */
#include "link-explain/view.h"

void link_print_members(struct link_view *view)
{
    static const char *const keys[] = {"archive", "member", "symbol", "needed_by", NULL};
    if (view->as_records)
        record_header(view->out, view->format, keys);
    const ol_input_file *input;
    for (size_t i = 0; (input = ol_link_file(view->link, i)); i++) {
        if (!input->holder || !input->is_linked)
            continue;
        if (!view->as_records) {
            out_short_path(view->out, input->name, screen_columns());
            out_char(view->out, '\n');
            continue;
        }
        struct record record = record_start(view->out, view->format, keys);
        record_text(&record, input->holder->name);
        record_text(&record, input->member);
        record_text(&record, input->pulled_for ? input->pulled_for->name : NULL);
        record_text(&record, input->pulled_by ? input->pulled_by->name : NULL);
        record_end(&record);
    }
}
