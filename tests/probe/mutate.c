/* probe-mutate SEED FILE: prints the file with some damage, the same for the same seed. */
#include "base/bytes.h"
#include "common/report.h"

static size_t below(size_t bound)
{
    return (size_t)lrand48() % bound;
}

/* Headers and tables crowd at both ends of a file. */
static size_t pick_place(size_t size)
{
    size_t near = OL_MIN(size, 1024);
    size_t choice = below(3);
    return choice == 0 ? below(size) : choice == 1 ? below(near) : size - 1 - below(near);
}

int main(int argc, char **argv)
{
    static const uint64_t extremes[] = {0, 1, INT32_MAX, UINT32_MAX, UINT64_MAX};
    ol_error error;
    ol_file *file = argc == 3 ? ol_file_open(argv[2], &error) : NULL;
    if (!file || !ol_file_bytes(file).size)
        fatal("usage: probe-mutate SEED FILE");
    srand48(strtol(argv[1], NULL, 10));
    size_t size = ol_file_bytes(file).size;
    uint8_t *bytes = ol_allocated(calloc(size + sizeof *extremes, 1));
    memcpy(bytes, ol_file_bytes(file).data, size);
    for (size_t left = 1 + below(4); left; left--) {
        size_t place = pick_place(size);
        unsigned width = 4U << below(2);
        if (below(2))
            bytes[place] ^= 1 << below(8);
        else
            ol_store(bytes + place / 4 * 4, width, false, extremes[below(OL_COUNT(extremes))]);
    }
    struct out out = out_standard();
    out_bytes(&out, (const char *)bytes, below(10) ? size : below(size));
    free(bytes);
    ol_file_close(file);
    return finish_output(&out);
}
