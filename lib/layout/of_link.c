/* The best layout that a link allows. */
#include "layout/linked/linked.h"

/* A model takes archives and shared libraries too, but only objects can be found in an output. */
static bool is_usable(ol_file *file, bool for_model)
{
    enum ol_file_kind kind = ol_file_kind(file);
    if (for_model)
        return kind >= OL_FILE_ELF && kind <= OL_FILE_ARCHIVE;
    ol_object *object = ol_object_open(file, &(ol_error){0});
    bool is_relocatable = object && object->header.kind == OL_OBJECT_RELOCATABLE;
    ol_object_close(object);
    return is_relocatable;
}

static ol_layout *of_own_files(ol_link *link)
{
    const ol_link_line *line = &link->run.line;
    OL_LOCAL OL_VECTOR(ol_file *) files = {0};
    OL_EACH (item, &line->items) {
        ol_file *file = item->kind == OL_ITEM_FILE && ol_link_line_is_own(line, item->value)
                            ? ol_open_on_line(line, item->value, &(ol_error){0})
                            : NULL;
        if (file && is_usable(file, !link->output))
            OL_PUSH(&files, file);
        else
            ol_file_close(file);
    }
    ol_layout *layout = link->output ? ol_linked_layout(&(ol_linked_request){
                                           link, link->output, NULL, files.items, files.count})
                                     : ol_layout_model(files.items, files.count, NULL);
    OL_EACH (file, &files)
        ol_file_close(*file);
    return layout;
}

static ol_layout *best_layout(ol_link *link)
{
    bool has_map = ol_link_output(link) && link->run.map;
    if (ol_link_failure(link))
        return NULL;
    return ol_allocated(has_map
                            ? ol_linked_layout(&(ol_linked_request){link, .output = link->output})
                            : of_own_files(link));
}

ol_layout *ol_layout_of_link(ol_link *link)
{
    OL_LINK_ENTER(link, NULL);
    return best_layout(link);
}
