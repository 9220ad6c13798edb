/* The long view's words for what a relocation refers to: a symbol, a literal, a PLT entry or a
 * slot. */
#include "reloc-explain/long/long.h"

#include "common/escape.h"

/* Each takes the symbol, then its file. */
static const char *const origins[] = {
    [OL_ORIGIN_NO_SYMBOL] = N_("there is no symbol"),
    [OL_ORIGIN_SECTION] = NULL,
    [OL_ORIGIN_MERGED] = N_("%s of %s; the linker merged equal pieces, and this one is here"),
    [OL_ORIGIN_FOLDED] = N_("%s of %s, whose section was folded into an identical one"),
    [OL_ORIGIN_IDENTICAL] = N_("%s of %s, whose section was folded into an identical one"),
    [OL_ORIGIN_FRAMES] = N_("%s of %s, which the linker rearranged"),
    [OL_ORIGIN_ABSOLUTE] = N_("%s, an absolute symbol of %s"),
    [OL_ORIGIN_COMMON] = N_("%s, a common symbol of %s, for which the linker makes room"),
    [OL_ORIGIN_ASSIGNED] = N_("%s, from --defsym"),
    [OL_ORIGIN_LINKER] = N_("%s, which the linker or its script defines"),
    [OL_ORIGIN_OUTPUT] = N_("%s, from the output's symbol table"),
    [OL_ORIGIN_COPY] = N_("the program's copy of %s, which the loader fills from %s"),
    [OL_ORIGIN_LIBRARY] = N_("%s, in %s"),
    [OL_ORIGIN_IMPORT] = N_("%s, which the linker makes for a symbol of %s"),
    [OL_ORIGIN_AUTO_IMPORT] = N_("the slot of %s, which stands in for that variable of a DLL"),
    [OL_ORIGIN_WEAK_ZERO] = N_("%s is weak and nothing defines it"),
    [OL_ORIGIN_UNDEFINED] = N_("no definition of %s was found"),
};

static void print_pointee(struct page *page, const ol_pointee *pointee, size_t indent)
{
    const char *name = shown_pointee(page, pointee);
    if (!name)
        return;
    OL_LOCAL struct out brief = {0};
    out_short_name(&brief, name, screen_room(indent));
    next_line(page->out, indent);
    out_printf(page->out,
               !pointee->symbol   ? _("the relocation points to the string %s")
               : !pointee->within ? _("the relocation points to %s")
                                  : _("the relocation points to %s + 0x%jx"),
               out_string(&brief), (uintmax_t)pointee->within);
}

/* The title has had more room for the name. */
static const char *brief_symbol(struct page *page, const ol_site *site)
{
    out_clear(&page->scratch);
    if (site->symbol && site->symbol->kind == OL_KIND_SECTION)
        out_short_section(&page->scratch, site->symbol->name, page->run->settings->demangle,
                          screen_columns() / 2);
    else if (site->symbol)
        out_short_name(&page->scratch, shown_symbol(page, site->symbol->name),
                       screen_columns() / 2);
    return out_string(&page->scratch);
}

static void describe_symbol(struct lesson *lesson)
{
    struct page *page = lesson->page;
    const ol_site *site = &lesson->row->site;
    const ol_target *target = &site->target;
    OL_LOCAL struct out section = {0};
    const char *name = brief_symbol(page, site);
    const char *file =
        lesson->summary->defined_in ? lesson->summary->defined_in : _("a shared library");
    if (target->origin == OL_ORIGIN_SECTION && target->definition->kind == OL_KIND_SECTION)
        out_sentence(page->out, _("the start of %s of %s"), name, file);
    else if (target->origin == OL_ORIGIN_SECTION)
        out_sentence(page->out,
                     ol_target_is_ifunc(target)
                         ? _("the resolver of the ifunc %s, at %s+0x%jx of %s")
                         : _("%s, at %s+0x%jx of %s"),
                     name, brief_section(lesson, &section, ol_target_section(target)->name),
                     (uintmax_t)target->definition->value, file);
    else if (lesson->row->note == OL_NOTE_IN_LIBRARY_AT)
        out_sentence(page->out, _("%s, at 0x%jx from the load address of %s"), name,
                     (uintmax_t)target->definition->value, file);
    else
        out_sentence(page->out, _(origins[target->origin]), name, file);
}

