#include "base/file.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/vector.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 << 10,
    SMALL_FILE = 64 << 10, /* cheaper to read than to map, above all on several threads */
};

static bool system_error(ol_error *error)
{
    return OL_FAIL(error, OL_ERROR_SYSTEM, (uint64_t)errno);
}

ol_file *ol_file_from_memory(const char *name, ol_bytes bytes, ol_error *error)
{
    OL_ON_NO_MEMORY (error)
        return NULL;
    ol_file *file = OL_ALLOCATE(ol_file, 1);
    *file = (ol_file){.bytes = bytes, .references = 1};
    ol_file_rename(file, name);
    return file;
}

void ol_file_rename(ol_file *file, const char *name)
{
    char *copy = ol_allocated(strdup(name));
    free(file->name);
    file->short_name = file->name = copy;
}

static bool map_regular(ol_file *file, int fd, size_t size, ol_error *error)
{
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (data == MAP_FAILED)
        return system_error(error);
    file->bytes = (ol_bytes){data, size};
    file->storage = OL_STORAGE_MAPPED;
    return true;
}

/* A file that has shrunk since it was measured ends early, which its reader will find. */
static bool read_regular(ol_file *file, int fd, size_t size, ol_error *error)
{
    uint8_t *data = ol_allocated(malloc(size));
    file->bytes = (ol_bytes){data, 0};
    file->storage = OL_STORAGE_HEAP;
    for (ssize_t got = 1; got && file->bytes.size < size;) {
        got = pread(fd, data + file->bytes.size, size - file->bytes.size, (off_t)file->bytes.size);
        if (got < 0 && errno != EINTR)
            return system_error(error);
        file->bytes.size += (size_t)OL_MAX(got, 0);
    }
    return true;
}

static bool read_stream(ol_file *file, int fd, ol_error *error)
{
    OL_VECTOR(uint8_t) buffer = {0};
    file->storage = OL_STORAGE_HEAP;
    while (buffer.count <= OL_LIMIT_STREAM) {
        OL_RESERVE(&buffer, READ_SIZE);
        file->bytes = (ol_bytes){buffer.items, buffer.count};
        ssize_t got = read(fd, buffer.items + buffer.count, READ_SIZE);
        if (got == 0)
            return true;
        if (got < 0 && errno != EINTR)
            return system_error(error);
        buffer.count += (size_t)OL_MAX(got, 0);
    }
    return OL_FAIL(error, OL_ERROR_STREAM_LIMIT, OL_LIMIT_STREAM);
}

static bool load(ol_file *file, int fd, bool allow_pipes, ol_error *error)
{
    OL_ON_NO_MEMORY (error)
        return false;
    struct stat status;
    if (fstat(fd, &status) != 0)
        return system_error(error);
    if (S_ISDIR(status.st_mode))
        return OL_FAIL(error, OL_ERROR_SYSTEM, EISDIR);
    size_t size = (size_t)status.st_size;
    if (S_ISREG(status.st_mode))
        return !size || (size <= SMALL_FILE ? read_regular : map_regular)(file, fd, size, error);
    if (allow_pipes && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)))
        return read_stream(file, fd, error);
    return OL_FAIL(error, OL_ERROR_NOT_REGULAR);
}

ol_bytes ol_file_peek(const ol_file *file, ol_bytes part, void *room)
{
    if (!file->is_skimmed || !part.size)
        return part;
    off_t offset = (off_t)file->origin + (part.data - file->bytes.data);
    /* A file that has shrunk then fails as any mapped one does. */
    if (pread(file->descriptor, room, part.size, offset) != (ssize_t)part.size)
        memcpy(room, part.data, part.size);
    return (ol_bytes){room, part.size};
}

static void start_skimming(ol_file *file, int fd, uint64_t origin)
{
    ol_bytes head = ol_file_head(file);
    file->is_skimmed = true;
    file->descriptor = fd;
    file->origin = origin;
    ol_file_peek(file, head, file->head);
}

enum manner { REGULAR_ONLY, ANY, SKIMMED };

static ol_file *open_file(const char *path, enum manner manner, ol_error *error)
{
    bool allow_pipes = manner != REGULAR_ONLY;
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (allow_pipes ? 0 : O_NONBLOCK));
    if (fd < 0) {
        system_error(error);
        return NULL;
    }
    ol_file *file = ol_file_from_memory(path, (ol_bytes){0}, error);
    if (file && !load(file, fd, allow_pipes, error)) {
        ol_file_close(file);
        file = NULL;
    }
    if (file && manner == SKIMMED && file->storage == OL_STORAGE_MAPPED)
        start_skimming(file, fd, 0);
    else
        close(fd);
    return file;
}

ol_file *ol_file_open(const char *path, ol_error *error)
{
    return open_file(path, ANY, error);
}

ol_file *ol_file_open_skimmed(const char *path, ol_error *error)
{
    return open_file(path, SKIMMED, error);
}

ol_file *ol_file_open_regular(const char *path, ol_error *error)
{
    /* Merely opening a device can have an effect, as with a tape or a watchdog. */
    struct stat status;
    if (stat(path, &status) != 0)
        system_error(error);
    else if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))
        return open_file(path, REGULAR_ONLY, error);
    else
        OL_FAIL(error, OL_ERROR_NOT_REGULAR);
    return NULL;
}

ol_file *ol_file_retain(ol_file *file)
{
    atomic_fetch_add(&file->references, 1);
    return file;
}

void ol_file_release(const ol_file *file, uint64_t offset, uint64_t size)
{
    uint64_t into_page = offset % (uint64_t)sysconf(_SC_PAGESIZE);
    if (file->storage == OL_STORAGE_MAPPED && ol_fits(file->bytes, offset, size))
        madvise((void *)(file->bytes.data + offset - into_page), size + into_page, MADV_DONTNEED);
}

ol_file *ol_file_adopt(ol_file *holder, ol_file *file, const char *name)
{
    /* Both names share one allocation. */
    char *names;
    if (asprintf(&names, "%s(%s)%c%s", holder->name, name, '\0', name) < 0)
        ol_out_of_memory();
    free(file->name);
    file->name = names;
    file->short_name = names + strlen(names) + 1;
    file->holder = ol_file_retain(holder);
    file->depth = holder->depth + 1;
    if (holder->is_skimmed && file->storage == OL_STORAGE_BORROWED && file->bytes.size)
        start_skimming(file, holder->descriptor,
                       holder->origin + (uint64_t)(file->bytes.data - holder->bytes.data));
    return file;
}

void ol_file_close(ol_file *file)
{
    if (!file || atomic_fetch_sub(&file->references, 1) > 1)
        return;
    if (file->storage == OL_STORAGE_MAPPED && file->is_skimmed)
        close(file->descriptor);
    if (file->storage == OL_STORAGE_MAPPED)
        munmap((void *)file->bytes.data, file->bytes.size);
    else if (file->storage == OL_STORAGE_HEAP)
        free((void *)file->bytes.data);
    ol_file_close(file->holder);
    free(file->name);
    free(file);
}

ol_bytes ol_file_bytes(const ol_file *file)
{
    return file->bytes;
}

const char *ol_file_name(const ol_file *file)
{
    return file->name;
}
