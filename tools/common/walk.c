#include "common/walk.h"

#include "common/foreign.h"
#include "common/parallel.h"
#include "read/archive/archive.h"
#include "read/lto/llvm.h"

#include <malloc.h>
#include <pthread.h>
#include <sys/stat.h>

enum {
    SHARE_SIZE = 512 << 10, /* how much of an archive one job takes */
    LARGE_FILE = 8 << 20,   /* gets the threads and the memory to itself */
    MAPPED_MEMORY =
        64 << 20, /* an archive past a thread's part of this gives pages back as it is read */
    THIN_MEMBER_SIZE = 16 << 10,
    KEPT_MEMORY = 4 << 20,
    OPENED_AHEAD = 8, /* jobs */
};

/* A file on the command line. The first of its jobs to start opens it, and the last closes it. */
struct source {
    const char *path;
    size_t share_count;
    pthread_mutex_t lock;
    size_t shares_left;
    bool opened;
    ol_file *file;
    ol_archive *archive;
    ol_error error;
};

struct share {
    struct source *source;
    size_t number;
};

struct walk {
    const struct visitor *visitor;
    bool among_several;
    OL_VECTOR(struct share) shares; /* one for each job */
    uint64_t size, large_archive;
};

struct members {
    const struct walk *walk;
    const ol_archive *archive;
    size_t first;
};

static void visit(struct out *out, const struct walk *walk, const struct input *input);

ol_object *open_for(const struct visitor *visitor, ol_file *file, ol_error *error)
{
    bool is_bitcode = visitor->takes_bitcode && ol_file_kind(file) == OL_FILE_LLVM_BITCODE;
    return is_bitcode ? ol_bitcode_open(file, error)
                      : ol_object_open_as(file, visitor->reading, error);
}

static void visit_object(struct out *out, const struct input *input, const struct visitor *visitor)
{
    ol_error error = {0};
    ol_object *object = open_for(visitor, input->file, &error);
    if (object)
        visitor->object(out, input, object, visitor->settings);
    if (error.code)
        report_error(out, input->file->name, &error);
    ol_object_close(object);
}

static void visit_member(struct out *out, size_t job, void *context)
{
    const struct members *members = context;
    const ol_archive *archive = members->archive;
    size_t member = members->first + job;
    ol_error error;
    struct input input = {ol_archive_extract(archive, member, &error), archive, member,
                          members->walk->among_several};
    if (input.file) {
        visit(out, members->walk, &input);
        ol_file_close(input.file);
        return;
    }
    OL_LOCAL struct out name = {0};
    out_printf(&name, "%s(%s)", archive->file->name, ol_archive_member_name(archive, member));
    report_error(out, out_string(&name), &error);
}

static size_t first_member_from(const ol_archive *archive, uint64_t offset)
{
    return OL_PARTITION(archive->members.items, archive->members.count, member,
                        member->offset < offset);
}

/* Visits the members that start in one share of an archive; the last share takes the rest. */
static void visit_share(struct out *out, const struct walk *walk, const struct input *input,
                        const ol_archive *archive, size_t share, bool is_last)
{
    const struct visitor *visitor = walk->visitor;
    if (share == 0 && visitor->archive)
        visitor->archive(out, input, archive, visitor->settings);
    size_t first = first_member_from(archive, (uint64_t)share * SHARE_SIZE);
    size_t end = first_member_from(archive, is_last ? UINT64_MAX : (share + 1) * SHARE_SIZE);
    /* A thin archive is small, so only now does it show how much there is to do. */
    run_jobs(out, end - first, archive->thin ? (end - first) * THIN_MEMBER_SIZE : 0, visit_member,
             &(struct members){walk, archive, first});
    if (first < end && walk->large_archive && archive->file->bytes.size > walk->large_archive) {
        const ol_member *last = &archive->members.items[end - 1];
        uint64_t start = archive->members.items[first].offset;
        ol_file_release(archive->file, start, last->offset + last->bytes.size - start);
    }
    if (is_last && ol_archive_damage(archive))
        report_error(out, input->file->name, ol_archive_damage(archive));
}

static void visit_nested_archive(struct out *out, const struct walk *walk,
                                 const struct input *input)
{
    ol_error error;
    ol_archive *archive = ol_archive_open(input->file, &error);
    if (archive)
        visit_share(out, walk, input, archive, 0, true);
    else
        report_error(out, input->file->name, &error);
    ol_archive_close(archive);
}

static bool has_members(const struct walk *walk, const ol_file *file)
{
    return walk->visitor->reading != OL_READ_BYTES && ol_file_kind(file) == OL_FILE_ARCHIVE;
}

