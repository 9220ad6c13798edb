/* libdw searches a unit's entries from the top for every question, so their addresses are indexed
 * here: the units' at once, and those inside a unit when it is first asked about. */
#include "read/dwarf/parts.h"

#include "base/bytes.h"
#include "base/dict.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/path.h"

#include <dwarf.h>

struct unit {
    Dwarf_Die die;
    bool indexed;
    ol_spans functions; /* each owner is an index in `entries` */
    /* A linker leaves the functions that it drops at address 0. They reach up to here. */
    uint64_t dropped_end;
    const char *last_entry; /* that has been indexed */
    Dwarf_Lines *rows;
    size_t row_count, rows_passed; /* by the last question */
};

/* A variable, or one stretch of a function's code. */
struct entry {
    Dwarf_Die die;
    uint64_t address; /* for TLS in a linked file, the offset in the block */
    enum ol_symbol_kind kind;
    size_t call;      /* for inlined code, its place in `calls`, plus 1 */
    const char *name; /* of a function, once it has been asked for */
};

/* A call that was inlined. */
struct call {
    Dwarf_Die die;
    struct entry outer; /* the function that makes it */
};

enum { RECENT_PATHS = 61 };

struct recent_path {
    Dwarf_CU *unit;
    const char *name, *path;
};

struct ol_lines {
    ol_object *object;
    const uint64_t *addresses;
    ol_object *debug_file, *supplement_file;
    bool debug_file_has_symbols;
    ol_dwarf dwarf, supplement;
    ol_error damage;
    size_t ranges_left; /* entries can share a list, which must not multiply it without bound */

    OL_VECTOR(struct unit) units;
    ol_spans unit_spans;
    OL_VECTOR(struct entry) entries;
    OL_VECTOR(struct call) calls;
    OL_VECTOR(struct entry) declarations; /* by address; filled by the first question */
    ol_labels labels;
    bool declarations_sorted, labels_read;

    OL_VECTOR(char) path;
    ol_names paths;
    ol_dict path_numbers; /* to its place in `paths`, plus 1 */
    struct recent_path recent_paths[RECENT_PATHS];
    ol_arena arena;
};

/* Passes `ok` on, and keeps the first fault. */
static bool note(ol_lines *lines, bool ok, const ol_error *error)
{
    if (!ok && !lines->damage.code)
        lines->damage = *error;
    return ok;
}

static bool readable(ol_lines *lines, bool ok)
{
    return note(lines, ok, &(ol_error){.code = OL_ERROR_BAD_DEBUG_INFO});
}

static bool next_range(ol_lines *lines, Dwarf_Die *die, ptrdiff_t *position, Dwarf_Addr *base,
                       ol_span *span)
{
    do {
        if (!readable(lines, lines->ranges_left))
            return false;
        lines->ranges_left--;
        *position = dwarf_ranges(die, *position, base, &span->start, &span->end);
    } while (*position > 0 && span->start >= span->end);
    return readable(lines, *position >= 0) && *position;
}

static void read_units(ol_lines *lines)
{
    Dwarf_CU *next = NULL;
    Dwarf_Die die;
    uint8_t type;
    int status;
    while (!(status = dwarf_get_units(lines->dwarf.handle, next, &next, NULL, &type, &die, NULL))) {
        if (type != DW_UT_compile && type != DW_UT_skeleton)
            continue;
        ol_span span = {.owner = lines->units.count};
        OL_PUSH(&lines->units, (struct unit){.die = die});
        Dwarf_Addr base;
        for (ptrdiff_t position = 0; next_range(lines, &die, &position, &base, &span);)
            OL_PUSH(&lines->unit_spans, span);
    }
    readable(lines, status >= 0);
    ol_spans_flatten(&lines->unit_spans);
}

/* Whether the symbols of a debug file can stand in for those that were stripped. */
static bool has_symbols_for(ol_object *debug_file, ol_object *object)
{
    ol_error ignored;
    if (!ol_object_load_symbols(object, OL_SYMBOLS_STATIC, &ignored) ||
        object->symbols[OL_SYMBOLS_STATIC].count > 1 ||
        !ol_object_load_symbols(debug_file, OL_SYMBOLS_STATIC, &ignored))
        return false;
    OL_EACH (symbol, &debug_file->symbols[OL_SYMBOLS_STATIC]) {
        const ol_section *section = ol_object_section(object, symbol->section);
        if (symbol->place == OL_SYMBOL_IN_SECTION && symbol->kind != OL_KIND_SECTION &&
            (!section || section->address != debug_file->sections[symbol->section].address))
            return false;
    }
    return debug_file->symbols[OL_SYMBOLS_STATIC].count > 1;
}

