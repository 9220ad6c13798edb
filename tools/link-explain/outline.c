/* What the views of a finished link start from: its outline, and the graph of its sections. */
#include "link-explain/view.h"

#include "common/error_text.h"

static void report_problem(struct link_view *view, const ol_problem *problem)
{
    OL_LOCAL struct out text = {0};
    describe_problem(&text, problem);
    report(problem->is_warning ? SEVERITY_NOTE : SEVERITY_FAILURE, view->out,
           problem->file ? problem->file : _("the linker's map"), "%s", out_string(&text));
}

static bool keep_if_sound(struct link_view *view, const ol_problem *problem, bool is_needed)
{
    if (!problem->error.code)
        return view->outline;
    if (is_needed)
        report_problem(view, problem);
    ol_outline_free(view->outline);
    view->outline = NULL;
    return false;
}

void link_outline_link(struct link_view *view, bool is_needed)
{
    ol_problem problem;
    view->output_name = view->outcome->output;
    view->outline = ol_outline_of_link(view->link, &problem);
    check_link(view->link);
    if (is_needed && !view->outline && !problem.error.code)
        report_note(
            view->out, NULL,
            ol_link_output(view->link)
                ? _("there is no layout, because this mold crashes when it writes a map of this "
                    "link; try another linker")
                : _("there is no layout, because the linker stops before it makes one"));
    keep_if_sound(view, &problem, is_needed);
}

bool link_outline_files(struct link_view *view, const char *output, const char *map)
{
    ol_problem problem = {.file = view->output_name = output};
    ol_file *image = ol_file_open(output, &problem.error);
    ol_file *text = image ? ol_file_open(problem.file = map, &problem.error) : NULL;
    if (text)
        view->outline = ol_outline_of_files(image, text, &problem);
    bool ok = keep_if_sound(view, &problem, true);
    ol_file_close(text);
    ol_file_close(image);
    return ok;
}

ol_graph *link_graph(struct link_view *view, bool with_dropped, bool is_needed)
{
    ol_graph *graph = ol_graph_of(view->outline, with_dropped);
    const ol_problem *problem;
    for (size_t i = 0; is_needed && (problem = ol_layout_problem(view->outline->layout, i)); i++)
        report_problem(view, problem);
    return graph;
}

void link_write_use(struct out *out, const ol_memory_region *region, size_t columns)
{
    OL_LOCAL struct out used = {0}, length = {0};
    link_print_count(&used, region->used, columns);
    link_print_count(&length, region->length, 0);
    out_printf(out, _("%s of %s bytes"), out_string(&used), out_string(&length));
    if (region->used > region->length) {
        out_clear(&used);
        link_print_count(&used, region->used - region->length, 0);
        out_printf(out, _(", which is %s too many"), out_string(&used));
    } else if (region->length) {
        out_printf(out, " (%.1f%%)", 100.0 * (double)region->used / (double)region->length);
    }
}

void link_print_regions(struct link_view *view)
{
    enum { WIDEST_NAME = 24 };
    const ol_memory_regions *regions = &view->outline->regions;
    OL_LOCAL struct out used = {0};
    size_t name_width = 0, used_width = 0;
    OL_EACH (region, regions) {
        out_clear(&used);
        link_print_count(&used, region->used, 0);
        name_width = OL_MAX(name_width, strnlen(region->name, WIDEST_NAME));
        used_width = OL_MAX(used_width, out_columns(&used));
    }
    OL_EACH (region, regions) {
        out_sentence(view->out, "%-*s ", (int)name_width, region->name);
        out_hang(view->out);
        link_write_use(view->out, region, used_width);
        out_char(view->out, '\n');
    }
}

void link_write_segment(struct out *out, ol_segment segment)
{
    out_printf(out, _("Segment at 0x%jx, %c%c%c"), (uintmax_t)segment.address,
               segment.is_readable ? 'r' : '-', segment.is_writable ? 'w' : '-',
               segment.is_executable ? 'x' : '-');
}

void link_write_load_address(struct out *out, const ol_output_section *section)
{
    const ol_memory_region *region = section->load_region;
    out_printf(out, region ? _("(stored at 0x%jx, in %s)") : _("(stored at 0x%jx)"),
               (uintmax_t)(section->address + section->load_offset), region ? region->name : "");
}

enum content link_content_of(const ol_output_section *section)
{
    return section->flags & OL_SECTION_CODE        ? CONTENT_CODE
           : !(section->flags & OL_SECTION_STORED) ? CONTENT_ZEROS
           : section->flags & OL_SECTION_WRITE     ? CONTENT_DATA
                                                   : CONTENT_CONSTANTS;
}
