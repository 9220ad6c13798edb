/* libelf inflates in place, which a read-only mapping forbids, and before 0.189 lacks zstd. */
#include "read/elf/elf.h"

#include "base/error.h"

#include <zlib.h>
#include <zstd.h>

/* No stream of either method grows by more, so a larger claim is damage, not data. */
enum { GREATEST_RATIO = 1 << 15 };

bool ol_elf_compression_of(const ol_elf *elf, size_t section, ol_elf_compression *compression,
                           ol_error *error)
{
    ol_cursor cursor = {.big_endian = elf->big_endian};
    *compression = (ol_elf_compression){0};
    if (!ol_elf_section_bytes(elf, section, &cursor.rest, error))
        return false;
    const GElf_Shdr *header = &elf->sections[section];
    const char *name = ol_elf_section_name(elf, section);

    if (header->sh_flags & SHF_COMPRESSED && cursor.rest.size) {
        compression->method = (uint32_t)ol_take(&cursor, 4);
        ol_take_bytes(&cursor, elf->word_size - 4);
        compression->size = ol_take(&cursor, elf->word_size);
        compression->alignment = ol_take(&cursor, elf->word_size);
    } else if (name && ol_starts_with(name, ".zdebug") &&
               ol_bytes_start_with(cursor.rest, "ZLIB")) {
        cursor = (ol_cursor){ol_skip(cursor.rest, 4), true, false};
        compression->method = ELFCOMPRESS_ZLIB;
        compression->size = ol_take(&cursor, 8);
        compression->alignment = header->sh_addralign;
    } else {
        return true;
    }
    compression->stream = cursor.rest;
    return (!cursor.failed && compression->method &&
            compression->size / GREATEST_RATIO <= cursor.rest.size) ||
           OL_FAIL(error, OL_ERROR_BAD_COMPRESSION, section);
}

bool ol_elf_inflate(const ol_elf_compression *compression, uint8_t *into)
{
    ol_bytes stream = compression->stream;
    uLongf size = compression->size;
    if (compression->method == OL_ELFCOMPRESS_ZSTD)
        return ZSTD_decompress(into, size, stream.data, stream.size) == size;
    return compression->method == ELFCOMPRESS_ZLIB &&
           uncompress(into, &size, stream.data, stream.size) == Z_OK && size == compression->size;
}