static void open_dwarf(ol_lines *lines)
{
    ol_object *source = lines->object;
    if (!ol_has_dwarf(source))
        source = lines->debug_file = ol_open_debug_file(source);
    lines->debug_file_has_symbols = lines->debug_file && has_symbols_for(source, lines->object);
    /* Relocations find their addresses by section number. */
    if (!source || !ol_has_dwarf(source) ||
        (source->header.kind == OL_OBJECT_RELOCATABLE &&
         source->section_count > lines->object->section_count))
        return;
    ol_error error;
    if (!note(lines, ol_dwarf_open(&lines->dwarf, source, lines->addresses, &error), &error))
        return;
    ol_object *shared = lines->supplement_file = ol_open_supplement(source);
    if (shared &&
        note(lines, ol_dwarf_open(&lines->supplement, shared, ol_dwarf_addresses(shared), &error),
             &error))
        dwarf_setalt(lines->dwarf.handle, lines->supplement.handle);
    lines->ranges_left = OL_LIMIT_OVERLAP * lines->dwarf.size;
    read_units(lines);
}

ol_lines *ol_lines_open(ol_object *object)
{
    ol_lines *lines = OL_ALLOCATE(ol_lines, 1);
    lines->object = object;
    OL_KEEP(&lines->arena, &lines->units, &lines->unit_spans, &lines->entries, &lines->declarations,
            &lines->labels, &lines->path, &lines->paths, &lines->path_numbers);
    OL_KEEP(&lines->arena, &lines->calls);
    lines->addresses = ol_dwarf_addresses(object);
    open_dwarf(lines);
    return lines;
}

void ol_lines_close(ol_lines *lines)
{
    if (!lines)
        return;
    OL_EACH (unit, &lines->units)
        free(unit->functions.items);
    ol_arena_free(&lines->arena);
    ol_dwarf_close(&lines->dwarf);
    ol_dwarf_close(&lines->supplement);
    ol_object_close(lines->debug_file);
    ol_object_close(lines->supplement_file);
    free(lines);
}

Dwarf_Die *ol_lines_unit(const ol_lines *lines, size_t number)
{
    return number < lines->units.count ? &lines->units.items[number].die : NULL;
}

const ol_object *ol_lines_debug_file(const ol_lines *lines)
{
    return lines->debug_file_has_symbols ? lines->debug_file : NULL;
}

const ol_error *ol_lines_damage(const ol_lines *lines)
{
    return lines->damage.code ? &lines->damage : NULL;
}

/* `outer` is the function around it, or NULL. Returns its first entry. */
static struct entry add_function(ol_lines *lines, struct unit *unit, Dwarf_Die *die, bool inlined,
                                 const struct entry *outer)
{
    struct entry first = {*die, .kind = OL_KIND_FUNCTION};
    if (inlined && outer) {
        OL_PUSH(&lines->calls, (struct call){*die, *outer});
        first.call = lines->calls.count;
    }
    ol_span span;
    Dwarf_Addr base;
    for (ptrdiff_t position = 0; next_range(lines, die, &position, &base, &span);) {
        struct entry entry = {*die, span.start, OL_KIND_FUNCTION, .call = first.call};
        first.address = first.address ? first.address : span.start;
        span.owner = lines->entries.count;
        if (!span.start)
            unit->dropped_end = OL_MAX(unit->dropped_end, span.end);
        OL_PUSH(&lines->entries, entry);
        OL_PUSH(&unit->functions, span);
        if (!inlined)
            OL_PUSH(&lines->declarations, entry);
    }
    return first;
}

static enum ol_symbol_kind kind_of_location(const Dwarf_Op *operations, size_t count)
{
    if (count == 1 && (operations->atom == DW_OP_addr || operations->atom == DW_OP_addrx))
        return OL_KIND_DATA;
    if (count == 2 && (operations[1].atom == DW_OP_form_tls_address ||
                       operations[1].atom == DW_OP_GNU_push_tls_address))
        return OL_KIND_TLS;
    return OL_KIND_NONE;
}

