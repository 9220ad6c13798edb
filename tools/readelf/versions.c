/* -V: each symbol's version, the versions that the file defines, and those that it needs. */
#include "readelf/symbol.h"

enum { VERSIONS_ON_A_LINE = 4, CELL_WIDTH = 18, NAME_WIDTH = 12 };

static void show_title(struct view *view, const char *kind, size_t index, size_t count)
{
    const GElf_Shdr *section = &view->elf.sections[index];
    out_printf(view->out, "\nVersion %s section '", kind);
    out_section_name(view, index);
    out_printf(view->out, "' contains %zu %s:\n Addr: 0x%016jx  Offset: 0x%08jx  Link: %u (", count,
               plural(count, "entry", "entries"), (uintmax_t)section->sh_addr,
               (uintmax_t)section->sh_offset, section->sh_link);
    out_section_name(view, section->sh_link);
    out_text(view->out, ")\n");
}

static void out_flags(struct out *out, unsigned flags)
{
    static const char *const names[] = {"BASE", "WEAK", "INFO", NULL};
    out_text(out, flags ? "  Flags: " : "  Flags: none");
    uint64_t unnamed = out_bit_names(out, flags, names, " | ");
    if (unnamed)
        out_text(out, unnamed == flags ? "<unknown>" : " | <unknown>");
}

static void show_definitions(struct view *view, const ol_elf_versions *versions)
{
    struct out *out = view->out;
    OL_EACH (record, &versions->definitions) {
        const GElf_Verdef *definition = &record->definition;
        out_printf(out, "  %#06jx: Rev: %d", (uintmax_t)record->offset, definition->vd_version);
        out_flags(out, definition->vd_flags);
        out_printf(out, "  Index: %d  Cnt: %d  Name: ", definition->vd_ndx, definition->vd_cnt);
        for (size_t i = 0; i < record->name_count; i++) {
            const ol_elf_version_name *name = &versions->names.items[record->first_name + i];
            if (i)
                out_printf(out, "\n  %#06jx: Parent %zu: ", (uintmax_t)name->offset, i);
            out_name(out, or_corrupt(name->name));
        }
        out_char(out, '\n');
    }
}

static void show_needs(struct view *view, const ol_elf_versions *versions)
{
    struct out *out = view->out;
    OL_EACH (record, &versions->needs) {
        out_printf(out, "  %#06jx: Version: %d  File: ", (uintmax_t)record->offset,
                   record->need.vn_version);
        out_name(out, record->file);
        out_printf(out, "  Cnt: %d\n", record->need.vn_cnt);
        for (size_t i = 0; i < record->name_count; i++) {
            const ol_elf_version_name *name = &versions->names.items[record->first_name + i];
            out_printf(out, "  %#06jx:   Name: ", (uintmax_t)name->offset);
            out_name(out, or_corrupt(name->name));
            out_flags(out, name->need.vna_flags);
            out_printf(out, "  Version: %d\n", name->need.vna_other);
        }
    }
}

/* GNU pads a name that is too long by as much as it is too long. */
static void out_cell(struct out *out, const ol_elf_versions *versions, uint16_t entry)
{
    const ol_elf_version *version = ol_elf_version_at(versions, entry);
    const char *name = entry == VER_NDX_LOCAL         ? "*local*"
                       : entry == VER_NDX_GLOBAL      ? "*global*"
                       : version && !version->is_base ? version->name
                                                      : NULL;
    ptrdiff_t length = out_number(out, entry & OL_VERSION_INDEX, 16, 4, ' ') + 1;
    out_char(out, entry & OL_VERSION_HIDDEN ? 'h' : ' ');
    if (!name) {
        out_spaces(out, CELL_WIDTH - length);
        return;
    }
    out_char(out, '(');
    length = (ptrdiff_t)out_name(out, name);
    out_char(out, ')');
    out_spaces(out, labs(NAME_WIDTH - length) - 1);
}

static void show_symbol_versions(struct view *view, size_t section, const ol_elf_versions *versions)
{
    const ol_elf_symbols *symbols = &linked_symbols(view, section)->symbols;
    size_t count = symbols->version_count;
    show_title(view, "symbols", section, count);
    for (size_t i = 0; i < count; i++) {
        if (i % VERSIONS_ON_A_LINE == 0) {
            out_text(view->out, "  ");
            out_hex(view->out, i, 3);
            out_char(view->out, ':');
        }
        out_cell(view->out, versions, ol_elf_symbol_version(symbols, i));
        if ((i + 1) % VERSIONS_ON_A_LINE == 0 || i + 1 == count)
            out_char(view->out, '\n');
    }
}

/* Only the first section of each type counts, here as for the loader. */
void show_versions(struct view *view)
{
    const ol_elf *elf = &view->elf;
    size_t symbols = ol_elf_find_section(elf, SHT_GNU_versym);
    size_t definitions = ol_elf_find_section(elf, SHT_GNU_verdef);
    size_t needs = ol_elf_find_section(elf, SHT_GNU_verneed);
    if (!symbols && !definitions && !needs)
        say_absent(view, "No version information found in this file.");
    ol_elf_versions versions;
    ol_error error;
    if (!ol_elf_versions_of(elf, &versions, &error))
        fault(view, &error);
    for (size_t i = 1; i < elf->section_count; i++) {
        if (i == symbols) {
            show_symbol_versions(view, i, &versions);
        } else if (i == definitions) {
            show_title(view, "definition", i, elf->sections[i].sh_info);
            show_definitions(view, &versions);
        } else if (i == needs) {
            show_title(view, "needs", i, elf->sections[i].sh_info);
            show_needs(view, &versions);
        }
    }
    ol_elf_versions_free(&versions);
}
