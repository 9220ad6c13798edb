/* Microsoft's options, as lld-link takes them: /NAME or -NAME in any case, and a value only after a
 * colon. The same words can stand in an object's .drectve section. */
#include "toolchain/dialect.h"

#include "base/path.h"

#include <ctype.h>

/* A name ends in its colon where it takes a value. The others have no effect on files. */
static const struct {
    enum ol_item_kind kind;
    const char *names;
} options[] = {
    {OL_ITEM_WHOLE_FILE, " wholearchive: "},
    {OL_ITEM_DEFAULT_LIBRARY, " defaultlib: "},
    {OL_ITEM_EXPORT_LIST, " def: "},
    {OL_ITEM_START_LIB, " start-lib "},
    {OL_ITEM_END_LIB, " end-lib "},
    {OL_ITEM_DIRECTORY, " libpath: "},
    {OL_ITEM_NO_DEFAULT_DIRECTORIES, " lldignoreenv "},
    {OL_ITEM_NO_DEFAULT_LIBRARY, " nodefaultlib nodefaultlib: "},
    {OL_ITEM_ALL_WHOLE, " wholearchive "},
    {OL_ITEM_UNDEFINED, " include: "},
    {OL_ITEM_OPTIONAL, " includeoptional: "},
    {OL_ITEM_EXPORT, " export: "},
    {OL_ITEM_ALTERNATE, " alternatename: "},
    {OL_ITEM_ENTRY, " entry: "},
    {OL_ITEM_NO_ENTRY, " noentry "},
    {OL_ITEM_SUBSYSTEM, " subsystem: "},
    {OL_ITEM_WRAP, " wrap: "},
    {OL_ITEM_SHARED, " dll "},
    {OL_ITEM_FATAL_WARNINGS, " wx "},
    {OL_ITEM_OUTPUT, " out: "},
    {OL_ITEM_MAP, " lldmap: map: "},
    {OL_ITEM_SIDE_OUTPUT,
     " implib: pdb: pdbstripped: manifestfile: linkrepro: reproduce: output-def: lldltocache:"
     " lto-obj-path: dwodir: print-symbol-order: -time-trace= "},
    {OL_ITEM_WITHHELD,
     " lldsavetemps lldsavetemps: thinlto-emit-imports-files verbose time summary demangle"
     " -color-diagnostics -color-diagnostics= "},
    {OL_ITEM_NO_OUTPUT, " lib help ? -version thinlto-index-only thinlto-index-only: "},
};

static enum ol_item_kind kind_of(const char *name, size_t length)
{
    char lower[32];
    if (length > sizeof lower)
        return OL_ITEM_OTHER;
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    for (size_t i = 0; i < OL_COUNT(options); i++)
        if (ol_is_among(options[i].names, lower, length))
            return options[i].kind;
    return OL_ITEM_OTHER;
}

/* An absolute path starts like an option, but no option's name has a slash or a dot. */
static bool is_path(const char *word, size_t name_length)
{
    return *word == '/' && (strcspn(word + 1, "/.") < name_length || ol_is_file(word));
}

/* The linker makes an object of resources, which defines nothing that others use. */
static ol_item input_item(const char *word, size_t index)
{
    const char *suffix = strrchr(word, '.');
    bool is_resource = suffix && strcasecmp(suffix, ".res") == 0;
    return (ol_item){is_resource ? OL_ITEM_OTHER : OL_ITEM_FILE, word, .word = index,
                     .word_count = 1};
}

static ol_item read_item(const ol_linker *linker, char *const *words, size_t index)
{
    (void)linker;
    const char *word = words[index], *name = word + 1;
    if (*word != '/' && *word != '-')
        return input_item(word, index);
    size_t length = strcspn(name, ":=");
    const char *value = name[length] ? name + length + 1 : NULL;
    enum ol_item_kind kind = kind_of(name, length + (value != NULL));
    if (kind == OL_ITEM_OTHER && is_path(word, length))
        return input_item(word, index);
    return (ol_item){value && !*value ? OL_ITEM_OTHER : kind, value, .word = index,
                     .word_count = 1};
}

const ol_dialect ol_link_dialect = {
    .read_item = read_item,
    .option_variables = {"_LINK_", "LINK"},
    .directory_variable = "LIB",
    .question = {"--version"},
    .output = {.prefix = "/out:"},
    .map = {.prefix = "/lldmap:"},
    .no_demangling = "/demangle:no",
    .forcing = {"/force", "/WX:no"},
    .directory = {.prefix = "/libpath:"},
    .library = {.suffix = ".lib"},
    .whole_archive = {.prefix = "/wholearchive:"},
};
