/* The options of GNU ld, gold, lld and mold. */
#include "toolchain/dialect.h"

#include "base/text.h"

#include <unistd.h>

enum value_form {
    NO_VALUE,
    VALUE,          /* after "=", in the next word, or right after a single letter */
    ATTACHED_VALUE, /* only after "=", and optional; but see ol_linker.also_take_values */
};

/* Each row lists the spellings of an option, without dashes, each between spaces. An option that
 * is in neither table has no effect on files. */
struct option {
    enum ol_item_kind kind;
    enum value_form form;
    const char *names;
};

/* GNU ld's, most of which the others share. Only these can be abbreviated. */
static const struct option gnu_options[] = {
    {OL_ITEM_LIBRARY, VALUE, " l library "},
    {OL_ITEM_SCRIPT, VALUE, " T script dT default-script "},
    {OL_ITEM_SYMBOLS_OF, VALUE, " R just-symbols "},
    {OL_ITEM_START_GROUP, NO_VALUE, " ( start-group "},
    {OL_ITEM_END_GROUP, NO_VALUE, " ) end-group "},
    {OL_ITEM_WHOLE_ARCHIVE, NO_VALUE, " whole-archive "},
    {OL_ITEM_NO_WHOLE_ARCHIVE, NO_VALUE, " no-whole-archive "},
    {OL_ITEM_AS_NEEDED, NO_VALUE, " as-needed "},
    {OL_ITEM_NO_AS_NEEDED, NO_VALUE, " no-as-needed "},
    {OL_ITEM_STATIC, NO_VALUE, " Bstatic static dn non_shared n nmagic N omagic "},
    {OL_ITEM_DYNAMIC, NO_VALUE, " Bdynamic dy call_shared "},
    {OL_ITEM_PUSH_STATE, NO_VALUE, " push-state "},
    {OL_ITEM_POP_STATE, NO_VALUE, " pop-state "},
    {OL_ITEM_FORMAT, VALUE, " b format "},
    {OL_ITEM_DIRECTORY, VALUE, " L library-path "},
    {OL_ITEM_RUN_PATH, VALUE, " rpath rpath-link "},
    {OL_ITEM_SYSROOT, VALUE, " sysroot "},
    {OL_ITEM_NO_DEFAULT_DIRECTORIES, NO_VALUE, " nostdlib "},
    {OL_ITEM_EMULATION, VALUE, " m "},
    {OL_ITEM_UNDEFINED, VALUE, " u undefined require-defined "},
    {OL_ITEM_ENTRY, VALUE, " e entry "},
    {OL_ITEM_WRAP, VALUE, " wrap "},
    {OL_ITEM_DEFINE, VALUE, " defsym "},
    {OL_ITEM_COLLECT, NO_VALUE, " gc-sections "},
    {OL_ITEM_NO_COLLECT, NO_VALUE, " no-gc-sections "},
    {OL_ITEM_SHARED, NO_VALUE, " shared Bshareable dll "},
    {OL_ITEM_PIE, NO_VALUE, " pie pic-executable "},
    {OL_ITEM_RELOCATABLE, NO_VALUE, " r i relocatable Ur "},
    {OL_ITEM_STRIP, NO_VALUE, " s strip-all "},
    {OL_ITEM_STRIP_DEBUG, NO_VALUE, " S strip-debug "},
    {OL_ITEM_DISCARD, NO_VALUE, " x discard-all "},
    {OL_ITEM_DISCARD, VALUE, " retain-symbols-file "},
    {OL_ITEM_OUTPUT_FORMAT, VALUE, " oformat "},
    {OL_ITEM_SYMBOL_LIST, VALUE, " version-script dynamic-list export-dynamic-symbol-list "},
    {OL_ITEM_NO_UNDEFINED, NO_VALUE, " no-undefined "},
    {OL_ITEM_FATAL_WARNINGS, NO_VALUE, " fatal-warnings "},
    {OL_ITEM_NO_FATAL_WARNINGS, NO_VALUE, " no-fatal-warnings "},
    {OL_ITEM_LENIENT, NO_VALUE, " noinhibit-exec warn-unresolved-symbols "},
    {OL_ITEM_PLUGIN, VALUE, " plugin "},
    {OL_ITEM_USE_LINKER, ATTACHED_VALUE, " fuse-ld "},
    {OL_ITEM_OUTPUT, VALUE, " o output "},
    {OL_ITEM_MAP, VALUE, " Map "},
    {OL_ITEM_SIDE_OUTPUT, VALUE, " dependency-file out-implib output-def base-file base_file "},
    {OL_ITEM_SIDE_OUTPUT, ATTACHED_VALUE, " pdb "},
    {OL_ITEM_NO_OUTPUT, ATTACHED_VALUE, " version help target-help "},
    {OL_ITEM_WITHHELD, VALUE, " error-handling-script y trace-symbol "},
    {OL_ITEM_WITHHELD, ATTACHED_VALUE,
     " M print-map cref plugin-save-temps print-gc-sections demangle t trace verbose stats "},
    {OL_ITEM_OTHER, VALUE,
     " a A architecture c mri-script f auxiliary F filter gpsize h soname I dynamic-linker O"
     " plugin-opt Y z P depaudit audit assert fini init hash-style hash-size max-cache-size"
     " spare-dynamic-tags task-link section-start Tbss Tdata Ttext Ttext-segment Trodata-segment"
     " Tldata-segment version-exports-section export-dynamic-symbol exclude-libs"
     " ignore-unresolved-symbol unresolved-symbols sort-section orphan-handling image-base heap"
     " stack subsystem file-alignment section-alignment major-image-version minor-image-version"
     " major-os-version minor-os-version major-subsystem-version minor-subsystem-version"
     " exclude-symbols exclude-modules-for-implib dll-search-prefix in-implib thumb-entry target2"
     " stub-group-size vfp11-denorm-fix compress-debug-sections ctf-share-types flto-partition"
     " section-ordering-file remap-inputs "},
    {OL_ITEM_OTHER, ATTACHED_VALUE, " unique build-id package-metadata flto fno-lto "},
    {OL_ITEM_OTHER, NO_VALUE, " export-dynamic "}, /* no abbreviation, though it looks like one */
    {0},
};

