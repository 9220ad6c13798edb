/* A core dump. Its segments are the memory that was written to and the first page of each file, and
 * its notes say which files lay where. libdwfl's reader is not used, since it opens any path that a
 * core names, and would wait for ever on a pipe. */
#include "read/process/process.h"

#include "base/error.h"
#include "base/file.h"
#include "read/elf/notes.h"

static int compare_segments(const void *left, const void *right)
{
    const GElf_Phdr *a = left, *b = right;
    return a->p_vaddr != b->p_vaddr ? OL_COMPARE(a->p_vaddr, b->p_vaddr)
                                    : OL_COMPARE(a->p_type == PT_LOAD, b->p_type == PT_LOAD);
}

/* From an address to the end of its segment, or to where the core is cut short. */
static ol_bytes bytes_at(const ol_elf *core, uint64_t address)
{
    size_t after =
        OL_PARTITION(core->segments, core->segment_count, segment, segment->p_vaddr <= address);
    const GElf_Phdr *segment = after ? &core->segments[after - 1] : NULL;
    if (!segment || segment->p_type != PT_LOAD)
        return (ol_bytes){0};
    ol_bytes bytes = ol_skip(core->image, segment->p_offset);
    bytes.size = OL_MIN(bytes.size, segment->p_filesz);
    return ol_skip(bytes, address - segment->p_vaddr);
}

static size_t read_memory(ol_process *process, uint64_t address, void *into, size_t size)
{
    size_t done = 0;
    for (ol_bytes bytes; done < size && (bytes = bytes_at(&process->core, address + done)).size;) {
        bytes.size = OL_MIN(bytes.size, size - done);
        memcpy((uint8_t *)into + done, bytes.data, bytes.size);
        done += bytes.size;
    }
    return done;
}

static void read_note(ol_process *process, const ol_elf_note *note)
{
    if (note->type == NT_AUXV)
        ol_process_read_auxv(process, note->payload);
    if (note->type != NT_FILE || process->mappings.count)
        return;
    ol_elf_mappings mappings = ol_elf_mappings_of(&process->core, note);
    for (ol_elf_mapping mapping; ol_elf_take_mapping(&process->core, &mappings, &mapping);)
        OL_PUSH(&process->mappings, (ol_mapping){mapping.start, mapping.end, mapping.path});
}

/* Linux and gdb put them all in one segment. */
static bool read_notes(ol_process *process, ol_error *error)
{
    const ol_elf *core = &process->core;
    size_t index = 0;
    while (index < core->segment_count && core->segments[index].p_type != PT_NOTE)
        index++;
    if (index == core->segment_count)
        return OL_FAIL(error, OL_ERROR_BAD_CORE);
    const GElf_Phdr *segment = &core->segments[index];
    ol_bytes bytes;
    if (!ol_slice(core->image, segment->p_offset, segment->p_filesz, &bytes))
        return OL_FAIL(error, OL_ERROR_SEGMENT_CUT,
                       ol_extent(segment->p_offset, segment->p_filesz, 1), core->image.size, index);
    ol_elf_notes notes = ol_elf_notes_in(core, bytes, segment->p_align);
    for (ol_elf_note note; ol_elf_take_note(&notes, &note);)
        if (ol_elf_note_is_from(&note, "CORE"))
            read_note(process, &note);
    return (process->entry && process->mappings.count) || OL_FAIL(error, OL_ERROR_BAD_CORE);
}

bool ol_process_open_core(ol_process *process, ol_file *file, ol_error *error)
{
    ol_elf *core = &process->core;
    process->file = ol_file_retain(file);
    process->name = file->name;
    process->read = read_memory;
    if (ol_file_kind(file) != OL_FILE_ELF)
        return ol_file_kind(file) == OL_FILE_COMPRESSED
                   ? OL_FAIL(error, OL_ERROR_WRONG_KIND, OL_FILE_COMPRESSED)
                   : OL_FAIL(error, OL_ERROR_NOT_CORE);
    if (!ol_elf_open(core, file->bytes, error))
        return false;
    if (core->header.e_type != ET_CORE)
        return OL_FAIL(error, OL_ERROR_NOT_CORE);
    ol_elf_drop_sections(core);
    if (!core->segment_count && core->damage.code)
        return ol_set_error(error, core->damage);
    process->word_size = core->word_size;
    process->big_endian = core->big_endian;
    if (!read_notes(process, error))
        return false;
    for (size_t i = 0; i < core->segment_count; i++) {
        uint64_t end = ol_extent(core->segments[i].p_offset, core->segments[i].p_filesz, 1);
        if (end > core->image.size && core->segments[i].p_filesz)
            OL_FAIL(&process->cut, OL_ERROR_SEGMENT_CUT, end, core->image.size, i);
    }
    qsort(core->segments, core->segment_count, sizeof *core->segments, compare_segments);
    return true;
}