/* Follows S through any thunk and slot into the DLL. */
static void describe_import(struct lesson *lesson, size_t indent)
{
    struct page *page = lesson->page;
    const ol_row *row = lesson->row;
    ol_fact address = row->site.target.place.address;
    const ol_pe_import *import = address.is_known && row->site.target.name
                                     ? ol_import_behind(row->layout, address.value)
                                     : NULL;
    if (!import)
        return;
    OL_LOCAL struct out name = {0}, brief = {0};
    write_import(&name, import);
    out_short_name(&brief, shown_symbol(page, out_string(&name)), screen_columns() / 2);
    next_line(page->out, indent);
    if (import->slot != address.value) {
        out_printf(page->out, _("it is a thunk, which jumps through the import slot at 0x%jx"),
                   (uintmax_t)import->slot);
        next_line(page->out, indent);
    }
    out_sentence(page->out,
                 import->is_delayed
                     ? _("the first call fills the slot with the address of %s in %s")
                     : _("the loader fills the slot with the address of %s in %s"),
                 out_string(&brief), import->dll);
}

void describe_slot(struct lesson *lesson, uint64_t address)
{
    const ol_layout *layout = lesson->row->layout;
    const ol_relocation *dynamic = ol_dynamic_relocation_at(layout, address);
    const ol_reloc_type *type = dynamic ? ol_arch_type(layout->arch, dynamic->type) : NULL;
    const ol_output_section *output = ol_output_at(layout, address);
    if (type)
        out_printf(lesson->page->out, _("the slot is at 0x%jx, and the loader fills it by %s"),
                   (uintmax_t)address, type->name);
    else
        out_printf(lesson->page->out, _("the slot is at 0x%jx, and holds 0x%jx"),
                   (uintmax_t)address,
                   (uintmax_t)(output ? ol_output_word(layout, output, address) : 0));
}

void describe_destination(struct lesson *lesson, enum ol_letter letter, size_t indent)
{
    struct page *page = lesson->page;
    const ol_row *row = lesson->row;
    const ol_working *working = &row->working;
    const ol_target *target = &row->site.target;
    bool is_known = ol_working_knows(working, letter);
    bool is_direct = !is_known || (target->place.address.is_known &&
                                   working->values[letter] == target->place.address.value);
    if (letter == OL_LETTER_L && row->note == OL_NOTE_SHORTCUT) {
        out_text(page->out, _("where the jump at the target leads"));
    } else if (letter == OL_LETTER_L &&
               (ol_row_is_thunked(row) || row->note == OL_NOTE_NEEDS_STUB)) {
        out_text(page->out, _("the linker's own code that the branch goes to"));
    } else if (target->origin == OL_ORIGIN_WEAK_ZERO && is_known &&
               working->values[letter] == row->site.place.address.value) {
        out_sentence(
            page->out,
            _("%s is weak and nothing defines it; 0 may be out of reach, so it counts as P"),
            brief_symbol(page, &row->site));
    } else if (target->has_plt && !is_direct) {
        out_sentence(page->out, _("the PLT entry of %s, which jumps through a slot of the GOT"),
                     brief_symbol(page, &row->site));
        const ol_plt_entry *entry = ol_plt_entry_at(&row->layout->plt, working->values[letter]);
        if (entry) {
            next_line(page->out, indent);
            describe_slot(lesson, entry->slot);
        }
    } else {
        describe_symbol(lesson);
        describe_import(lesson, indent);
        if (letter == OL_LETTER_L && is_known) {
            next_line(page->out, indent);
            out_text(page->out, _("it needs no PLT entry, so L = S"));
        }
        print_pointee(page, &lesson->pointee, indent);
    }
}

void describe_partner(struct lesson *lesson, enum ol_letter letter, size_t indent)
{
    const ol_row *partner = lesson->row->partner;
    if (!partner) {
        out_text(lesson->page->out, _("the relocation that the symbol should label"));
        return;
    }
    const ol_site *site = &partner->site;
    out_sentence(lesson->page->out,
                 letter == OL_LETTER_HI
                     ? _("the value of the %s at 0x%jx, which the symbol labels, against %s")
                     : _("S + A of the %s at 0x%jx, which the symbol labels, against %s"),
                 partner->type->name, (uintmax_t)site->place.address.value,
                 site->symbol ? brief_symbol(lesson->page, site) : "0");
    ol_pointee pointee = pointee_of(lesson->page, partner);
    print_pointee(lesson->page, &pointee, indent);
}
