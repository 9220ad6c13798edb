/* The best layout that a link allows. */
#include "layout/linked/linked.h"

/* A model takes archives and shared libraries too, but only objects can be found in an output. */
static bool is_usable(ol_file *file, bool for_model)
{
    enum ol_file_kind kind = ol_file_kind(file);
    if (for_model)
        return kind >= OL_FILE_ELF && kind <= OL_FILE_ARCHIVE && kind != OL_FILE_PE;
    ol_object *object = ol_object_open(file, &(ol_error){0});
    bool is_relocatable = object && object->header.kind == OL_OBJECT_RELOCATABLE;
    ol_object_close(object);
    return is_relocatable;
}

static ol_layout *of_own_files(ol_link *link, ol_file *output)
{
    const ol_link_line *line = &link->run.line;
    OL_LOCAL OL_VECTOR(ol_file *) files = {0};
    OL_EACH (item, &line->items) {
        ol_file *file = item->kind == OL_ITEM_FILE && ol_link_line_is_own(line, item->value)
                            ? ol_open_on_line(line, item->value, &(ol_error){0})
                            : NULL;
        if (file && is_usable(file, !output))
            OL_PUSH(&files, file);
        else
            ol_file_close(file);
    }
    ol_layout *layout = output ? ol_linked_layout(&(ol_linked_request){
                                     link, output, .files = files.items, .count = files.count})
                               : ol_layout_model(files.items, files.count, NULL);
    OL_EACH (file, &files)
        ol_file_close(*file);
    return layout;
}

static bool have_same_addresses(const ol_link_map *a, const ol_link_map *b)
{
    for (size_t i = 0; i < OL_MIN(a->sections.count, b->sections.count); i++) {
        const ol_map_section *one = &a->sections.items[i], *other = &b->sections.items[i];
        if (one->address != other->address || one->load_address != other->load_address ||
            (one->address && one->size != other->size))
            return false;
    }
    return true;
}

static ol_layout *best_layout(ol_link *link)
{
    ol_linked_request request = {link, ol_link_output(link), .map = ol_link_map_of(link)};
    bool is_raw = request.output && ol_file_kind(request.output) != OL_FILE_ELF;
    /* GNU ld makes a raw image in another way than ELF, and lld a PE image that has symbols. Their
     * maps have those. */
    bool has_telling_map =
        is_raw && request.map && (request.map->is_generic || request.map->linker->is_for_windows);
    ol_product revealed = has_telling_map ? (ol_product){0} : ol_link_reveal(link);
    if (ol_link_failure(link))
        return NULL;
    bool is_elf = revealed.output && ol_file_kind(revealed.output) == OL_FILE_ELF;
    if (is_elf && (!is_raw || !request.map)) {
        request.output = revealed.output;
        request.map = revealed.map;
    } else if (is_elf && revealed.map && have_same_addresses(request.map, revealed.map)) {
        request.image = request.output;
        request.output = revealed.output;
    }
    return ol_allocated(request.map || link->map_error.code ? ol_linked_layout(&request)
                                                            : of_own_files(link, request.output));
}

ol_layout *ol_layout_of_link(ol_link *link)
{
    OL_LINK_ENTER(link, NULL);
    return best_layout(link);
}
