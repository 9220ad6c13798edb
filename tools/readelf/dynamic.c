/* -d: the dynamic section. */
#include "readelf/machine.h"

#include "read/elf/members.h"

#include <time.h>

enum form {
    ADDRESS,
    BYTES,
    COUNT,
    NOTHING,
    TAG,
    TIME,       /* after `label` */
    STRING,     /* "label: [string]" */
    TEXT,       /* after `label` */
    FLAG_WORDS, /* `label` stands for none of `bits` */
    FLAG_LIST,  /* "Flags: ..." */
};

struct tag {
    uint32_t number;
    enum form form;
    const char *name, *label;
    const char *const *bits;
};

#define BITS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PLAIN(tag, how)                                 \
    {                                                   \
        .number = DT_##tag, .form = (how), .name = #tag \
    }
#define NAMING(tag, text)                                                 \
    {                                                                     \
        .number = DT_##tag, .form = STRING, .name = #tag, .label = (text) \
    }

// clang-format off
static const struct tag tags[] = {
    PLAIN(NULL, ADDRESS), PLAIN(PLTRELSZ, BYTES), PLAIN(PLTGOT, ADDRESS), PLAIN(HASH, ADDRESS),
    PLAIN(STRTAB, ADDRESS), PLAIN(SYMTAB, ADDRESS), PLAIN(RELA, ADDRESS), PLAIN(RELASZ, BYTES),
    PLAIN(RELAENT, BYTES), PLAIN(STRSZ, BYTES), PLAIN(SYMENT, BYTES), PLAIN(INIT, ADDRESS),
    PLAIN(FINI, ADDRESS), PLAIN(SYMBOLIC, ADDRESS), PLAIN(REL, ADDRESS), PLAIN(RELSZ, BYTES),
    PLAIN(RELENT, BYTES), PLAIN(PLTREL, TAG), PLAIN(DEBUG, ADDRESS), PLAIN(TEXTREL, ADDRESS),
    PLAIN(JMPREL, ADDRESS), PLAIN(BIND_NOW, NOTHING), PLAIN(INIT_ARRAY, ADDRESS),
    PLAIN(FINI_ARRAY, ADDRESS), PLAIN(INIT_ARRAYSZ, BYTES), PLAIN(FINI_ARRAYSZ, BYTES),
    PLAIN(PREINIT_ARRAY, ADDRESS), PLAIN(PREINIT_ARRAYSZ, BYTES), PLAIN(SYMTAB_SHNDX, ADDRESS),
    PLAIN(RELRSZ, BYTES), PLAIN(RELR, ADDRESS), PLAIN(RELRENT, BYTES),
    PLAIN(GNU_CONFLICTSZ, BYTES), PLAIN(GNU_LIBLISTSZ, BYTES), PLAIN(CHECKSUM, ADDRESS),
    PLAIN(PLTPADSZ, BYTES), PLAIN(MOVEENT, BYTES), PLAIN(MOVESZ, BYTES), PLAIN(SYMINSZ, ADDRESS),
    PLAIN(SYMINENT, ADDRESS), PLAIN(GNU_HASH, ADDRESS), PLAIN(TLSDESC_PLT, ADDRESS),
    PLAIN(TLSDESC_GOT, ADDRESS), PLAIN(GNU_CONFLICT, ADDRESS), PLAIN(GNU_LIBLIST, ADDRESS),
    PLAIN(PLTPAD, ADDRESS), PLAIN(MOVETAB, ADDRESS), PLAIN(SYMINFO, ADDRESS),
    PLAIN(VERSYM, ADDRESS), PLAIN(RELACOUNT, COUNT), PLAIN(RELCOUNT, COUNT), PLAIN(VERDEF, ADDRESS),
    PLAIN(VERDEFNUM, COUNT), PLAIN(VERNEED, ADDRESS), PLAIN(VERNEEDNUM, COUNT),

    NAMING(NEEDED, "Shared library"), NAMING(SONAME, "Library soname"),
    NAMING(RPATH, "Library rpath"), NAMING(RUNPATH, "Library runpath"),
    NAMING(CONFIG, "Configuration file"), NAMING(DEPAUDIT, "Dependency audit library"),
    NAMING(AUDIT, "Audit library"), NAMING(AUXILIARY, "Auxiliary library"),
    NAMING(FILTER, "Filter library"), {0x7ffffffe, STRING, "USED", .label = "Not needed object"},
    {DT_GNU_PRELINKED, TIME, "GNU_PRELINKED", .label = ""},

    {DT_FLAGS, FLAG_WORDS, "FLAGS", "",
     BITS("ORIGIN", "SYMBOLIC", "TEXTREL", "BIND_NOW", "STATIC_TLS")},
    {DT_FLAGS_1, FLAG_LIST, "FLAGS_1", .bits = BITS(
        "NOW", "GLOBAL", "GROUP", "NODELETE", "LOADFLTR", "INITFIRST", "NOOPEN", "ORIGIN", "DIRECT",
        "TRANS", "INTERPOSE", "NODEFLIB", "NODUMP", "CONFALT", "ENDFILTEE", "DISPRELDNE",
        "DISPRELPND", "NODIRECT", "IGNMULDEF", "NOKSYMS", "NOHDR", "EDITED", "NORELOC",
        "SYMINTPOSE", "GLOBAUDIT", "SINGLETON", "STUB", "PIE", "KMOD", "WEAKFILTER", "NOCOMMON")},
    {DT_FEATURE_1, FLAG_LIST, "FEATURE", .bits = BITS("PARINIT", "CONFEXP")},
    {DT_POSFLAG_1, FLAG_LIST, "POSFLAG_1", .bits = BITS("LAZYLOAD", "GROUPPERM")},
    {0x6ffffdf4, FLAG_LIST, "GNU_FLAGS_1", .bits = BITS("UNIQUE")},
    {0},
};