static void add_variable(ol_lines *lines, Dwarf_Die *die)
{
    Dwarf_Attribute location;
    Dwarf_Block expression;
    Dwarf_Op *operations;
    size_t count;
    /* libdw keeps every expression that it decodes, and most are of variables on the stack. */
    if (dwarf_formblock(dwarf_attr(die, DW_AT_location, &location), &expression) != 0 ||
        !expression.length || expression.data[0] == DW_OP_fbreg ||
        dwarf_getlocation(&location, &operations, &count) != 0)
        return;
    struct entry entry = {*die, operations->number, .kind = kind_of_location(operations, count)};
    Dwarf_Attribute address;
    if (entry.kind != OL_KIND_NONE &&
        (operations->atom != DW_OP_addrx ||
         readable(lines, dwarf_getlocation_attr(&location, operations, &address) == 0 &&
                             dwarf_formaddr(&address, &entry.address) == 0)))
        OL_PUSH(&lines->declarations, entry);
}

static void index_children(ol_lines *lines, struct unit *unit, Dwarf_Die *parent,
                           const struct entry *outer, unsigned depth)
{
    Dwarf_Die die;
    int status = depth < OL_LIMIT_DWARF_DEPTH ? dwarf_child(parent, &die) : -1;
    for (; status == 0; status = dwarf_siblingof(&die, &die)) {
        /* A false sibling link leads back among the children, which doubles the work each time. */
        if (unit->last_entry && !readable(lines, (const char *)die.addr > unit->last_entry))
            return;
        unit->last_entry = die.addr;
        int tag = dwarf_tag(&die);
        bool is_function = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
        struct entry function;
        if (is_function)
            function = add_function(lines, unit, &die, tag == DW_TAG_inlined_subroutine, outer);
        else if (tag == DW_TAG_variable)
            add_variable(lines, &die);
        index_children(lines, unit, &die, is_function ? &function : outer, depth + 1);
    }
    readable(lines, status > 0);
}

static void index_unit(ol_lines *lines, struct unit *unit)
{
    if (unit->indexed)
        return;
    unit->indexed = true;
    index_children(lines, unit, &unit->die, NULL, 0);
    ol_spans_flatten(&unit->functions);
}

static const char *string_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

