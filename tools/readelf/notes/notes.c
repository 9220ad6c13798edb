/* -n: the notes. */
#include "readelf/notes/notes.h"

#include "read/elf/members.h"

enum { STAPSDT_PROBE = 3, GO_BUILD_ID = 4 };

static void out_payload_text(struct out *out, const char *label, ol_bytes payload)
{
    const char *text = (const char *)payload.data;
    out_text(out, label);
    out_escaped(out, text, payload.size ? strnlen(text, payload.size) : 0, ESCAPE_CARET);
    out_char(out, '\n');
}

static void out_payload_bytes(struct out *out, const char *label, ol_bytes payload)
{
    out_text(out, label);
    out_hex_bytes(out, payload, ' ');
    out_text(out, payload.size ? " \n" : "\n");
}

static bool show_abi_tag(struct view *view, const ol_elf_note *note)
{
    static const char *const systems[] = {"Linux",  "Hurd",     "Solaris", "FreeBSD",
                                          "NetBSD", "Syllable", "NaCl",    "Unknown"};
    uint32_t words[4];
    if (!ol_elf_note_words(&view->elf, note, words, OL_COUNT(words))) {
        out_text(view->out, "    <corrupt GNU_ABI_TAG>\n");
        return false;
    }
    out_printf(view->out, "    OS: %s, ABI: %u.%u.%u\n",
               systems[OL_MIN(words[0], OL_COUNT(systems) - 1)], words[1], words[2], words[3]);
    return true;
}

static bool show_capabilities(struct view *view, const ol_elf_note *note)
{
    uint32_t words[2];
    if (!ol_elf_note_words(&view->elf, note, words, OL_COUNT(words)))
        return false;
    out_printf(view->out, "      Hardware Capabilities: num entries: %u, enabled mask: %x\n",
               words[0], words[1]);
    return true;
}

static bool show_build_id(struct view *view, const ol_elf_note *note)
{
    out_text(view->out, "    Build ID: ");
    out_hex_bytes(view->out, note->payload, 0);
    out_char(view->out, '\n');
    return true;
}

static bool show_gold_version(struct view *view, const ol_elf_note *note)
{
    out_payload_text(view->out, "    Version: ", note->payload);
    return true;
}

static bool show_packaging(struct view *view, const ol_elf_note *note)
{
    out_payload_text(view->out, "    Packaging Metadata: ", note->payload);
    return true;
}

static bool show_probe(struct view *view, const ol_elf_note *note)
{
    struct out *out = view->out;
    int digits = 2 * view->elf.word_size;
    ol_elf_probe probe;
    if (!ol_elf_probe_of(&view->elf, note, &probe))
        return false;
    out_text(out, "    Provider: ");
    out_name(out, probe.provider);
    out_text(out, "\n    Name: ");
    out_name(out, probe.name);
    out_printf(out, "\n    Location: 0x%0*jx, Base: 0x%0*jx, Semaphore: 0x%0*jx\n    Arguments: ",
               digits, (uintmax_t)probe.location, digits, (uintmax_t)probe.base, digits,
               (uintmax_t)probe.semaphore);
    out_name(out, probe.arguments);
    out_char(out, '\n');
    return true;
}

static const struct kind {
    const char *owner;
    uint32_t type;
    const char *title;
    bool (*show)(struct view *view, const ol_elf_note *note);
} kinds[] = {
    {"GNU", NT_GNU_ABI_TAG, "NT_GNU_ABI_TAG (ABI version tag)", show_abi_tag},
    {"GNU", NT_GNU_HWCAP, "NT_GNU_HWCAP (DSO-supplied software HWCAP info)", show_capabilities},
    {"GNU", NT_GNU_BUILD_ID, "NT_GNU_BUILD_ID (unique build ID bitstring)", show_build_id},
    {"GNU", NT_GNU_GOLD_VERSION, "NT_GNU_GOLD_VERSION (gold version)", show_gold_version},
    {"GNU", NT_GNU_PROPERTY_TYPE_0, "NT_GNU_PROPERTY_TYPE_0", show_properties},
    {"FDO", NT_FDO_PACKAGING_METADATA, "FDO_PACKAGING_METADATA", show_packaging},
    {"stapsdt", STAPSDT_PROBE, "NT_STAPSDT (SystemTap probe descriptors)", show_probe},
    {"CORE", NT_FILE, "NT_FILE (mapped files)", show_mapped_files},
};

