/* The encodings of ELF relocations. libelf knows only the plain ones. */
#include "read/elf/elf.h"

#include "base/error.h"

/* libelf leaves MIPS64's r_info as it finds it: a 32-bit symbol and then four single bytes, which
 * read as one number only in a big-endian file. */
static void unscramble_mips(ol_relocation *entry)
{
    *entry = (ol_relocation){entry->offset, entry->addend, entry->type,
                             __builtin_bswap32(entry->symbol), entry->has_addend};
}

/* In batches that stay in the cache, since a link has millions of these. */
static void read_plain(const ol_elf *elf, ol_cursor *cursor, bool has_addend, ol_relocations *list)
{
    enum { BATCH = 256 };
    union {
        Elf32_Rel rel32[BATCH];
        Elf32_Rela rela32[BATCH];
        Elf64_Rel rel64[BATCH];
        Elf64_Rela rela64[BATCH];
    } batch;
#define ENTRY(record, bits, addend)                                                \
    (ol_relocation){(record).r_offset, addend, ELF##bits##_R_SYM((record).r_info), \
                    ELF##bits##_R_TYPE((record).r_info), has_addend}
    size_t size = (has_addend ? 3U : 2U) * elf->word_size, total = cursor->rest.size / size;
    bool is_wide = elf->word_size == 8;
    bool is_scrambled = is_wide && elf->header.e_machine == EM_MIPS && !elf->big_endian;
    cursor->failed = cursor->rest.size % size;
    OL_RESERVE(list, total);
    for (size_t done = 0, count; (count = OL_MIN(total - done, BATCH)); done += count) {
        ol_elf_translate(elf, has_addend ? ELF_T_RELA : ELF_T_REL, cursor->rest.data + done * size,
                         count, &batch);
        ol_relocation *entries = list->items + list->count;
        for (size_t i = 0; i < count; i++)
            entries[i] = is_wide ? has_addend ? ENTRY(batch.rela64[i], 64, batch.rela64[i].r_addend)
                                              : ENTRY(batch.rel64[i], 64, 0)
                         : has_addend ? ENTRY(batch.rela32[i], 32, batch.rela32[i].r_addend)
                                      : ENTRY(batch.rel32[i], 32, 0);
        for (size_t i = 0; is_scrambled && i < count; i++)
            unscramble_mips(&entries[i]);
        list->count += count;
    }
}

/* An even word is an address. An odd one is a bitmap of the words that follow the last address. */
static void read_relr(const ol_elf *elf, ol_cursor *cursor, bool is_signed, ol_relocations *list)
{
    const ol_arch *arch = elf->arch;
    uint32_t type = !arch ? 0 : is_signed ? arch->signed_relative_type : arch->relative_type;
    uint64_t next = 0;
    while (cursor->rest.size) {
        uint64_t word = ol_take(cursor, elf->word_size);
        bool is_bitmap = word & 1;
        uint64_t place = is_bitmap ? next : word;
        next = place + elf->word_size * (is_bitmap ? 8U * elf->word_size - 1 : 1);
        for (uint64_t bits = is_bitmap ? word >> 1 : 1; bits; bits >>= 1, place += elf->word_size)
            if (bits & 1)
                OL_PUSH(list, (ol_relocation){.offset = place, .type = type});
    }
}

/* Each entry gives the step to its offset, with flags in the low bits for the members that differ
 * from the entry before; their differences follow. */
static void read_crel(const ol_elf *elf, ol_cursor *cursor, ol_relocations *list)
{
    uint64_t header = ol_take_uleb128(cursor);
    unsigned shift = header & 3;
    unsigned bits = 8U * elf->word_size;
    ol_relocation entry = {.has_addend = header & 4};
    unsigned flag_bits = entry.has_addend ? 3 : 2;

    for (uint64_t left = header >> 3; left && !cursor->failed; left--) {
        uint64_t first = ol_take(cursor, 1);
        uint64_t step = (first & 0x7f) >> flag_bits;
        if (first & 0x80)
            step |= ol_take_uleb128(cursor) << (7 - flag_bits);
        entry.offset = (entry.offset + (step << shift)) & ol_mask(bits);
        if (first & 1)
            entry.symbol += (uint32_t)ol_take_sleb128(cursor);
        if (first & 2)
            entry.type += (uint32_t)ol_take_sleb128(cursor);
        if (first & 4 && entry.has_addend)
            entry.addend =
                ol_sign_extend((uint64_t)entry.addend + (uint64_t)ol_take_sleb128(cursor), bits);
        OL_PUSH(list, entry);
    }
}

static uint64_t take_word(ol_cursor *cursor, unsigned bits)
{
    return (uint64_t)ol_take_sleb128(cursor) & ol_mask(bits);
}

/* Android's format lists groups. What the entries of one share stands in its head, and the rest in
 * each entry. An entry can thus take no room, but the word that it patches is in the file. */
static void read_android(const ol_elf *elf, ol_cursor *cursor, bool has_addend,
                         ol_relocations *list)
{
    enum { SAME_INFO = 1, SAME_STEP = 2, SAME_ADDEND = 4, HAS_ADDENDS = 8 };
    unsigned bits = 8U * elf->word_size, type_bits = bits == 64 ? 32 : 8;
    bool has_magic = ol_bytes_start_with(ol_take_bytes(cursor, 4), "APS2");
    uint64_t left = take_word(cursor, bits), offset = take_word(cursor, bits), addend = 0;
    cursor->failed |= !has_magic || left > elf->image.size / elf->word_size;
    while (left && !cursor->failed) {
        uint64_t count = take_word(cursor, bits), flags = take_word(cursor, bits);
        uint64_t step = flags & SAME_STEP ? take_word(cursor, bits) : 0;
        uint64_t info = flags & SAME_INFO ? take_word(cursor, bits) : 0;
        if (!(flags & HAS_ADDENDS))
            addend = 0;
        else if (flags & SAME_ADDEND)
            addend += take_word(cursor, bits);
        cursor->failed |= count > left;
        for (; count && !cursor->failed; count--, left--) {
            offset += flags & SAME_STEP ? step : take_word(cursor, bits);
            info = flags & SAME_INFO ? info : take_word(cursor, bits);
            if (flags & HAS_ADDENDS && !(flags & SAME_ADDEND))
                addend += take_word(cursor, bits);
            ol_relocation entry = {offset & ol_mask(bits), ol_sign_extend(addend, bits),
                                   (uint32_t)(info >> type_bits),
                                   (uint32_t)(info & ol_mask(type_bits)), has_addend};
            OL_PUSH(list, entry);
        }
    }
}

/* `malformed` is the error for a table that ends within an entry. */
static bool read_table(const ol_elf *elf, ol_bytes bytes, uint32_t encoding, ol_error malformed,
                       ol_relocations *list, ol_error *error)
{
    ol_cursor cursor = ol_elf_cursor(elf, bytes);
    if (encoding == SHT_RELA || encoding == SHT_REL || !bytes.size)
        read_plain(elf, &cursor, encoding == SHT_RELA, list);
    else if (ol_elf_is_relr(encoding) || ol_elf_is_signed_relr(elf, encoding))
        read_relr(elf, &cursor, !ol_elf_is_relr(encoding), list);
    else if (encoding == OL_SHT_CREL)
        read_crel(elf, &cursor, list);
    else
        read_android(elf, &cursor, encoding == OL_SHT_ANDROID_RELA, list);
    return !cursor.failed || ol_set_error(error, malformed);
}

bool ol_elf_relocations_after(const ol_elf *elf, size_t section, size_t skipped,
                              ol_relocations *list, ol_error *error)
{
    uint32_t type = elf->sections[section].sh_type;
    uint64_t start = ol_extent(0, skipped, (type == SHT_RELA ? 3U : 2U) * elf->word_size);
    ol_error malformed = {OL_ERROR_BAD_SECTION, {section}};
    ol_bytes bytes;
    return ol_elf_table_bytes(elf, section, &bytes, error) &&
           read_table(elf, ol_skip(bytes, start), type, malformed, list, error);
}

bool ol_elf_relocations(const ol_elf *elf, size_t section, ol_relocations *list, ol_error *error)
{
    return ol_elf_relocations_after(elf, section, 0, list, error);
}

bool ol_elf_relocations_in(const ol_elf *elf, ol_bytes bytes, uint32_t encoding,
                           ol_relocations *list, ol_error *error)
{
    return read_table(elf, bytes, encoding, (ol_error){.code = OL_ERROR_BAD_DYNAMIC}, list, error);
}