/* The machines' tags whose value is not an address. machine.c has the names of all. */
static const struct tag aarch64_tags[] = {
    PLAIN(AARCH64_BTI_PLT, NOTHING), PLAIN(AARCH64_PAC_PLT, NOTHING), {0},
};

static const struct tag mips_tags[] = {
    PLAIN(MIPS_RLD_VERSION, COUNT), PLAIN(MIPS_LOCAL_GOTNO, COUNT), PLAIN(MIPS_CONFLICTNO, COUNT),
    PLAIN(MIPS_LIBLISTNO, COUNT), PLAIN(MIPS_SYMTABNO, COUNT), PLAIN(MIPS_UNREFEXTNO, COUNT),
    PLAIN(MIPS_HIPAGENO, COUNT), PLAIN(MIPS_DELTA_CLASS_NO, COUNT),
    PLAIN(MIPS_DELTA_INSTANCE_NO, COUNT), PLAIN(MIPS_DELTA_RELOC_NO, COUNT),
    PLAIN(MIPS_DELTA_SYM_NO, COUNT), PLAIN(MIPS_DELTA_CLASSSYM_NO, COUNT),
    PLAIN(MIPS_COMPACT_SIZE, COUNT),
    {DT_MIPS_TIME_STAMP, TIME, "MIPS_TIME_STAMP", .label = "Time Stamp: "},
    {DT_MIPS_IVERSION, TEXT, "MIPS_IVERSION", .label = "Interface Version: "},
    {DT_MIPS_FLAGS, FLAG_WORDS, "MIPS_FLAGS", "NONE", BITS(
        "QUICKSTART", "NOTPOT", "NO_LIBRARY_REPLACEMENT", "NO_MOVE", "SGI_ONLY", "GUARANTEE_INIT",
        "DELTA_C_PLUS_PLUS", "GUARANTEE_START_INIT", "PIXIE", "DEFAULT_DELAY_LOAD", "REQUICKSTART",
        "REQUICKSTARTED", "CORD", "NO_UNRES_UNDEF", "RLD_ORDER_SAFE")},
    {0},
};
// clang-format on

static const struct tag *tag_in(const struct tag *table, uint64_t number)
{
    for (; table->name; table++)
        if (table->number == number)
            return table;
    return NULL;
}

static struct tag describe_tag(const struct view *view, uint64_t number, struct word *word)
{
    const struct tag *known = tag_in(tags, number);
    if (!known && view->machine->number == EM_AARCH64)
        known = tag_in(aarch64_tags, number);
    if (!known && view->machine->number == EM_MIPS)
        known = tag_in(mips_tags, number);
    if (known)
        return *known;
    const char *name = name_in(view->machine->dynamic_tags, number);
    const char *range = number >= DT_LOPROC && number <= DT_HIPROC ? "Processor Specific"
                        : number >= DT_LOOS && number <= DT_HIOS   ? "Operating System specific"
                                                                   : "<unknown>";
    return (struct tag){
        .form = ADDRESS,
        .name = name ? name : format_word(word, "%s: %jx", range, (uintmax_t)number),
    };
}

