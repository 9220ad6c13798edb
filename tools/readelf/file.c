/* One input: opens it, and runs the chosen views in GNU's order. */
#include "readelf/machine.h"

static const struct {
    uint32_t chosen_by;
    void (*show)(struct view *view);
} views[] = {
    {SHOW_HEADER, show_header},         {SHOW_SECTIONS, show_sections},
    {SHOW_GROUPS, show_groups},         {SHOW_SEGMENTS, show_segments},
    {SHOW_DYNAMIC, show_dynamic},       {SHOW_RELOCATIONS, show_relocations},
    {SHOW_UNWIND, show_unwind},         {SHOW_SYMBOLS | SHOW_DYNAMIC_SYMBOLS, show_symbols},
    {SHOW_HISTOGRAMS, show_histograms}, {SHOW_VERSIONS, show_versions},
    {SHOW_DUMPS, show_dumps},           {SHOW_NOTES, show_notes},
    {SHOW_ATTRIBUTES, show_attributes},
};

static const char *const windows_kinds[] = {
    [OL_FILE_COFF] = N_("is a Windows COFF object, not ELF; ol-objdump -x and ol-nm read it"),
    [OL_FILE_COFF_IMPORT] = N_("is a Windows import record, not ELF; ol-nm reads it"),
    [OL_FILE_PE] = N_("is a Windows program or DLL, not ELF; ol-objdump -x and ol-nm read it"),
};

void fault(struct view *view, const ol_error *error)
{
    for (size_t i = 0; i < OL_MIN(view->fault_count, REMEMBERED_FAULTS); i++)
        if (view->faults[i].code == error->code &&
            memcmp(view->faults[i].detail, error->detail, sizeof error->detail) == 0)
            return;
    view->faults[view->fault_count++ % REMEMBERED_FAULTS] = *error;
    report_error(view->out, view->file_name, error);
}

void say_absent(struct view *view, const char *sentence)
{
    if (!view->elf.damage.code)
        out_printf(view->out, "\n%s\n", sentence);
}

/* A dynamic section without its segment is not in force. */
static bool may_be_dynamic(const ol_elf *elf)
{
    for (size_t i = 0; i < elf->segment_count; i++)
        if (elf->segments[i].p_type == PT_DYNAMIC)
            return true;
    return elf->damage.code;
}

const ol_elf_dynamic *dynamic_of(struct view *view)
{
    ol_error error;
    if (!view->dynamic_is_read && may_be_dynamic(&view->elf) &&
        !ol_elf_dynamic_of(&view->elf, &view->dynamic, &error))
        fault(view, &error);
    view->dynamic_is_read = true;
    return &view->dynamic;
}

ol_bytes section_bytes(struct view *view, size_t section)
{
    ol_bytes bytes;
    ol_error error;
    if (!ol_elf_section_bytes(&view->elf, section, &bytes, &error))
        fault(view, &error);
    return bytes;
}

static void show_title(struct out *out, const struct input *input)
{
    if (!input->archive && !input->among_several)
        return;
    out_text(out, "\nFile: ");
    if (input->archive)
        out_member_title(out, input->archive, input->member);
    else
        out_name(out, input->file->name);
    out_char(out, '\n');
}

static bool open_elf(struct view *view, const ol_file *file)
{
    enum ol_file_kind kind = ol_file_kind(file);
    ol_error error = {OL_ERROR_WRONG_KIND, {kind}};
    if (kind == OL_FILE_ELF && ol_elf_open(&view->elf, file->bytes, &error))
        return true;
    if (OL_LOOKUP(windows_kinds, kind))
        report_failure(view->out, file->name, "%s", _(windows_kinds[kind]));
    else
        fault(view, &error);
    return false;
}

void show_file(struct out *out, const struct input *input, const void *settings)
{
    struct view view = {.out = out, .settings = settings, .file_name = input->file->name};
    if (shows(&view, SHOW_ARCHIVE_INDEX) && !input->archive)
        report_failure(out, view.file_name, _("is not an archive, so it has no index"));
    if (view.settings->views == SHOW_ARCHIVE_INDEX)
        return;
    bool as_gnu = view.settings->format == FORMAT_GNU;
    if (as_gnu)
        show_title(out, input);
    if (!open_elf(&view, input->file))
        return;
    view.machine = machine_for(view.elf.header.e_machine);

    for (size_t i = 0; as_gnu && i < OL_COUNT(views); i++)
        if (shows(&view, views[i].chosen_by))
            views[i].show(&view);
    if (!as_gnu)
        show_records(&view);
    if (view.elf.damage.code)
        fault(&view, &view.elf.damage);

    for (size_t i = 0; i < view.table_count; i++) {
        ol_elf_symbols_free(&view.tables[i].symbols);
        ol_elf_versions_free(&view.tables[i].versions);
    }
    free(view.dynamic.entries.items);
    free(view.demangled.items);
    out_free(&view.scratch);
    ol_elf_close(&view.elf);
}
