#include "read/plt.h"

#include "base/error.h"
#include "read/elf_object.h"

/* The code from a possible entry to the end of its section. */
struct site {
    ol_bytes code;
    uint64_t address;
    uint64_t got; /* i386: what %ebx holds */
    uint16_t machine;
    bool big_endian_code, big_endian_data;
};

/* Returns how many bytes to move on, and gives `entry` a size where they are one. */
typedef unsigned decoder(const struct site *site, ol_plt_entry *entry);

/* 0 past the end, which matches no instruction of a PLT. */
static uint32_t load(const struct site *site, size_t offset, unsigned size)
{
    return ol_fits(site->code, offset, size)
               ? (uint32_t)ol_load(site->code.data + offset, size, site->big_endian_code)
               : 0;
}

static uint32_t word(const struct site *site, size_t offset)
{
    return load(site, offset, 4);
}

static unsigned found(ol_plt_entry *entry, uint64_t slot, unsigned size)
{
    entry->slot = slot;
    entry->size = (uint8_t)size;
    return size;
}

/* Moves `*offset` past `opcode` and its operand, if that is what stands there. */
static bool accept(const struct site *site, size_t *offset, const char *opcode, size_t operand)
{
    if (!ol_bytes_start_with(ol_skip(site->code, *offset), opcode))
        return false;
    *offset += strlen(opcode) + operand;
    return true;
}

/*     [endbr]  [mov $index, %r11d or %ecx]  [bnd] jmp *slot  [push $index; jmp header]
 * or, in lld's retpoline PLT,  mov slot(%rip), %r11;  call or jmp */
static unsigned decode_x86(const struct site *site, ol_plt_entry *entry)
{
    bool is_i386 = site->machine == EM_386;
    size_t end = 0;
    accept(site, &end, is_i386 ? "\xf3\x0f\x1e\xfb" : "\xf3\x0f\x1e\xfa", 0);
    accept(site, &end, is_i386 ? "\xb9" : "\x41\xbb", 4);
    accept(site, &end, "\xf2", 0);

    uint64_t base;
    bool retpoline = !is_i386 && accept(site, &end, "\x4c\x8b\x1d", 4);
    if (retpoline || accept(site, &end, "\xff\x25", 4))
        base = is_i386 ? 0 : site->address + end;
    else if (is_i386 && site->got && accept(site, &end, "\xff\xa3", 4))
        base = site->got;
    else
        return 16;
    uint32_t next = load(site, end, 1);
    unsigned size = retpoline ? (next == 0xe8 ? 32 : 16) : end <= 8 && next != 0x68 ? 8 : 16;
    return found(entry, base + (uint64_t)ol_sign_extend(word(site, end - 4), 32), size);
}

/* [bti c]  adrp x16, slot;  ldr x17, [x16, #low];  [add x16, ...]  [autia1716]  br x17  [nop...] */
static unsigned decode_aarch64(const struct site *site, ol_plt_entry *entry)
{
    const uint32_t bti_c = 0xd503245f, nop = 0xd503201f, br_x17 = 0xd61f0220;
    const uint32_t header_push = 0xa9bf7bf0, brk_mask = 0xffe0001f, brk = 0xd4200000;
    if (word(site, 0) == header_push)
        return 8; /* the header goes on like an entry */
    unsigned at = word(site, 0) == bti_c ? 4 : 0;
    uint32_t adrp = word(site, at);
    uint32_t ldr = word(site, at + 4);
    if ((adrp & 0x9f00001f) != 0x90000010 || (ldr & 0xbfc003ff) != 0xb9400211)
        return 4;
    uint64_t pages = (uint64_t)ol_sign_extend((adrp >> 5 & 0x7ffff) << 2 | (adrp >> 29 & 3), 21);
    uint64_t slot = ((site->address + at) & ~UINT64_C(0xfff)) + (pages << 12) +
                    ((ldr >> 10 & 0xfff) << (ldr >> 30));

    unsigned size = at + 8;
    while (size < 20 && word(site, size) != br_x17)
        size += 4;
    if (word(site, size) != br_x17)
        return 4;
    size += 4;
    while (size < 24 && (word(site, size) == nop || (word(site, size) & brk_mask) == brk))
        size += 4;
    return found(entry, slot, size);
}