const char *ol_linkage_name(Dwarf_Die *die)
{
    const char *name = string_of(die, DW_AT_linkage_name);
    return name ? name : string_of(die, DW_AT_MIPS_linkage_name);
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

/* Before DWARF 5, libdw has itself joined the unit's directory to the files that lie right in it.
 */
static const char *joined_path(ol_lines *lines, Dwarf_CU *unit, const char *name)
{
    Dwarf_Die die;
    Dwarf_Half version;
    if (!name || is_absolute(name) ||
        !dwarf_cu_die(unit, &die, &version, NULL, NULL, NULL, NULL, NULL))
        return name;
    const char *directory = string_of(&die, DW_AT_comp_dir);
    if (!directory || (version < 5 && ol_starts_with(name, directory) &&
                       (size_t)ol_directory_length(name) == strlen(directory) + 1))
        return name;

    size_t length = strlen(directory) + 1 + strlen(name);
    OL_RESERVE(&lines->path, length + 1);
    stpcpy(stpcpy(stpcpy(lines->path.items, directory), "/"), name);
    uint32_t known = ol_dict_get(&lines->path_numbers, lines->path.items, length);
    if (known)
        return lines->paths.items[known - 1];
    const char *path = ol_arena_copy(&lines->object->arena, lines->path.items, length);
    OL_PUSH(&lines->paths, path);
    *ol_dict_put(&lines->path_numbers, path, length) = (uint32_t)lines->paths.count;
    return path;
}

/* Code goes back and forth between a few files. */
static const char *full_path(ol_lines *lines, Dwarf_CU *unit, const char *name)
{
    struct recent_path *recent = &lines->recent_paths[(uintptr_t)name % RECENT_PATHS];
    if (recent->unit != unit || recent->name != name)
        *recent = (struct recent_path){unit, name, joined_path(lines, unit, name)};
    return recent->path;
}

static uint64_t row_address(const struct unit *unit, size_t row)
{
    Dwarf_Addr address = 0;
    dwarf_lineaddr(dwarf_onesrcline(unit->rows, row), &address);
    return address;
}

/* The last row at or before the address, or NULL. A listing asks in order, so the search goes out
 * from the last answer in growing steps. */
static Dwarf_Line *row_at(struct unit *unit, uint64_t address)
{
    size_t low = unit->rows_passed, step = 1;
    if (low && row_address(unit, low - 1) > address)
        low = 0;
    for (; step <= unit->row_count - low && row_address(unit, low + step - 1) <= address; step *= 2)
        low += step;
    while (step /= 2)
        if (step <= unit->row_count - low && row_address(unit, low + step - 1) <= address)
            low += step;
    unit->rows_passed = low;
    return low ? dwarf_onesrcline(unit->rows, low - 1) : NULL;
}

static void find_row(ol_lines *lines, struct unit *unit, uint64_t address, ol_source_line *found)
{
    if (!unit->rows &&
        (!dwarf_hasattr(&unit->die, DW_AT_stmt_list) ||
         !readable(lines, dwarf_getsrclines(&unit->die, &unit->rows, &unit->row_count) == 0)))
        return;
    Dwarf_Line *row = row_at(unit, address);
    bool is_end;
    int line;
    unsigned discriminator;
    if (dwarf_lineendsequence(row, &is_end) != 0 || is_end || dwarf_lineno(row, &line) != 0 ||
        dwarf_linediscriminator(row, &discriminator) != 0)
        return;
    found->file = full_path(lines, unit->die.cu, dwarf_linesrc(row, NULL, NULL));
    found->line = found->file ? (uint32_t)line : 0;
    found->discriminator = discriminator;
}

static const ol_label *find_label(ol_lines *lines, size_t section, uint64_t offset)
{
    ol_error error;
    ol_object *object = lines->debug_file_has_symbols ? lines->debug_file : lines->object;
    if (!lines->labels_read && !note(lines, ol_labels_read(object, &lines->labels, &error), &error))
        lines->labels.count = 0;
    lines->labels_read = true;
    return ol_labels_find(&lines->labels, section, offset);
}

/* In C a function's name is its symbol's. Elsewhere only the symbol may have the mangled one. */
static const char *function_name(ol_lines *lines, struct entry *function, size_t section)
{
    if (function->name)
        return function->name;
    Dwarf_Die unit;
    const char *name = ol_linkage_name(&function->die);
    int language = dwarf_srclang(dwarf_diecu(&function->die, &unit, NULL, NULL));
    bool is_c = language == DW_LANG_C89 || language == DW_LANG_C || language == DW_LANG_C99 ||
                language == DW_LANG_C11;
    if (!name && !is_c && dwarf_tag(&function->die) == DW_TAG_subprogram) {
        uint64_t offset = function->address - lines->addresses[section];
        const ol_label *label = find_label(lines, section, offset);
        name = label && label->offset == offset ? label->symbol->name : NULL;
    }
    return function->name = name ? name : string_of(&function->die, DW_AT_name);
}

static void find_in_dwarf(ol_lines *lines, size_t section, uint64_t address, ol_source_line *found)
{
    const ol_span *unit_span = ol_spans_find(&lines->unit_spans, address);
    if (!unit_span)
        return;
    struct unit *unit = &lines->units.items[unit_span->owner];
    index_unit(lines, unit);
    const ol_span *span = ol_spans_find(&unit->functions, address);
    struct entry *function = span ? &lines->entries.items[span->owner] : NULL;
    if (function && !function->address && lines->addresses[section])
        return;
    if (function) {
        found->function = function_name(lines, function, section);
        found->inlined = function->call;
    }
    /* libdw merges the rows of dropped functions with those of the code that lies there. */
    if (address >= unit->dropped_end || !unit_span->start)
        find_row(lines, unit, address, found);
}

bool ol_lines_find(ol_lines *lines, size_t section, uint64_t offset, ol_source_line *found)
{
    *found = (ol_source_line){.section = section};
    const ol_section *header = ol_object_section(lines->object, section);
    if (!header)
        return false;
    if (header->flags & OL_SECTION_ALLOC && !(header->flags & OL_SECTION_TLS))
        find_in_dwarf(lines, section, lines->addresses[section] + offset, found);
    const ol_label *label = found->function ? NULL : find_label(lines, section, offset);
    if (label) {
        found->function = label->symbol->name;
        found->function_is_label = true;
        found->file = found->file ? found->file : label->file;
    }
    return found->file || found->function;
}

static int by_address(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    return a->address != b->address ? OL_COMPARE(a->address, b->address)
                                    : OL_COMPARE(a->die.addr, b->die.addr);
}

/* The place in `declarations` of the first one at or after the address. */
static size_t first_declaration(ol_lines *lines, uint64_t address)
{
    if (!lines->declarations_sorted) {
        OL_EACH (unit, &lines->units)
            index_unit(lines, unit);
        OL_SORT(&lines->declarations, by_address);
        lines->declarations_sorted = true;
    }
    return OL_PARTITION(lines->declarations.items, lines->declarations.count, entry,
                        entry->address < address);
}

/* dwarf_decl_file takes file 0 for none, but DWARF 5 numbers files from 0. */
static const char *file_of(ol_lines *lines, Dwarf_Die *die, unsigned attribute)
{
    Dwarf_Attribute file;
    Dwarf_Word number;
    Dwarf_Die unit;
    Dwarf_Half version;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr_integrate(die, attribute, &file), &number) != 0 ||
        !dwarf_cu_die(file.cu, &unit, &version, NULL, NULL, NULL, NULL, NULL) ||
        (version < 5 && !number) || !readable(lines, dwarf_getsrcfiles(&unit, &files, NULL) == 0))
        return NULL;
    return full_path(lines, file.cu, dwarf_filesrc(files, number, NULL, NULL));
}

