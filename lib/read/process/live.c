/* A running process, through /proc. That takes the right to trace it, but does not stop it. */
#include "read/process/process.h"

#include "base/error.h"

#include <dirent.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <unistd.h>

/* An address that is not mapped gives an error, and memory that is gone gives an end of file. */
static size_t read_memory(ol_process *process, uint64_t address, void *into, size_t size)
{
    size_t done = 0;
    for (ssize_t got = 1; got > 0 && done < size; done += (size_t)OL_MAX(got, 0)) {
        got = pread(process->memory, (uint8_t *)into + done, size - done, (off_t)(address + done));
        process->has_ended |= !got;
    }
    return done;
}

static bool fail_with(int number, ol_error *error)
{
    if (number == EACCES || number == EPERM)
        return OL_FAIL(error, OL_ERROR_PROCESS_DENIED);
    return number == ENOENT || number == ESRCH ? OL_FAIL(error, OL_ERROR_NO_PROCESS)
                                               : OL_FAIL(error, OL_ERROR_SYSTEM, (uint64_t)number);
}

static int open_part(ol_process *process, pid_t pid, const char *name)
{
    return open(ol_arena_printf(&process->arena, "/proc/%d/%s", pid, name), O_RDONLY | O_CLOEXEC);
}

/* Nothing at all is what is left of a process that has ended. */
static bool read_part(ol_process *process, pid_t pid, const char *name, ol_bytes *start,
                      ol_error *error)
{
    enum { ENOUGH = 4096 };
    uint8_t *buffer = OL_NEW(&process->arena, uint8_t, ENOUGH);
    int part = open_part(process, pid, name);
    ssize_t got = part < 0 ? -1 : read(part, buffer, ENOUGH);
    int number = got ? errno : ESRCH;
    if (part >= 0)
        close(part);
    *start = (ol_bytes){buffer, ENOUGH};
    return got > 0 || fail_with(number, error);
}

static int add_mapping(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr start,
                       void *context)
{
    ol_process *process = context;
    Dwarf_Addr end;
    (void)data;
    dwfl_module_info(module, NULL, NULL, &end, NULL, NULL, NULL, NULL);
    OL_PUSH(&process->mappings, (ol_mapping){start, end, ol_arena_string(&process->arena, name)});
    return DWARF_CB_OK;
}

static bool list_mappings(ol_process *process, pid_t pid, ol_error *error)
{
    static const Dwfl_Callbacks opens_nothing = {0};
    Dwfl *session = ol_allocated(dwfl_begin(&opens_nothing));
    int number = dwfl_linux_proc_report(session, pid);
    if (!number && !dwfl_report_end(session, NULL, NULL))
        dwfl_getmodules(session, add_mapping, process, 0);
    dwfl_end(session);
    return process->mappings.count || fail_with(number > 0 ? number : ESRCH, error);
}

/* The memory of a process is reached through any of its threads, but the first may have ended. */
static pid_t open_memory(ol_process *process, pid_t pid)
{
    process->memory = open_part(process, pid, "mem");
    int number = errno;
    bool has_ended = process->memory < 0
                         ? number == ESRCH
                         : access(ol_arena_printf(&process->arena, "/proc/%d/exe", pid), F_OK) &&
                               errno == ENOENT;
    DIR *threads =
        has_ended ? opendir(ol_arena_printf(&process->arena, "/proc/%d/task", pid)) : NULL;
    pid_t thread = pid;
    for (const struct dirent *entry; threads && thread == pid && (entry = readdir(threads));)
        thread = *entry->d_name == '.' ? pid : (pid_t)strtol(entry->d_name, NULL, 10);
    if (threads)
        closedir(threads);
    errno = number;
    if (thread != pid) {
        if (process->memory >= 0)
            close(process->memory);
        process->memory = open_part(process, thread, "mem");
    }
    return thread;
}

bool ol_process_open(ol_process *process, pid_t pid, ol_error *error)
{
    ol_bytes header, auxv;
    process->name = ol_arena_printf(&process->arena, "/proc/%d", pid);
    process->read = read_memory;
    pid = open_memory(process, pid);
    if (process->memory < 0)
        return fail_with(errno, error);
    process->root = ol_arena_printf(&process->arena, "/proc/%d/root", pid);
    if (!read_part(process, pid, "exe", &header, error) ||
        !read_part(process, pid, "auxv", &auxv, error))
        return false;
    process->word_size = header.data[EI_CLASS] == ELFCLASS32 ? 4 : 8;
    process->big_endian = header.data[EI_DATA] == ELFDATA2MSB;
    ol_process_read_auxv(process, auxv);
    return list_mappings(process, pid, error);
}
