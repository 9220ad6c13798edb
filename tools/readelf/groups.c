/* -g: the sections that a linker keeps or drops together. */
#include "readelf/symbol.h"

#include "read/elf/members.h"

static void show_members(struct view *view, size_t section, const ol_elf_group *group)
{
    out_text(view->out, "   [Index]    Name\n");
    for (size_t i = 0; i < group->member_count; i++) {
        uint32_t member = ol_elf_group_member(&view->elf, group, i);
        if (member >= view->elf.section_count) {
            fault(view, &(ol_error){OL_ERROR_BAD_SECTION, {section}});
            continue;
        }
        out_text(view->out, "   [");
        out_decimal(view->out, member, 5);
        out_text(view->out, "]   ");
        out_section_name(view, member);
        out_char(view->out, '\n');
    }
}

static void show_group(struct view *view, size_t section)
{
    struct out *out = view->out;
    const GElf_Shdr *header = &view->elf.sections[section];
    ol_elf_group group;
    ol_error error;
    if (!ol_elf_group_of(&view->elf, section, &group, &error)) {
        fault(view, &error);
        return;
    }
    struct symbol signature;
    if (!read_symbol(view, linked_symbols(view, section), header->sh_info, &signature)) {
        fault(view, &(ol_error){OL_ERROR_BAD_SECTION, {section}});
        signature.name = NULL;
    }
    out_text(out, group.flags == GRP_COMDAT ? "\nCOMDAT " : "\n");
    if (group.flags > GRP_COMDAT)
        out_printf(out, "[0x%x: <unknown>]", group.flags);
    out_text(out, "group section [");
    out_decimal(out, section, 5);
    out_text(out, "] `");
    out_name(out, section_name(view, section));
    out_text(out, "' [");
    out_name(out, or_corrupt(signature.name));
    out_text(out, "] contains ");
    out_decimal(out, group.member_count, 0);
    out_text(out, " sections:\n");
    show_members(view, section, &group);
}

void show_groups(struct view *view)
{
    if (!ol_elf_find_section(&view->elf, SHT_GROUP))
        say_absent(view, "There are no section groups in this file.");
    for (size_t i = 1; i < view->elf.section_count; i++)
        if (view->elf.sections[i].sh_type == SHT_GROUP)
            show_group(view, i);
}