static const struct option other_options[] = {
    {OL_ITEM_START_LIB, NO_VALUE, " start-lib "},
    {OL_ITEM_END_LIB, NO_VALUE, " end-lib "},
    {OL_ITEM_UNDEFINED_GLOB, VALUE, " undefined-glob "},
    {OL_ITEM_TRADE_COMMONS, NO_VALUE, " fortran-common "},
    {OL_ITEM_NO_TRADE_COMMONS, NO_VALUE, " no-fortran-common "},
    {OL_ITEM_DEPENDENT_LIBRARIES, NO_VALUE, " dependent-libraries "},
    {OL_ITEM_NO_DEPENDENT_LIBRARIES, NO_VALUE, " no-dependent-libraries "},
    {OL_ITEM_SIDE_OUTPUT, VALUE,
     " print-symbol-counts reproduce opt-remarks-filename why-extract print-archive-stats"
     " print-symbol-order thinlto-cache-dir lto-obj-path "},
    {OL_ITEM_SIDE_OUTPUT, ATTACHED_VALUE, " time-trace time-trace-file "},
    {OL_ITEM_NO_OUTPUT, ATTACHED_VALUE, " run thinlto-index-only lto-emit-asm lto-emit-llvm "},
    {OL_ITEM_WITHHELD, ATTACHED_VALUE,
     " repro save-temps separate-debug-file thinlto-emit-imports-files thinlto-emit-index-files"
     " print-icf-sections color-diagnostics "},
    {OL_ITEM_OTHER, VALUE,
     " C directory chroot mllvm Xlink delayload icf icf-iterations keep-unique debug optimize"
     " symbol-ordering-file call-graph-ordering-file error-limit rsp-quoting load-pass-plugin"
     " thread-count thread-count-initial thread-count-middle thread-count-final incremental-base"
     " incremental-patch hash-bucket-empty-fraction build-id-chunk-size-for-treehash"
     " build-id-min-file-size-for-treehash rosegment-gap split-stack-adjust-size"
     " opt-remarks-format opt-remarks-hotness-threshold opt-remarks-passes thinlto-cache-policy"
     " time-trace-granularity warn-backrefs-exclude android-memtag-mode compress-sections"
     " lto-known-safe-vtables "},
    {OL_ITEM_OTHER, ATTACHED_VALUE, " threads pack-dyn-relocs shuffle-sections "},
    {0},
};

/* What a compiler's plugin is told to write, besides the link's own objects. */
static const struct {
    const char *start;
    enum ol_item_kind kind;
} plugin_options[] = {
    {"cache-dir=", OL_ITEM_SIDE_OUTPUT},       {"dwo_dir=", OL_ITEM_SIDE_OUTPUT},
    {"obj-path=", OL_ITEM_SIDE_OUTPUT},        {"opt-remarks-filename=", OL_ITEM_SIDE_OUTPUT},
    {"stats-file=", OL_ITEM_SIDE_OUTPUT},      {"-save-temps", OL_ITEM_WITHHELD},
    {"save-temps", OL_ITEM_WITHHELD},          {"thinlto-emit-imports-files", OL_ITEM_WITHHELD},
    {"emit-asm", OL_ITEM_NO_OUTPUT},           {"emit-llvm", OL_ITEM_NO_OUTPUT},
    {"thinlto-index-only", OL_ITEM_NO_OUTPUT},
};

