#include "common/foreign.h"

#include "common/parallel.h"

/* Opening a file takes about as long as reading this much. */
enum { COST_OF_FILE = 4 << 10, FILES_IN_A_JOB = 32 };

struct search {
    struct operands files;
    const struct visitor *visitor;
    atomic_bool found;
};

/* Text and unknown bytes may be one of GNU's many formats. These kinds are not. */
static bool may_be_object(enum ol_file_kind kind)
{
    return kind != OL_FILE_EMPTY && kind != OL_FILE_ARCHIVE && kind != OL_FILE_LINKER_SCRIPT &&
           kind != OL_FILE_COMPRESSED;
}

static bool is_foreign(ol_file *file, const struct visitor *visitor)
{
    enum ol_file_kind kind = ol_file_kind(file);
    if (!may_be_object(kind) || (kind == OL_FILE_ELF && !visitor->lacks))
        return false;
    ol_error error;
    ol_object *object = open_for(visitor, file, &error);
    bool foreign = object ? visitor->lacks && visitor->lacks(object, visitor->settings)
                          : visitor->object && error.code == OL_ERROR_WRONG_KIND;
    ol_object_close(object);
    return foreign;
}

/* NULL for what cannot be read, which the tool will report. */
static ol_file *open_sample(const char *path)
{
    ol_error error;
    ol_file *file = ol_file_open_regular(path, &error);
    if (!file || ol_file_kind(file) != OL_FILE_ARCHIVE)
        return file;
    ol_archive *archive = ol_archive_open(file, &error);
    bool has_sample = archive && !ol_archive_damage(archive) && ol_archive_member_count(archive);
    ol_file *member = has_sample ? ol_archive_extract(archive, 0, &error) : NULL;
    ol_archive_close(archive);
    ol_file_close(file);
    return member;
}

static void examine(struct out *out, size_t job, void *context)
{
    (void)out;
    struct search *search = context;
    size_t end = OL_MIN((job + 1) * FILES_IN_A_JOB, search->files.count);
    for (size_t i = job * FILES_IN_A_JOB; i < end && !search->found; i++) {
        ol_file *file = open_sample(search->files.words[i]);
        if (file && is_foreign(file, search->visitor))
            search->found = true;
        ol_file_close(file);
    }
}

void hand_off_foreign(struct operands files, const struct visitor *visitor)
{
    if (!may_hand_off())
        return;
    struct search search = {files, visitor, false};
    OL_LOCAL struct out nothing = {0};
    run_jobs(&nothing, files.count / FILES_IN_A_JOB + 1, files.count * COST_OF_FILE, examine,
             &search);
    if (search.found)
        hand_off();
    forbid_hand_off();
}
