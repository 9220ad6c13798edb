#include "common/gnu_targets.h"

#include "common/report.h"
#include "read/coff/coff.h"
#include "read/elf/object.h"
#include "read/raw/raw.h"

static const struct gnu_target targets[] = {
    {EM_X86_64, 8, "elf64-x86-64", NULL, "i386:x86-64"},
    {EM_X86_64, 4, "elf32-x86-64", NULL, "i386:x64-32"},
    {EM_386, 4, "elf32-i386", NULL, "i386"},
    {EM_AARCH64, 8, "elf64-littleaarch64", "elf64-bigaarch64", "aarch64"},
    {EM_AARCH64, 4, "elf32-littleaarch64", "elf32-bigaarch64", "aarch64:ilp32"},
    {EM_ARM, 4, "elf32-littlearm", "elf32-bigarm", "arm"},
    {EM_RISCV, 8, "elf64-littleriscv", "elf64-bigriscv", "riscv:rv64"},
    {EM_RISCV, 4, "elf32-littleriscv", "elf32-bigriscv", "riscv:rv32"},
    {EM_PPC64, 8, "elf64-powerpcle", "elf64-powerpc", "powerpc:common64"},
    {EM_PPC, 4, "elf32-powerpcle", "elf32-powerpc", "powerpc:common"},
    {EM_S390, 8, NULL, "elf64-s390", "s390:64-bit"},
    {EM_S390, 4, NULL, "elf32-s390", "s390:31-bit"},
    {EM_MIPS, 8, "elf64-tradlittlemips", "elf64-tradbigmips", "mips"},
    {EM_MIPS, 4, "elf32-tradlittlemips", "elf32-tradbigmips", "mips"},
    {EM_SPARCV9, 8, NULL, "elf64-sparc", "sparc:v9"},
    {EM_SPARC32PLUS, 4, NULL, "elf32-sparc", "sparc:v8plus"},
    {EM_SPARC, 4, NULL, "elf32-sparc", "sparc"},
    {EM_NONE, 8, "elf64-little", "elf64-big", "UNKNOWN!"},
    {EM_NONE, 4, "elf32-little", "elf32-big", "UNKNOWN!"},
};

static const char n32_little[] = "elf32-ntradlittlemips", n32_big[] = "elf32-ntradbigmips";

const struct gnu_target *gnu_target_of(const ol_header *header)
{
    const struct gnu_target *target = targets;
    while (target->word_size != header->word_size ||
           !(header->big_endian ? target->big : target->little) ||
           (target->machine != header->machine && target->machine != EM_NONE))
        target++;
    return target;
}

const char *gnu_format_name(const ol_object *object)
{
    const ol_header *header = &object->header;
    if (header->format == OL_FORMAT_COFF)
        return ol_coff_format_name(object);
    if (header->format == OL_FORMAT_RAW)
        return ol_raw_format_name(object);
    if (header->machine == EM_MIPS && header->word_size == 4 &&
        ol_object_elf(object)->header.e_flags & EF_MIPS_ABI2)
        return header->big_endian ? n32_big : n32_little;
    return header->big_endian ? gnu_target_of(header)->big : gnu_target_of(header)->little;
}

static bool is_format_name(const char *name)
{
    static const char *const others[] = {"default", "ihex", "srec", n32_little, n32_big};
    for (size_t i = 0; i < OL_COUNT(others); i++)
        if (ol_same(name, others[i]))
            return true;
    /* Not the last two, under which GNU would forget the machine. */
    for (const struct gnu_target *target = targets; target->machine != EM_NONE; target++)
        if ((target->little && ol_same(name, target->little)) ||
            (target->big && ol_same(name, target->big)))
            return true;
    return ol_coff_is_format_name(name);
}

/* Any name but "binary" is only what GNU's tools try first, so it changes nothing. */
enum ol_reading parse_target(const char *name)
{
    if (ol_same(name, "binary"))
        return OL_READ_BYTES;
    if (!is_format_name(name))
        unsupported(_("--target=%s is not supported"), name);
    return OL_READ_IMAGES;
}
