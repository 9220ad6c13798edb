/* -a: a member as `ar tv` lists it. */
#include "objdump/objdump.h"

#include "read/archive/archive.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>

static void print_mode(struct out *out, uint64_t mode)
{
    static const unsigned special_bits[] = {S_ISUID, S_ISGID, S_ISVTX};
    for (unsigned who = 0; who < 3; who++) {
        uint64_t bits = mode >> 3 * (2 - who);
        const char *last = !(mode & special_bits[who]) ? "-x" : who < 2 ? "Ss" : "Tt";
        out_bytes(out, (char[]){"-r"[bits >> 2 & 1], "-w"[bits >> 1 & 1], last[bits & 1]}, 3);
    }
}

static void print_time(struct out *out, time_t seconds)
{
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    struct tm when;
    if (localtime_r(&seconds, &when))
        out_printf(out, "%.3s %2d %02d:%02d %d", &months[3 * (size_t)when.tm_mon], when.tm_mday,
                   when.tm_hour, when.tm_min, when.tm_year + 1900);
    else
        out_text(out, "<time data corrupt>");
}

void show_archive_header(struct dump *dump)
{
    const struct input *input = dump->input;
    if (input->archive) {
        ol_member_status status = ol_archive_member_status(input->archive, input->member);
        print_mode(dump->out, status.mode);
        out_printf(dump->out, " %" PRIu64 "/%" PRIu64 " %6zu ", status.owner, status.group,
                   input->file->bytes.size);
        print_time(dump->out, (time_t)status.time);
        out_char(dump->out, ' ');
    }
    out_name(dump->out, input->file->short_name);
    out_char(dump->out, '\n');
}