bool ol_lines_declared_at(ol_lines *lines, Dwarf_Die *die, ol_source_line *found)
{
    int line;
    if (dwarf_decl_line(die, &line) != 0 || !(found->file = file_of(lines, die, DW_AT_decl_file)))
        return false;
    found->line = (uint32_t)line;
    return found->line;
}

bool ol_lines_caller(ol_lines *lines, ol_source_line *place)
{
    if (!place->inlined)
        return false;
    struct call *call = &lines->calls.items[place->inlined - 1];
    Dwarf_Attribute attribute;
    Dwarf_Word line = 0;
    dwarf_formudata(dwarf_attr(&call->die, DW_AT_call_line, &attribute), &line);
    *place = (ol_source_line){
        .file = file_of(lines, &call->die, DW_AT_call_file),
        .function = function_name(lines, &call->outer, place->section),
        .line = (uint32_t)line,
        .inlined = call->outer.call,
        .section = place->section,
    };
    return true;
}

/* A symbol may add to the source's name, as "count.0" and "parse.cold" do. One with a name of its
 * own is an alias: a variable's takes that declaration, and a function's the line of its code. */
static struct entry *find_declaration(ol_lines *lines, const ol_symbol *symbol, uint64_t address,
                                      bool *is_alias)
{
    size_t first = first_declaration(lines, address);
    size_t end = OL_MIN(lines->declarations.count, first + OL_LIMIT_DWARF_ALIASES);
    struct entry *best = NULL;
    size_t longest = 0;
    for (size_t i = first; i < end && lines->declarations.items[i].address == address; i++) {
        struct entry *entry = &lines->declarations.items[i];
        if ((entry->kind == OL_KIND_TLS) != (symbol->kind == OL_KIND_TLS))
            continue;
        const char *name = ol_linkage_name(&entry->die);
        name = name ? name : string_of(&entry->die, DW_AT_name);
        if (name && strlen(name) > longest && strstr(symbol->name, name)) {
            best = entry;
            longest = strlen(name);
        } else if (!best && entry->kind == OL_KIND_DATA && address) {
            best = entry;
        }
    }
    /* Its own declaration may lie past the limit, and another's would be a guess. */
    bool has_more =
        end < lines->declarations.count && lines->declarations.items[end].address == address;
    *is_alias = best && !longest;
    return (has_more && longest != strlen(symbol->name)) || (*is_alias && !symbol->size) ? NULL
                                                                                         : best;
}

bool ol_lines_declaration(ol_lines *lines, const ol_symbol *symbol, ol_source_line *found)
{
    *found = (ol_source_line){0};
    const ol_object *object = lines->object;
    if (symbol->place != OL_SYMBOL_IN_SECTION || !lines->units.count ||
        !(object->sections[symbol->section].flags & OL_SECTION_ALLOC))
        return false;
    uint64_t offset = ol_symbol_offset(object, symbol);
    struct entry *entry = find_declaration(
        lines, symbol, lines->addresses[symbol->section] + offset, &found->is_alias);
    if (found->is_alias && !(object->sections[symbol->section].flags & OL_SECTION_CODE))
        return entry && ol_lines_declared_at(lines, &entry->die, found);
    return (entry && ol_lines_declared_at(lines, &entry->die, found)) ||
           (ol_lines_find(lines, symbol->section, offset, found) && found->line);
}