static const struct option *find_in(const struct option *table, const char *name, size_t length)
{
    while (table->names && !ol_is_among(table->names, name, length))
        table++;
    return table->names ? table : NULL;
}

/* Where it could be several options, the linker will refuse it, so any of them will do. */
static const struct option *find_abbreviated(const char *name, size_t length)
{
    for (const struct option *option = gnu_options; length > 1 && option->names; option++)
        for (const char *at = option->names; at[1]; at = strchr(at + 1, ' '))
            if (strncmp(at + 1, name, length) == 0)
                return option;
    return NULL;
}

static const struct option *find_option(const ol_linker *linker, const char *name, size_t length)
{
    const struct option *option = find_in(gnu_options, name, length);
    option = option ? option : find_in(other_options, name, length);
    return option || !linker->takes_abbreviations ? option : find_abbreviated(name, length);
}

/* After one dash, these are a letter and its value, whatever else they spell. */
static bool is_letter_only(const char *name)
{
    static const char *const long_names[] = {"library", "lto-", "orphan-", "out-", NULL};
    return strchr("lLo", *name) && !ol_starts_with_any(name, long_names);
}

/* -emit-relocs is not -e mit-relocs. */
static const struct option *find_letter(const char *name)
{
    const struct option *option = find_in(gnu_options, name, 1);
    bool is_word = strchr("bemu", *name) && name[strcspn(name, "-=")] == '-';
    return option && option->form == VALUE && !is_word ? option : NULL;
}

/* Linkers gain options all the time. After one that is not known, a word such as "4" or "fast" is
 * its value, unless there is such a file. */
static bool looks_like_value(const char *word)
{
    return word && *word != '-' && !strpbrk(word, "./") && access(word, F_OK) != 0;
}

static void refine_plugin_option(ol_item *item)
{
    for (size_t i = 0; i < OL_COUNT(plugin_options); i++)
        if (ol_starts_with(item->value, plugin_options[i].start))
            item->kind = plugin_options[i].kind;
    if (item->kind == OL_ITEM_SIDE_OUTPUT)
        item->value = strchr(item->value, '=') + 1;
}

/* Some options mean what their value says. */
static void refine(ol_item *item, const char *name)
{
    if (ol_starts_with(name, "plugin-opt"))
        refine_plugin_option(item);
    else if (*name == 'z' && ol_same(item->value, "nosectionheader"))
        item->kind = OL_ITEM_DISCARD;
    else if (*name == 'z' && ol_same(item->value, "defs"))
        item->kind = OL_ITEM_NO_UNDEFINED;
}

static ol_item read_item(const ol_linker *linker, char *const *words, size_t index)
{
    const char *word = words[index], *next = words[index + 1];
    if (word[0] != '-' || !word[1])
        return (ol_item){OL_ITEM_FILE, word, .word = index, .word_count = 1};
    bool two_dashes = word[1] == '-';
    const char *name = word + 1 + two_dashes;
    size_t length = strcspn(name, "=");
    const char *value = name[length] ? name + length + 1 : NULL;
    const struct option *option =
        two_dashes || !is_letter_only(name) ? find_option(linker, name, length) : NULL;
    if (!option && !two_dashes && (option = find_letter(name)))
        value = name[1] ? name + 1 : NULL;
    if (!option)
        return (ol_item){OL_ITEM_OTHER, NULL, .word = index,
                         .word_count = 1 + (!value && looks_like_value(next))};
    ol_item item = {option->kind, value, .word = index, .word_count = 1};
    if (!value && (option->form == VALUE || ol_is_among(linker->also_take_values, name, length)))
        item = next ? (ol_item){option->kind, next, .word = index, .word_count = 2}
                    : (ol_item){OL_ITEM_OTHER, NULL, .word = index, .word_count = 1};
    if (item.value)
        refine(&item, name);
    return item;
}

const ol_dialect ol_gnu_dialect = {
    .read_item = read_item,
    .default_output = "a.out",
    .question = {"-v", "--verbose"},
    .output = {.before = "-o"},
    .map = {.prefix = "-Map="},
    .no_demangling = "--no-demangle",
    .forcing = {"--noinhibit-exec", "--no-fatal-warnings"},
    .directory = {.prefix = "-L"},
    .library = {.prefix = "-l"},
    .whole_archive = {.before = "--whole-archive", .after = "--no-whole-archive"},
};
