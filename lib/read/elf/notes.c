#include "read/elf/notes.h"

ol_elf_notes ol_elf_notes_in(const ol_elf *elf, ol_bytes bytes, uint64_t alignment)
{
    /* Some producers leave out the padding after the last note, on which libelf insists. */
    ol_bytes padded = ol_skip(elf->image, (uint64_t)(bytes.data - elf->image.data));
    padded.size = OL_MIN(padded.size, ol_align_up(bytes.size, alignment == 8 ? 8 : 4));
    ol_elf_notes notes = {.bytes = bytes};
    ol_elf_table_in(elf, padded, alignment == 8 ? ELF_T_NHDR8 : ELF_T_NHDR, &notes.table);
    return notes;
}

bool ol_elf_take_note(ol_elf_notes *notes, ol_elf_note *note)
{
    if (notes->offset >= notes->bytes.size)
        return false;
    GElf_Nhdr header;
    size_t owner, payload;
    notes->offset = gelf_getnote(notes->table.data, notes->offset, &header, &owner, &payload);
    notes->failed =
        !notes->offset || !ol_slice(notes->bytes, owner, header.n_namesz, &note->owner) ||
        !ol_slice(notes->bytes, header.n_descsz ? payload : 0, header.n_descsz, &note->payload);
    note->type = notes->failed ? 0 : header.n_type;
    return !notes->failed;
}

bool ol_elf_note_is_from(const ol_elf_note *note, const char *owner)
{
    size_t length = strlen(owner);
    return ol_bytes_start_with(note->owner, owner) &&
           (note->owner.size == length || !note->owner.data[length]);
}

bool ol_elf_note_words(const ol_elf *elf, const ol_elf_note *note, uint32_t *words, size_t count)
{
    ol_cursor payload = ol_elf_cursor(elf, note->payload);
    for (size_t i = 0; i < count; i++)
        words[i] = (uint32_t)ol_take(&payload, 4);
    return !payload.failed;
}

bool ol_elf_take_property(const ol_elf *elf, ol_cursor *payload, ol_elf_property *property)
{
    if (!payload->rest.size)
        return false;
    property->type = (uint32_t)ol_take(payload, 4);
    ol_bytes data = property->data = ol_take_bytes(payload, ol_take(payload, 4));
    property->value = data.size <= 8 ? ol_load(data.data, (unsigned)data.size, elf->big_endian) : 0;
    /* The last may lack its padding. */
    payload->rest = ol_skip(payload->rest, ol_align_up(data.size, elf->word_size) - data.size);
    return !payload->failed;
}

bool ol_elf_probe_of(const ol_elf *elf, const ol_elf_note *note, ol_elf_probe *probe)
{
    ol_cursor payload = ol_elf_cursor(elf, note->payload);
    probe->location = ol_take(&payload, elf->word_size);
    probe->base = ol_take(&payload, elf->word_size);
    probe->semaphore = ol_take(&payload, elf->word_size);
    probe->provider = ol_take_string(&payload);
    probe->name = ol_take_string(&payload);
    probe->arguments = ol_take_string(&payload);
    return !payload.failed;
}

ol_elf_mappings ol_elf_mappings_of(const ol_elf *elf, const ol_elf_note *note)
{
    ol_cursor payload = ol_elf_cursor(elf, note->payload);
    uint64_t count = ol_take(&payload, elf->word_size);
    uint64_t page_size = ol_take(&payload, elf->word_size);
    ol_bytes ranges = ol_take_bytes(&payload, ol_extent(0, count, 3 * elf->word_size));
    return (ol_elf_mappings){page_size, ol_elf_cursor(elf, ranges), payload};
}

bool ol_elf_take_mapping(const ol_elf *elf, ol_elf_mappings *mappings, ol_elf_mapping *mapping)
{
    if (!mappings->ranges.rest.size)
        return false;
    mapping->start = ol_take(&mappings->ranges, elf->word_size);
    mapping->end = ol_take(&mappings->ranges, elf->word_size);
    mapping->first_page = ol_take(&mappings->ranges, elf->word_size);
    mapping->path = ol_take_string(&mappings->paths);
    return !mappings->paths.failed;
}

bool ol_elf_build_attribute_of(const ol_elf *elf, const ol_elf_note *note,
                               ol_elf_build_attribute *attribute)
{
    size_t size = note->payload.size;
    if ((note->type != OL_NT_BUILD_ATTRIBUTE_OPEN &&
         note->type != OL_NT_BUILD_ATTRIBUTE_FUNCTION) ||
        !ol_bytes_start_with(note->owner, "GA") || (size != 0 && size != 8 && size != 16))
        return false;
    ol_cursor owner = {.rest = ol_skip(note->owner, 2)};
    *attribute = (ol_elf_build_attribute){.kind = (char)ol_take(&owner, 1), .has_range = size};
    if (owner.rest.size && owner.rest.data[0] < ' ')
        attribute->id = (uint8_t)ol_take(&owner, 1);
    else
        attribute->name = ol_take_string(&owner);
    if (attribute->kind == '$')
        attribute->text = ol_take_string(&owner);
    else if (attribute->kind == '*')
        attribute->number = ol_take(&owner, (unsigned)OL_MIN(owner.rest.size, 8));

    ol_cursor range = ol_elf_cursor(elf, note->payload);
    attribute->start = ol_take(&range, (unsigned)size / 2);
    attribute->end = ol_take(&range, (unsigned)size / 2);
    return !owner.failed && attribute->kind && strchr("$*+!", attribute->kind);
}