static void visit(struct out *out, const struct walk *walk, const struct input *input)
{
    const char *outer = report_working_on(input->file->name);
    if (has_members(walk, input->file))
        visit_nested_archive(out, walk, input);
    else if (walk->visitor->file)
        walk->visitor->file(out, input, walk->visitor->settings);
    else
        visit_object(out, input, walk->visitor);
    report_working_on(outer);
}

static void enter(const struct walk *walk, struct source *source)
{
    pthread_mutex_lock(&source->lock);
    if (!source->opened) {
        source->opened = true;
        if (!source->file)
            source->file = (walk->visitor->skims ? ol_file_open_skimmed
                                                 : ol_file_open)(source->path, &source->error);
        if (source->file && has_members(walk, source->file))
            source->archive = ol_archive_open(source->file, &source->error);
    }
    pthread_mutex_unlock(&source->lock);
}

static void leave(struct source *source)
{
    pthread_mutex_lock(&source->lock);
    bool is_last = --source->shares_left == 0;
    pthread_mutex_unlock(&source->lock);
    if (is_last) {
        ol_archive_close(source->archive);
        ol_file_close(source->file);
    }
}

/* Opening an archive touches every member, and its other jobs would wait for that. */
static void open_ahead(const struct walk *walk, size_t job)
{
    if (job >= walk->shares.count || walk->shares.items[job].number != 1)
        return;
    report_working_on(walk->shares.items[job].source->path);
    enter(walk, walk->shares.items[job].source);
}

static void visit_source(struct out *out, size_t job, void *context)
{
    const struct walk *walk = context;
    struct share share = walk->shares.items[job];
    struct source *source = share.source;
    open_ahead(walk, job + OPENED_AHEAD);
    report_working_on(source->path);
    enter(walk, source);
    struct input input = {.file = source->file, .among_several = walk->among_several};
    if (source->archive)
        visit_share(out, walk, &input, source->archive, share.number,
                    share.number + 1 == source->share_count);
    else if (share.number == 0 && source->file)
        visit(out, walk, &input);
    else if (share.number == 0)
        report_error(out, source->path, &source->error);
    leave(source);
    report_working_on(NULL);
}

static void run_planned(struct out *out, struct walk *walk)
{
    run_jobs(out, walk->shares.count, walk->size, visit_source, walk);
    walk->shares.count = 0;
    walk->size = 0;
}

static bool is_archive(const char *path)
{
    ol_file *file = ol_file_open_skimmed(path, &(ol_error){0});
    bool found = file && ol_file_kind(file) == OL_FILE_ARCHIVE;
    ol_file_close(file);
    return found;
}

/* The plan decides only how the work is divided, so a file may change before its turn. */
static void plan(struct out *out, struct walk *walk, struct source *source, const char *path)
{
    struct stat status;
    bool regular = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    uint64_t size = regular ? (uint64_t)status.st_size : 0;
    /* The later shares of an object are empty, which matters only if it could have the threads. */
    bool is_shared =
        size > SHARE_SIZE && ((walk->among_several && size <= LARGE_FILE) || is_archive(path));
    size_t count = is_shared ? (size - 1) / SHARE_SIZE + 1 : 1;
    *source = (struct source){path, count, PTHREAD_MUTEX_INITIALIZER, .shares_left = count,
                              .file = source->file};

    /* A pipe may be as large as any file, and may be named twice. */
    bool alone = count == 1 && (!regular || size > LARGE_FILE);
    if (alone)
        run_planned(out, walk);
    for (size_t i = 0; i < count; i++)
        OL_PUSH(&walk->shares, (struct share){source, i});
    walk->size += size;
    if (count > 1 && !walk->large_archive)
        walk->large_archive = MAPPED_MEMORY / thread_limit();
    if (alone)
        run_planned(out, walk);
}

void walk_inputs(struct out *out, struct operands files, const struct visitor *visitor)
{
    /* Each member needs about the memory that the last one freed, so the kernel should not get it
     * back. */
    mallopt(M_MMAP_THRESHOLD, KEPT_MEMORY);
    mallopt(M_TRIM_THRESHOLD, 2 * KEPT_MEMORY);
    hand_off_foreign(files, visitor);
    struct walk walk = {.visitor = visitor, .among_several = files.count > 1};
    struct source *sources = OL_ALLOCATE(struct source, files.count + 1);
    for (size_t i = 0; i < files.count; i++) {
        sources[i].file = visitor->pipes ? visitor->pipes[i] : NULL;
        plan(out, &walk, &sources[i], files.words[i]);
    }
    run_planned(out, &walk);
    free(walk.shares.items);
    free(sources);
}
