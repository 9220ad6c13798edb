/* -u: ARM's unwind tables. */
#include "readelf/machine.h"

#include "read/elf/unwind.h"

static void out_place(struct out *out, const ol_unwind_place *place)
{
    out_text(out, "0x");
    out_hex(out, place->address, 0);
    if (!place->name)
        return;
    out_text(out, " <");
    out_name(out, place->name);
    if (place->past_name) {
        out_text(out, "+0x");
        out_hex(out, place->past_name, 0);
    }
    out_char(out, '>');
}

static void out_register(struct out *out, const char *before, const char *bank, unsigned number)
{
    out_text(out, before);
    out_text(out, bank);
    out_decimal(out, number, 0);
}

static void out_mask(struct out *out, const char *bank, uint64_t mask)
{
    for (const char *before = "pop {"; mask; mask &= mask - 1, before = ", ")
        out_register(out, before, bank, (unsigned)__builtin_ctzll(mask));
    out_char(out, '}');
}

static void out_run(struct out *out, const char *bank, const ol_unwind_step *step)
{
    out_register(out, "pop {", bank, step->first);
    if (step->last != step->first)
        out_register(out, "-", bank, step->last);
    out_char(out, '}');
}

static void show_step(struct out *out, const ol_unwind_step *step)
{
    static const char *const texts[] = {
        [OL_UNWIND_ADD] = "vsp = vsp + ",
        [OL_UNWIND_SUBTRACT] = "vsp = vsp - ",
        [OL_UNWIND_SET_FROM_REGISTER] = "vsp = r",
        [OL_UNWIND_POP_CORE] = "r",
        [OL_UNWIND_POP_WMMX_CONTROL] = "wCGR",
        [OL_UNWIND_POP_VFP] = "D",
        [OL_UNWIND_POP_WMMX] = "wR",
        [OL_UNWIND_POP_AUTHENTICATION] = "pop {ra_auth_code}",
        [OL_UNWIND_AUTHENTICATE_WITH_VSP] = "vsp as modifier for PAC validation",
        [OL_UNWIND_FINISH] = "finish",
        [OL_UNWIND_REFUSE] = "Refuse to unwind",
        [OL_UNWIND_RESERVED] = "[Reserved]",
        [OL_UNWIND_SPARE] = "[Spare]",
        [OL_UNWIND_UNKNOWN] = "[unsupported opcode]",
        [OL_UNWIND_TRUNCATED] = "[Truncated opcode]",
    };
    enum ol_unwind_action action = step->action;
    out_text(out, "  ");
    for (size_t i = 0; i < step->bytes.size; i++) {
        out_text(out, "0x");
        out_hex(out, step->bytes.data[i], 2);
        out_char(out, ' ');
    }
    if (step->bytes.size == 1 && action != OL_UNWIND_POP_VFP && action != OL_UNWIND_TRUNCATED)
        out_spaces(out, 5);
    if (action == OL_UNWIND_POP_CORE || action == OL_UNWIND_POP_WMMX_CONTROL)
        out_mask(out, texts[action], step->amount);
    else if (action == OL_UNWIND_POP_VFP || action == OL_UNWIND_POP_WMMX)
        out_run(out, texts[action], step);
    else
        out_text(out, texts[action]);
    if (action <= OL_UNWIND_SET_FROM_REGISTER)
        out_decimal(out, step->amount, 0);
    out_char(out, '\n');
}

static void show_entry(struct out *out, const ol_unwind_entry *entry)
{
    out_char(out, '\n');
    out_place(out, &entry->function);
    out_text(out, entry->form == OL_UNWIND_IN_TABLE ? ": @0x" : ": 0x");
    out_hex(out, entry->word, 0);
    if (entry->form == OL_UNWIND_REFUSED) {
        out_text(out, " [cantunwind]");
    } else if (entry->is_compact) {
        out_text(out, "\n  Compact model index: ");
        out_decimal(out, entry->model, 0);
        out_text(out, entry->model > OL_UNWIND_LAST_MODEL ? "\n  [reserved]" : "");
    } else {
        out_text(out, "\n  Personality routine: ");
        out_place(out, &entry->personality);
    }
    out_char(out, '\n');
    for (ol_cursor steps = {.rest = {entry->steps, entry->step_size}}; steps.rest.size;) {
        ol_unwind_step step = ol_unwind_take_step(&steps);
        show_step(out, &step);
    }
}

static void show_index(struct view *view, ol_unwinder *unwinder, size_t section)
{
    size_t count = section_bytes(view, section).size / OL_UNWIND_INDEX_ENTRY_SIZE;
    out_text(view->out, "\nUnwind section '");
    out_section_name(view, section);
    out_printf(view->out, "' at offset 0x%jx contains %zu %s:\n",
               (uintmax_t)view->elf.sections[section].sh_offset, count,
               plural(count, "entry", "entries"));
    for (size_t i = 0; i < count; i++) {
        ol_unwind_entry entry;
        ol_error error;
        if (ol_unwind_entry_at(unwinder, section, i, &entry, &error))
            show_entry(view->out, &entry);
        else
            fault(view, &error);
    }
    out_char(view->out, '\n');
}

static void show_arm_tables(struct view *view)
{
    ol_error error;
    ol_unwinder *unwinder = ol_unwinder_open(&view->elf, &error);
    if (!unwinder)
        fault(view, &error);
    for (size_t i = 1; unwinder && i < view->elf.section_count; i++)
        if (view->elf.sections[i].sh_type == SHT_ARM_EXIDX)
            show_index(view, unwinder, i);
    ol_unwinder_close(unwinder);
}

void show_unwind(struct view *view)
{
    uint16_t machine = view->elf.header.e_machine;
    struct word word;
    if (machine == EM_X86_64 || machine == EM_386)
        out_text(view->out, "No processor specific unwind information to decode\n");
    else if (machine != EM_ARM)
        out_printf(view->out,
                   "\nThe decoding of unwind sections for machine type %s is not currently "
                   "supported.\n",
                   machine_title(machine, &word));
    else if (ol_elf_find_section(&view->elf, SHT_ARM_EXIDX))
        show_arm_tables(view);
    else
        say_absent(view, "There are no unwind sections in this file.");
}
