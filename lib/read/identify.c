/* What a file is, from its first bytes. */
#include "base/bytes.h"
#include "base/file.h"
#include "base/text.h"
#include "read/coff/coff.h"

#include <ctype.h>

enum { TEXT_SAMPLE = 4096, COFF_OPTIONAL_HEADER_SIZE_AT = 16 };

// clang-format off
#define MAGIC(text, kind) {text, sizeof(text) - 1, kind}
// clang-format on

static const struct {
    const char *text;
    size_t size;
    enum ol_file_kind kind;
} magics[] = {
    MAGIC("\177ELF", OL_FILE_ELF),
    MAGIC("!<arch>\n", OL_FILE_ARCHIVE),
    MAGIC("!<thin>\n", OL_FILE_ARCHIVE),
    MAGIC("\0\0\xff\xff\0\0", OL_FILE_COFF_IMPORT),
    MAGIC("\0\0\xff\xff", OL_FILE_COFF),
    MAGIC("BC\xc0\xde", OL_FILE_LLVM_BITCODE),
    MAGIC("\xde\xc0\x17\x0b", OL_FILE_LLVM_BITCODE),
    MAGIC("\xcf\xfa\xed\xfe", OL_FILE_MACH_O),
    MAGIC("\xce\xfa\xed\xfe", OL_FILE_MACH_O),
    MAGIC("\0asm", OL_FILE_WASM),
    MAGIC("\x1f\x8b", OL_FILE_COMPRESSED),
    MAGIC("\xfd\x37zXZ", OL_FILE_COMPRESSED),
    MAGIC("\x28\xb5\x2f\xfd", OL_FILE_COMPRESSED),
    MAGIC("PK\3\4", OL_FILE_COMPRESSED),
};

/* A COFF object has no magic number: it starts with its machine. */
static bool is_coff(ol_bytes bytes)
{
    static const uint16_t machines[] = {OL_COFF_I386, OL_COFF_ARMNT, OL_COFF_AMD64, OL_COFF_ARM64EC,
                                        OL_COFF_ARM64};
    ol_cursor header = {.rest = bytes};
    uint64_t machine = ol_take(&header, 2);
    header.rest = ol_skip(bytes, COFF_OPTIONAL_HEADER_SIZE_AT);
    if (ol_take(&header, 2) != 0)
        return false;
    for (size_t i = 0; i < OL_COUNT(machines); i++)
        if (machine == machines[i])
            return true;
    return false;
}

static bool is_text(ol_bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++)
        if (bytes.data[i] < ' ' && !isspace(bytes.data[i]))
            return false;
    return true;
}

/* Whether `word` stands alone, followed by an opening bracket. */
static bool has_command(ol_bytes text, const char *word)
{
    for (size_t i = 0; i < text.size; i++) {
        if ((i && (isalnum(text.data[i - 1]) || text.data[i - 1] == '_')) ||
            !ol_bytes_start_with(ol_skip(text, i), word))
            continue;
        size_t next = i + strlen(word);
        while (next < text.size && isspace(text.data[next]))
            next++;
        if (next < text.size && (text.data[next] == '(' || text.data[next] == '{'))
            return true;
    }
    return false;
}

static enum ol_file_kind kind_of_text(ol_bytes text)
{
    static const char *const commands[] = {"GROUP",  "INPUT", "SECTIONS",      "OUTPUT_ARCH",
                                           "MEMORY", "ENTRY", "OUTPUT_FORMAT", "PROVIDE"};
    for (size_t i = 0; i < OL_COUNT(commands); i++)
        if (has_command(text, commands[i]))
            return OL_FILE_LINKER_SCRIPT;
    return OL_FILE_TEXT;
}

/* Whether it starts with `mark` and at least the digits of the shortest record. */
static bool starts_with_record(ol_bytes text, const char *mark, size_t least_digits)
{
    size_t end = 1;
    text = ol_text_start(text);
    while (end < text.size && isxdigit(text.data[end]))
        end++;
    return ol_bytes_start_with(text, mark) && end > least_digits;
}

enum ol_file_kind ol_file_kind(const ol_file *file)
{
    ol_bytes start = ol_file_head(file);
    if (!start.size)
        return OL_FILE_EMPTY;
    for (size_t i = 0; i < OL_COUNT(magics); i++)
        if (start.size >= magics[i].size && memcmp(start.data, magics[i].text, magics[i].size) == 0)
            return magics[i].kind;
    if (is_coff(start))
        return OL_FILE_COFF;
    if (starts_with_record(start, ":", 10))
        return OL_FILE_INTEL_HEX;
    if (starts_with_record(start, "S", 9))
        return OL_FILE_S_RECORDS;
    ol_bytes sample = {file->bytes.data, OL_MIN(file->bytes.size, TEXT_SAMPLE)};
    if (is_text(sample))
        return kind_of_text(sample);
    return ol_bytes_start_with(start, "MZ") ? OL_FILE_PE : OL_FILE_UNKNOWN;
}
