/* -A on MIPS: the global offset tables. */
#include "readelf/attributes/attributes.h"

#include "read/elf/mips.h"
#include "readelf/symbol.h"

struct listing {
    struct view *view;
    ol_mips_got got;
    const char *value_title;
    const char *purposes[2];   /* of the reserved slots; may be NULL */
    const ol_relocations *plt; /* NULL for the table that $gp points into */
};

static void show_heading(const struct listing *listing, const char *title)
{
    int digits = 2 * listing->view->elf.word_size;
    out_printf(listing->view->out, " %s:\n  %*s%s %*s", title, digits, "Address",
               listing->plt ? "" : "     Access", digits, listing->value_title);
}

static void show_slot(const struct listing *listing, size_t slot)
{
    struct view *view = listing->view;
    uint64_t offset = slot * view->elf.word_size;
    out_text(view->out, "\n  ");
    out_address(view, listing->got.address + offset);
    if (!listing->plt && offset <= OL_MIPS_GP_OFFSET + INT16_MAX)
        out_printf(view->out, " %6d(gp)", (int)offset - OL_MIPS_GP_OFFSET);
    else if (!listing->plt)
        out_spaces(view->out, 11);
    out_char(view->out, ' ');
    out_address(view, ol_mips_got_slot(&view->elf, &listing->got, slot));
}

static void show_slot_symbol(const struct listing *listing, size_t index)
{
    struct view *view = listing->view;
    struct symbol symbol;
    struct word word;
    if (!read_symbol(view, loaded_symbols(view), index, &symbol)) {
        fault(view, &(ol_error){.code = OL_ERROR_BAD_DYNAMIC});
        return;
    }
    out_char(view->out, ' ');
    out_address(view, symbol.entry.st_value);
    out_printf(view->out, " %-7s", symbol_type(view, &symbol.entry, &word));
    const char *place = symbol_place(view, &symbol, &word);
    out_printf(view->out, " %3s ", place ? place : format_word(&word, "%u", symbol.section));
    out_column(view, or_corrupt(symbol.name),
               (is_64_bit(view) ? 83 : 27) + (listing->plt ? 11 : 0));
}

static void show_slots(const struct listing *listing)
{
    struct out *out = listing->view->out;
    const ol_mips_got *got = &listing->got;
    size_t slot = 0;
    if (slot < got->reserved_end) {
        show_heading(listing, "Reserved entries");
        out_text(out, listing->purposes[0] ? " Purpose" : "");
        for (; slot < got->reserved_end; slot++) {
            show_slot(listing, slot);
            if (listing->purposes[slot])
                out_printf(out, " %s", listing->purposes[slot]);
        }
        out_text(out, "\n\n");
    }
    if (slot < got->local_end) {
        show_heading(listing, "Local entries");
        for (; slot < got->local_end; slot++)
            show_slot(listing, slot);
        out_text(out, "\n\n");
    }
    if (slot < got->count) {
        show_heading(listing, listing->plt ? "Entries" : "Global entries");
        out_printf(out, " %*s Type    Ndx Name", 2 * listing->view->elf.word_size, "Sym.Val.");
        for (size_t i = 0; slot < got->count; slot++, i++) {
            show_slot(listing, slot);
            show_slot_symbol(listing,
                             listing->plt ? listing->plt->items[i].symbol : got->first_symbol + i);
        }
        out_text(out, "\n\n");
    }
}

static void show_main_got(struct view *view)
{
    struct listing listing = {.view = view, .value_title = "Value"};
    bool is_dynamic = dynamic_of(view)->entries.count;
    ol_error error;
    if (is_dynamic)
        listing = (struct listing){view, .value_title = "Initial",
                                   .purposes = {"Lazy resolver", "Module pointer (GNU extension)"}};
    if (!ol_elf_mips_got(&view->elf, dynamic_of(view), &listing.got, &error))
        fault(view, &error);
    if (!listing.got.count)
        return;
    out_printf(view->out, "\n%s GOT:\n Canonical gp value: ", is_dynamic ? "Primary" : "Static");
    out_address(view, listing.got.address + OL_MIPS_GP_OFFSET);
    out_text(view->out, "\n\n");
    show_slots(&listing);
}

void show_mips_gots(struct view *view)
{
    show_main_got(view);
    OL_LOCAL ol_relocations plt = {0};
    struct listing listing = {view, .value_title = "Initial",
                              .purposes = {"PLT lazy resolver", "Module pointer"}, .plt = &plt};
    ol_error error;
    if (!ol_elf_mips_plt_got(&view->elf, dynamic_of(view), &listing.got, &plt, &error))
        fault(view, &error);
    if (listing.got.count) {
        out_text(view->out, "\nPLT GOT:\n\n");
        show_slots(&listing);
    }
}