/* GNU gives these titles whoever the owner is. */
static const struct name other_types[] = {
    {NT_VERSION, "NT_VERSION (version)"},
    {2, "NT_ARCH (architecture)"},
    {GO_BUILD_ID, "GO BUILDID"},
    {OL_NT_BUILD_ATTRIBUTE_OPEN, "OPEN"},
    {OL_NT_BUILD_ATTRIBUTE_FUNCTION, "func"},
    {0},
};

static const struct kind *kind_of(const ol_elf_note *note)
{
    for (const struct kind *kind = kinds; kind < kinds + OL_COUNT(kinds); kind++)
        if (kind->type == note->type && ol_elf_note_is_from(note, kind->owner))
            return kind;
    return NULL;
}

void out_size_and_title(struct view *view, const ol_elf_note *note, const char *title)
{
    struct word word;
    if (!title)
        title =
            name_in(view->elf.header.e_type == ET_CORE ? core_note_types : other_types, note->type);
    out_printf(view->out, " 0x%08zx\t%s%c", note->payload.size,
               title ? title : format_word(&word, "Unknown note type: (0x%08x)", note->type),
               view->settings->wide ? '\t' : '\n');
}

static void out_owner(struct view *view, ol_bytes owner)
{
    OL_LOCAL struct out name = {0};
    if (owner.size)
        out_bytes(&name, owner.data, owner.size);
    out_text(view->out, "  ");
    out_column(view, owner.size ? out_string(&name) : "(NONE)", -OWNER_WIDTH);
}

static bool show_note(struct view *view, const ol_elf_note *note)
{
    const struct kind *kind = kind_of(note);
    out_owner(view, note->owner);
    out_size_and_title(view, note, kind ? kind->title : NULL);
    if (kind)
        return kind->show(view, note);
    if (ol_elf_note_is_from(note, "GNU"))
        out_payload_bytes(view->out, "    Description data: ", note->payload);
    else if (note->payload.size && !ol_elf_note_is_from(note, "CORE") &&
             !ol_elf_note_is_from(note, "FDO"))
        out_payload_bytes(view->out, "   description data: ", note->payload);
    else if (view->settings->wide)
        out_char(view->out, '\n');
    return true;
}

static bool show_list(struct view *view, ol_bytes bytes, uint64_t alignment)
{
    ol_elf_notes notes = ol_elf_notes_in(&view->elf, bytes, alignment);
    ol_elf_build_attribute attribute, ranges[2] = {0};
    bool valid = true;
    out_text(view->out, "  Owner                Data size \tDescription\n");
    for (ol_elf_note note; ol_elf_take_note(&notes, &note);) {
        if (ol_elf_build_attribute_of(&view->elf, &note, &attribute))
            show_build_attribute(view, &note, &attribute,
                                 &ranges[note.type == OL_NT_BUILD_ATTRIBUTE_FUNCTION]);
        else
            valid &= show_note(view, &note);
    }
    return valid && !notes.failed;
}

static void show_section(struct view *view, size_t section)
{
    ol_bytes bytes = section_bytes(view, section);
    if (!bytes.size)
        return;
    out_text(view->out, "\nDisplaying notes found in: ");
    out_section_name(view, section);
    out_char(view->out, '\n');
    if (!show_list(view, bytes, view->elf.sections[section].sh_addralign))
        fault(view, &(ol_error){OL_ERROR_BAD_SECTION, {section}});
}

static void show_segment(struct view *view, size_t index)
{
    const GElf_Phdr *segment = &view->elf.segments[index];
    ol_bytes bytes;
    ol_error error;
    if (!ol_elf_segment_bytes(&view->elf, index, &bytes, &error))
        fault(view, &error);
    if (!bytes.size)
        return;
    out_printf(view->out, "\nDisplaying notes found at file offset 0x%08jx with length 0x%08zx:\n",
               (uintmax_t)segment->p_offset, bytes.size);
    if (!show_list(view, bytes, segment->p_align))
        fault(view, &(ol_error){OL_ERROR_BAD_SEGMENT, {index}});
}

void show_notes(struct view *view)
{
    const ol_elf *elf = &view->elf;
    bool by_section = elf->header.e_type != ET_CORE && ol_elf_find_section(elf, SHT_NOTE);
    for (size_t i = 1; by_section && i < elf->section_count; i++)
        if (elf->sections[i].sh_type == SHT_NOTE)
            show_section(view, i);
    for (size_t i = 0; !by_section && i < elf->segment_count; i++)
        if (elf->segments[i].p_type == PT_NOTE)
            show_segment(view, i);
}