static bool is_interpreter(const ol_elf *elf, const char *name)
{
    for (size_t i = 0; i < elf->segment_count; i++) {
        const char *interpreter = ol_elf_interpreter(elf, i);
        if (interpreter)
            return ol_same(interpreter, name);
    }
    return false;
}

/* False for a string that is outside its table. */
static bool out_string_value(struct view *view, const struct tag *tag, uint64_t offset)
{
    const char *string = ol_string_at(view->dynamic.strings, offset);
    if (!string) {
        out_printf(view->out, "0x%jx", (uintmax_t)offset);
        return false;
    }
    out_printf(view->out, tag->form == STRING ? "%s: [" : "%s", tag->label);
    out_name(view->out, string);
    if (tag->form == STRING)
        out_char(view->out, ']');
    if (tag->number == DT_NEEDED && is_interpreter(&view->elf, string))
        out_text(view->out, " program interpreter");
    return true;
}

static void out_flags(struct out *out, const struct tag *tag, uint64_t flags)
{
    if (tag->form == FLAG_LIST)
        out_text(out, "Flags: ");
    if (!flags)
        out_text(out, tag->form == FLAG_LIST ? "None" : tag->label);
    uint64_t unnamed = out_bit_names(out, flags, tag->bits, " ");
    const char *separator = unnamed == flags ? "" : " ";
    if (unnamed && tag->form == FLAG_LIST)
        out_printf(out, "%s%jx", separator, (uintmax_t)unnamed);
    for (; unnamed && tag->form == FLAG_WORDS; unnamed &= unnamed - 1, separator = " ")
        out_printf(out, "%sunknown", separator);
}

static void out_time(struct out *out, const char *label, time_t time)
{
    struct tm parts;
    struct word word;
    bool valid = gmtime_r(&time, &parts) && strftime(word.text, sizeof word, "%FT%T", &parts);
    out_printf(out, "%s%s", label, valid ? word.text : "<corrupt>");
}

static bool out_value(struct view *view, const struct tag *tag, uint64_t value)
{
    struct out *out = view->out;
    struct word word;
    // clang-format off
    switch (tag->form) {
    case ADDRESS: out_printf(out, "0x%jx", (uintmax_t)value); break;
    case BYTES: out_printf(out, "%ju (bytes)", (uintmax_t)value); break;
    case COUNT: out_decimal(out, value, 0); break;
    case NOTHING: break;
    case TAG: out_text(out, describe_tag(view, value, &word).name); break;
    case TIME: out_time(out, tag->label, (time_t)value); break;
    case STRING: case TEXT: return out_string_value(view, tag, value);
    case FLAG_WORDS: case FLAG_LIST: out_flags(out, tag, value); break;
    }
    // clang-format on
    return true;
}

void show_dynamic(struct view *view)
{
    struct out *out = view->out;
    const ol_elf_dynamic *dynamic = dynamic_of(view);
    size_t count = dynamic->entries.count;
    if (!count) {
        if (!dynamic->file_offset)
            say_absent(view, "There is no dynamic section in this file.");
        return;
    }
    out_printf(out, "\nDynamic section at offset 0x%jx contains %zu %s:\n",
               (uintmax_t)dynamic->file_offset, count, plural(count, "entry", "entries"));
    out_text(out, "  Tag        Type                         Name/Value\n");
    OL_EACH (entry, &dynamic->entries) {
        uint64_t number = (uint64_t)entry->d_tag & ol_mask(8U * view->elf.word_size);
        struct word word;
        struct tag tag = describe_tag(view, number, &word);
        int gap = (is_64_bit(view) ? 19 : 27) - (int)strlen(tag.name);
        out_printf(out, " 0x%0*jx (%s)%*s", 2 * view->elf.word_size, (uintmax_t)number, tag.name,
                   gap, " ");
        bool valid = out_value(view, &tag, entry->d_un.d_val);
        out_char(out, '\n');
        if (!valid)
            fault(view, &(ol_error){.code = OL_ERROR_BAD_DYNAMIC});
    }
}
