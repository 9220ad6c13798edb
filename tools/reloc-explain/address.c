/* --at: what is at an address, whether or not a relocation wrote it. */
#include "reloc-explain/reloc.h"

#include "common/escape.h"
#include "common/record.h"
#include "layout/locate.h"

static void print_fact(struct out *out, const char *label, const char *text)
{
    const char *const labels[] = {_("Holds:"), _("Source:"), _("Input:"), _("Runs at:"),
                                  _("Stored at:")};
    print_label(out, label, widest_label(labels, OL_COUNT(labels)));
    out_safe(out, text);
    out_char(out, '\n');
}

static void write_address(struct out *text, uint64_t address, const ol_memory_region *region)
{
    out_prefixed_hex(text, address, false);
    if (region)
        out_printf(text, _(", in the region %s"), region->name);
}

static void print_location(struct page *page, const ol_location *location)
{
    const ol_output_section *output = location->output;
    const ol_use_site *source = &location->source;
    const char *name = location->symbol
                           ? shown_symbol(page, location->symbol)
                           : shown_pointee(page, &(ol_pointee){.string = location->string});
    OL_LOCAL struct out text = {0};
    if (name) {
        out_printf(&text, location->is_plt_entry ? _("the PLT entry of %s") : "%s", name);
        if (location->within)
            out_printf(&text, " + 0x%jx", (uintmax_t)location->within);
        print_fact(page->out, _("Holds:"), out_string(&text));
    }
    if (source->line) {
        out_clear(&text);
        out_printf(&text, "%s:%u", source->source, (unsigned)source->line);
        /* Without its mangled name, DWARF has only the last part of a function's. */
        if (source->function && location->symbol && !strstr(location->symbol, source->function))
            out_printf(&text, _(", in %s"), shown_symbol(page, source->function));
        print_fact(page->out, _("Source:"), out_string(&text));
    }
    if (location->file) {
        out_clear(&text);
        out_printf(&text, "%s  %s", location->file, location->section);
        print_fact(page->out, _("Input:"), out_string(&text));
    }
    if (output->region || output->load_offset) {
        out_clear(&text);
        write_address(&text, location->address, output->region);
        print_fact(page->out, _("Runs at:"), out_string(&text));
    }
    if (output->load_offset) {
        out_clear(&text);
        write_address(&text, location->address + output->load_offset, output->load_region);
        print_fact(page->out, _("Stored at:"), out_string(&text));
    }
}

void print_addresses(struct out *out, struct run *run, ol_layout *layout)
{
    struct page page = {out, .run = run};
    OL_LOCAL ol_locations found = {0};
    OL_EACH (given, &run->settings->filter.addresses) {
        uint64_t address = *given;
        ol_locate(layout, address, &found);
        if (!found.count && layout->inputs.count)
            out_printf(out, _("\n0x%jx is in no section.\n"), (uintmax_t)address);
        /* nm and most crash reports count from the start of the file. */
        if (!found.count && run->mode == MODE_LOADED) {
            ol_locate(layout, address += layout->base.value, &found);
            out_text(out,
                     found.count ? _("Counted from where the file is loaded, it is this:\n") : "");
        }
        OL_EACH (location, &found) {
            out_char(out, '\n');
            set_style(&page, STYLE_BOLD);
            out_sentence(out,
                         location->is_stored_there ? _("0x%jx is the load address of %s + 0x%jx")
                                                   : _("0x%jx is %s + 0x%jx"),
                         (uintmax_t)address, location->output->name,
                         (uintmax_t)(location->address - location->output->address));
            set_style(&page, STYLE_PLAIN);
            out_char(out, '\n');
            print_location(&page, location);
        }
    }
    free_page(&page);
}