static uint32_t arm_immediate(uint32_t instruction)
{
    unsigned rotation = 2 * (instruction >> 8 & 0xf);
    uint32_t value = instruction & 0xff;
    return value >> rotation | value << (-rotation & 31);
}

/* The operand of a Thumb MOVW or MOVT. */
static uint32_t thumb_immediate(const struct site *site, size_t offset)
{
    uint32_t first = load(site, offset, 2);
    uint32_t second = load(site, offset + 2, 2);
    return (first & 0xf) << 12 | (first >> 10 & 1) << 11 | (second >> 12 & 7) << 8 |
           (second & 0xff);
}

/* For cores without ARM code:  movw ip, #low;  movt ip, #high;  add ip, pc;  ldr.w pc, [ip] */
static unsigned decode_thumb(const struct site *site, ol_plt_entry *entry)
{
    if ((load(site, 0, 2) & 0xfbf0) != 0xf240 || (load(site, 4, 2) & 0xfbf0) != 0xf2c0 ||
        load(site, 8, 2) != 0x44fc || load(site, 10, 2) != 0xf8dc || load(site, 12, 2) != 0xf000)
        return 4;
    entry->thumb_size = 16;
    uint32_t distance = thumb_immediate(site, 4) << 16 | thumb_immediate(site, 0);
    return found(entry, site->address + 12 + distance, 16);
}

/*     [bx pc; nop]  add ip, pc, #a;  add ip, ip, #b...;  ldr pc, [ip, #c]!
 * or  ldr ip, [pc, #4];  add ip, ip, pc;  ldr pc, [ip];  .word distance */
static unsigned decode_arm(const struct site *site, ol_plt_entry *entry)
{
    const uint32_t bx_pc = 0x4778, lld_padding = 0xd4d4d4d4;
    unsigned at = load(site, 0, 2) == bx_pc ? 4 : 0;
    entry->thumb_size = (uint8_t)at;
    if (word(site, at) == 0xe59fc004 && word(site, at + 4) == 0xe08cc00f &&
        word(site, at + 8) == 0xe59cf000 && ol_fits(site->code, at, 16)) {
        uint64_t distance = ol_load(site->code.data + at + 12, 4, site->big_endian_data);
        return found(entry, site->address + at + 12 + distance, at + 16);
    }
    if (word(site, at) >> 12 != 0xe28fc)
        return decode_thumb(site, entry);
    uint64_t slot = site->address + at + 8 + arm_immediate(word(site, at));
    for (at += 4; at < 16 && word(site, at) >> 12 == 0xe28cc; at += 4)
        slot += arm_immediate(word(site, at));
    if (word(site, at) >> 12 != 0xe5bcf)
        return 4;
    return found(entry, slot + (word(site, at) & 0xfff),
                 at + (word(site, at + 4) == lld_padding ? 8 : 4));
}

/* auipc t3, high;  ld or lw t3, low(t3);  jalr t1, t3;  nop */
static unsigned decode_riscv(const struct site *site, ol_plt_entry *entry)
{
    uint32_t auipc = word(site, 0);
    uint32_t fetch = word(site, 4);
    if ((auipc & 0xfff) != 0xe17 || (fetch & 0xfefff) != 0xe2e03 || word(site, 8) != 0xe0367)
        return 4;
    int64_t distance = ol_sign_extend(auipc & 0xfffff000, 32) + ol_sign_extend(fetch >> 20, 12);
    return found(entry, site->address + (uint64_t)distance, 16);
}

