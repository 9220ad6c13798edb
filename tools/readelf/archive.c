/* -c: an archive's index; and how a member is named. */
#include "readelf/readelf.h"

#include "base/path.h"
#include "read/archive/archive.h"

/* A thin archive stores paths from its own directory, which the library has put in front. */
static const char *as_stored(const ol_archive *archive, const char *path)
{
    const char *own = archive->file->short_name;
    size_t directory = (size_t)ol_directory_length(own);
    return strncmp(path, own, directory) == 0 ? path + directory : path;
}

void out_member_title(struct out *out, const ol_archive *archive, size_t member)
{
    const ol_member *entry = &archive->members.items[member];
    out_name(out, archive->file->name);
    out_char(out, archive->thin ? '[' : '(');
    if (entry->holder)
        out_member_title(out, entry->holder, entry->index_in_holder);
    else
        out_name(out, archive->thin ? as_stored(archive, entry->name) : entry->name);
    out_char(out, archive->thin ? ']' : ')');
}

static void show_index(struct out *out, const ol_archive *archive, const ol_index *index)
{
    size_t numbers = archive->index.width * (index->count + 1) * (archive->index.bsd ? 2 : 1);
    out_text(out, "Index of archive ");
    out_name(out, archive->file->name);
    out_printf(out, ": (%zu entries, 0x%zx bytes in the symbol table)\n", index->count,
               (size_t)ol_skip(archive->index.bytes, numbers).size);
    OL_EACH (entry, index) {
        if (entry == index->items || entry->member != entry[-1].member) {
            out_text(out, "Contents of binary ");
            out_member_title(out, archive, entry->member);
            out_text(out, " at offset 0x");
            out_hex(out, archive->members.items[entry->member].offset, 0);
            out_char(out, '\n');
        }
        out_char(out, '\t');
        out_name(out, entry->name);
        out_char(out, '\n');
    }
}

void show_archive(struct out *out, const struct input *input, const ol_archive *archive,
                  const void *settings)
{
    if (!(((const struct readelf_settings *)settings)->views & SHOW_ARCHIVE_INDEX))
        return;
    OL_LOCAL ol_index index = {0};
    ol_error error;
    if (!archive->index.width)
        report_failure(out, input->file->name, _("has no symbol index; run ranlib"));
    else if (ol_archive_index(archive, &index, &error))
        show_index(out, archive, &index);
    else
        report_error(out, input->file->name, &error);
}
