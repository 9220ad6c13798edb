/* The options of all four linkers. */
#include "toolchain/line.h"

enum value_form {
    NO_VALUE,
    VALUE,          /* after "=", in the next word, or right after a single letter */
    ATTACHED_VALUE, /* only after "=", and optional */
};

/* Each row lists the spellings of an option, without dashes, each between spaces. An option that
 * is not here has no effect on files, and takes no value in a word of its own. */
static const struct option {
    enum ol_item_kind kind;
    enum value_form form;
    const char *names;
} options[] = {
    {OL_ITEM_LIBRARY, VALUE, " l library "},
    {OL_ITEM_SCRIPT, VALUE, " T script dT default-script "},
    {OL_ITEM_SYMBOLS_OF, VALUE, " R just-symbols "},
    {OL_ITEM_START_GROUP, NO_VALUE, " ( start-group "},
    {OL_ITEM_END_GROUP, NO_VALUE, " ) end-group "},
    {OL_ITEM_START_LIB, NO_VALUE, " start-lib "},
    {OL_ITEM_END_LIB, NO_VALUE, " end-lib "},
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
    {OL_ITEM_PLUGIN, VALUE, " plugin "},
    {OL_ITEM_USE_LINKER, ATTACHED_VALUE, " fuse-ld "},
    {OL_ITEM_OUTPUT, VALUE, " o output "},
    {OL_ITEM_MAP, VALUE, " Map "},
    {OL_ITEM_SIDE_OUTPUT, VALUE,
     " dependency-file out-implib output-def base-file base_file print-symbol-counts reproduce"
     " opt-remarks-filename why-extract print-archive-stats print-symbol-order thinlto-cache-dir"
     " lto-obj-path "},
    {OL_ITEM_SIDE_OUTPUT, ATTACHED_VALUE, " pdb time-trace time-trace-file "},
    {OL_ITEM_NO_OUTPUT, ATTACHED_VALUE,
     " run thinlto-index-only lto-emit-asm lto-emit-llvm version help target-help "},
    {OL_ITEM_WITHHELD, VALUE, " error-handling-script y trace-symbol "},
    {OL_ITEM_WITHHELD, ATTACHED_VALUE,
     " M print-map cref repro save-temps plugin-save-temps separate-debug-file"
     " thinlto-emit-imports-files thinlto-emit-index-files print-gc-sections print-icf-sections"
     " demangle color-diagnostics t trace verbose stats "},
    {OL_ITEM_OTHER, VALUE,
     " a A architecture c mri-script f auxiliary F filter G gpsize h soname I dynamic-linker O"
     " plugin-opt Y z P depaudit audit assert fini init hash-style"
     " spare-dynamic-tags task-link section-start Tbss Tdata Ttext Ttext-segment Trodata-segment"
     " Tldata-segment version-exports-section export-dynamic-symbol exclude-libs"
     " ignore-unresolved-symbol unresolved-symbols sort-section mllvm"
     " orphan-handling image-base heap stack subsystem file-alignment section-alignment icf"
     " major-image-version minor-image-version major-os-version minor-os-version exclude-symbols"
     " major-subsystem-version minor-subsystem-version symbol-ordering-file section-ordering-file"
     " call-graph-ordering-file keep-unique undefined-glob in-implib thread-count"
     " compress-debug-sections error-limit incremental-base "},
    {OL_ITEM_OTHER, ATTACHED_VALUE, " unique build-id flto fno-lto "},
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

static const struct option *find_option(const char *name, size_t length)
{
    for (size_t i = 0; length && i < OL_COUNT(options); i++)
        for (const char *at = options[i].names; at[1]; at = strchr(at + 1, ' '))
            if (strncmp(at + 1, name, length) == 0 && at[length + 1] == ' ')
                return &options[i];
    return NULL;
}

/* GNU ld takes any unambiguous start of a name, and no such spelling may write the user's files. */
static const struct option *find_abbreviated_output(const char *name, size_t length)
{
    for (size_t i = 0; length > 1 && i < OL_COUNT(options); i++)
        if (options[i].kind >= OL_ITEM_OUTPUT && options[i].form == VALUE)
            for (const char *at = options[i].names; at[1]; at = strchr(at + 1, ' '))
                if (strncmp(at + 1, name, length) == 0)
                    return &options[i];
    return NULL;
}

static void refine_plugin_option(ol_item *item)
{
    for (size_t i = 0; i < OL_COUNT(plugin_options); i++)
        if (ol_starts_with(item->value, plugin_options[i].start))
            item->kind = plugin_options[i].kind;
    if (item->kind == OL_ITEM_SIDE_OUTPUT)
        item->value = strchr(item->value, '=') + 1;
}

static ol_item read_item(char *const *words, size_t index)
{
    const char *word = words[index];
    ol_item item = {OL_ITEM_OTHER, NULL, index, 1};
    if (word[0] != '-' || !word[1])
        return (ol_item){OL_ITEM_FILE, word, index, 1};
    bool two_dashes = word[1] == '-';
    const char *name = word + 1 + two_dashes;
    size_t length = strcspn(name, "=");
    /* With one dash, whatever starts with these letters is the letter and its value. */
    bool is_letter = !two_dashes && strchr("lLo", *name) && !ol_starts_with(name, "library") &&
                     !ol_starts_with(name, "lto-");
    const struct option *option = is_letter ? NULL : find_option(name, length);
    if (!option && two_dashes)
        option = find_abbreviated_output(name, length);
    if (option) {
        item.value = name[length] ? name + length + 1 : NULL;
    } else if (!two_dashes) {
        option = find_option(name, 1);
        /* -export-dynamic is not -e xport-dynamic. */
        if (!option || option->form != VALUE || (strchr("eu", *name) && strchr(name, '-')))
            return item;
        item.value = name[1] ? name + 1 : NULL;
    } else {
        return item;
    }
    if (option->form == VALUE && !item.value) {
        if (!words[index + 1])
            return item;
        item.value = words[index + item.word_count++];
    }
    item.kind = option->kind;
    if (item.value && ol_starts_with(name, "plugin-opt"))
        refine_plugin_option(&item);
    if (item.value && ol_same(item.value, "nosectionheader") && *name == 'z')
        item.kind = OL_ITEM_DISCARD;
    if (item.value && ol_same(item.value, "defs") && *name == 'z')
        item.kind = OL_ITEM_NO_UNDEFINED;
    return item;
}

void ol_link_line_parse(ol_link_line *line)
{
    for (size_t i = 1; i < line->arguments.words.count;) {
        ol_item item = read_item(line->arguments.words.items, i);
        OL_PUSH(&line->items, item);
        i += item.word_count;
    }
}

void ol_link_line_free(ol_link_line *line)
{
    ol_arguments_free(&line->arguments);
    free(line->items.items);
    free(line->default_directories.items);
    free(line->made.items);
    ol_dict_free(&line->made_by_path);
    ol_dict_free(&line->user_words);
    ol_dict_free(&line->toolchain_directories);
    *line = (ol_link_line){0};
}

const ol_item *ol_link_line_last(const ol_link_line *line, enum ol_item_kind kind)
{
    for (size_t i = line->items.count; i--;)
        if (line->items.items[i].kind == kind)
            return &line->items.items[i];
    return NULL;
}

void ol_link_line_meet_linker(ol_link_line *line, const char *answer)
{
    static const char opening[] = "SEARCH_DIR(\"";
    line->linker = ol_linker_answering(answer);
    for (const char *const *directory = line->linker->directories; *directory; directory++)
        OL_PUSH(&line->default_directories, *directory);
    for (const char *at = answer; (at = strstr(at, opening));) {
        at += strlen(opening);
        OL_PUSH(&line->default_directories,
                ol_arena_copy(&line->arguments.arena, at, strcspn(at, "\"")));
    }
}

bool ol_link_line_ends_on(const ol_link_line *line, enum ol_item_kind yes, enum ol_item_kind no)
{
    const ol_item *on = ol_link_line_last(line, yes), *off = ol_link_line_last(line, no);
    return on && (!off || off < on);
}

bool ol_link_line_collects(const ol_link_line *line)
{
    return ol_link_line_ends_on(line, OL_ITEM_COLLECT, OL_ITEM_NO_COLLECT);
}

bool ol_link_line_is_for_windows(const ol_link_line *line)
{
    const ol_item *emulation = ol_link_line_last(line, OL_ITEM_EMULATION);
    return emulation && strstr(emulation->value, "pe");
}