static decoder *decoder_for(uint16_t machine)
{
    static const struct {
        uint16_t machine;
        decoder *decode;
    } decoders[] = {
        {EM_X86_64, decode_x86}, {EM_386, decode_x86},     {EM_AARCH64, decode_aarch64},
        {EM_ARM, decode_arm},    {EM_RISCV, decode_riscv},
    };
    for (size_t i = 0; i < OL_COUNT(decoders); i++)
        if (decoders[i].machine == machine)
            return decoders[i].decode;
    return NULL;
}

static const ol_section *section_named(const ol_object *object, const char *name)
{
    for (size_t i = 1; i < object->section_count; i++)
        if (strcmp(object->sections[i].name, name) == 0)
            return &object->sections[i];
    return NULL;
}

/* Position-independent i386 entries count from _GLOBAL_OFFSET_TABLE_, which a stripped file does
 * not name. mold puts it at .got, and gives that away by a header that saves %ecx or by int3 as
 * padding; the others put it at .got.plt, where there is one. */
static uint64_t i386_got_base(const ol_object *object, const struct site *site)
{
    const ol_section *got = section_named(object, ".got");
    const ol_section *got_plt = section_named(object, ".got.plt");
    const uint32_t endbr32 = 0xfb1e0ff3, push_ecx = 0x51, int3 = 0xcc;
    const uint32_t jump_from_ebx = 0xa3ff, jump_size = 6;
    size_t at = word(site, 0) == endbr32 ? 4 : 0;
    bool by_mold = load(site, at, 1) == push_ecx || (at && load(site, 15, 1) == int3) ||
                   (load(site, at, 2) == jump_from_ebx && load(site, at + jump_size, 1) == int3);
    const ol_section *base = (by_mold && got) || !got_plt ? got : got_plt;
    return base ? base->address : 0;
}

static bool decode_section(ol_object *object, size_t index, decoder *decode, ol_plt *plt,
                           ol_error *error)
{
    const ol_header *header = &object->header;
    struct site site = {
        .address = object->sections[index].address,
        .machine = header->machine,
        .big_endian_data = header->big_endian,
        .big_endian_code = header->big_endian && header->machine == EM_ARM &&
                           !(ol_object_elf(object)->header.e_flags & EF_ARM_BE8),
    };
    if (!ol_object_contents(object, index, &site.code, error))
        return false;
    if (header->machine == EM_386)
        site.got = i386_got_base(object, &site);
    while (site.code.size) {
        ol_plt_entry entry = {.address = site.address, .section = (uint32_t)index};
        unsigned step = decode(&site, &entry);
        entry.slot &= ol_mask(8U * header->word_size);
        if (entry.size && entry.size <= site.code.size && !OL_PUSH(plt, entry))
            return ol_no_memory(error);
        site.code = ol_skip(site.code, step);
        site.address += step;
    }
    return true;
}

static int by_address(const void *left, const void *right)
{
    const ol_plt_entry *a = left, *b = right;
    return OL_COMPARE(a->address, b->address);
}

bool ol_plt_entries(ol_object *object, ol_plt *plt, ol_error *error)
{
    static const char *const names[] = {".plt", ".plt.got", ".plt.sec", ".iplt"};
    plt->count = 0;
    decoder *decode = decoder_for(object->header.machine);
    if (!ol_object_elf(object) || object->header.kind == OL_OBJECT_RELOCATABLE || !decode)
        return true;
    for (size_t i = 0; i < OL_COUNT(names); i++) {
        const ol_section *section = section_named(object, names[i]);
        if (section &&
            !decode_section(object, (size_t)(section - object->sections), decode, plt, error))
            return false;
    }
    OL_SORT(plt, by_address);
    return true;
}

static int holds(const void *key, const void *item)
{
    uint64_t address = *(const uint64_t *)key;
    const ol_plt_entry *entry = item;
    return address < entry->address ? -1 : address - entry->address >= entry->size;
}

const ol_plt_entry *ol_plt_entry_at(const ol_plt *plt, uint64_t address)
{
    return plt->count ? bsearch(&address, plt->items, plt->count, sizeof *plt->items, holds) : NULL;
}
