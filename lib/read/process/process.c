#include "read/process/process.h"

#include <unistd.h>

static void release(void *record)
{
    ol_process *process = record;
    OL_EACH (module, &process->modules)
        ol_object_close(module->object);
    if (process->memory >= 0)
        close(process->memory);
    ol_elf_close(&process->core);
    ol_file_close(process->file);
    ol_arena_free(&process->arena);
}

ol_process *ol_process_start(ol_arena *arena)
{
    ol_process *process = OL_NEW_HOLDER(arena, ol_process, release);
    process->memory = -1;
    OL_KEEP(&process->arena, &process->mappings, &process->modules);
    return process;
}

void ol_process_read_auxv(ol_process *process, ol_bytes auxv)
{
    ol_cursor entries = {auxv, process->big_endian, false};
    for (uint64_t type; (type = ol_take(&entries, process->word_size));) {
        uint64_t value = ol_take(&entries, process->word_size);
        if (type == AT_ENTRY)
            process->entry = value;
        else if (type == AT_BASE)
            process->interpreter_base = value;
        else if (type == AT_SYSINFO_EHDR)
            process->vdso = value;
    }
}
