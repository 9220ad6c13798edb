#include "common/plt_symbols.h"

#include "base/bytes.h"
#include "read/elf/plt.h"

#include <elf.h>
#include <inttypes.h>

static void add_symbol(ol_object *object, made_up_symbols *symbols, const ol_plt_entry *entry,
                       const ol_relocation *relocation)
{
    static const ol_symbol absolute = {.name = "*ABS*"};
    const ol_symbol *target = ol_object_symbol(object, OL_SYMBOLS_DYNAMIC, relocation->symbol);
    if (!target || target->kind == OL_KIND_PADDING)
        target = &absolute;
    bool is_typed = target->kind == OL_KIND_FUNCTION || target->kind == OL_KIND_IFUNC;
    uint64_t addend = (uint64_t)relocation->addend & ol_mask(8U * object->header.word_size);
    ol_arena *arena = &object->arena;
    ol_symbol *symbol = OL_NEW(arena, ol_symbol, 1);
    *symbol = (ol_symbol){
        .name = addend ? ol_arena_printf(arena, "%s+0x%" PRIx64 "@plt", target->name, addend)
                       : ol_arena_printf(arena, "%s@plt", target->name),
        .value = entry->address,
        .section = entry->section,
        .place = OL_SYMBOL_IN_SECTION,
        .binding = target->binding == OL_BIND_WEAK ? OL_BIND_WEAK : OL_BIND_GLOBAL,
        .kind = is_typed ? target->kind : OL_KIND_NONE,
        .flags = entry->thumb_size == entry->size ? OL_SYMBOL_THUMB : 0,
    };
    OL_PUSH(symbols, symbol);
}

/* mold has symbols of its own, such as puts$plt. */
static bool linker_named_entries(const ol_object *object)
{
    OL_EACH (symbol, &object->symbols[OL_SYMBOLS_STATIC]) {
        const char *dollar = strrchr(symbol->name, '$');
        if (dollar && (ol_same(dollar, "$plt") || ol_same(dollar, "$pltgot")))
            return true;
    }
    return false;
}

/* On AArch64 the TLS descriptors follow the entries in .rela.plt. GNU's listing goes on counting,
 * so that the first names the code that resolves them all. */
static bool add_descriptors(ol_object *object, made_up_symbols *symbols, ol_plt_entry last,
                            ol_error *error)
{
    OL_LOCAL ol_relocations in_file_order = {0};
    if (!ol_object_dynamic_relocations(object, &in_file_order, error))
        return false;
    OL_EACH (relocation, &in_file_order) {
        if (relocation->type == R_AARCH64_TLSDESC && relocation->offset > last.slot) {
            last.address += last.size;
            add_symbol(object, symbols, &last, relocation);
        }
    }
    return true;
}

/* GNU's choice. Beside mold's symbols it knows only .plt.got on x86, and only .plt elsewhere. */
static bool gets_labels(const ol_object *object, const ol_plt_entry *entry, bool by_mold)
{
    const char *section = object->sections[entry->section].name;
    bool is_x86 = object->header.machine == EM_X86_64 || object->header.machine == EM_386;
    return by_mold ? ol_same(section, is_x86 ? ".plt.got" : ".plt") : !ol_same(section, ".iplt");
}

bool make_plt_symbols(ol_object *object, const ol_relocations *dynamic, made_up_symbols *symbols,
                      ol_error *error)
{
    if (!dynamic->count || object->symbols[OL_SYMBOLS_DYNAMIC].count <= 1)
        return true;
    bool by_mold = linker_named_entries(object);
    OL_LOCAL ol_plt plt = {0};
    if (!ol_plt_entries(object, &plt, error))
        return false;
    const ol_plt_entry *last = NULL;
    OL_EACH (entry, &plt) {
        const ol_relocation *record = ol_relocation_at(dynamic, entry->slot);
        if (!record || !gets_labels(object, entry, by_mold))
            continue;
        add_symbol(object, symbols, entry, record);
        last = entry;
    }
    return !last || object->header.machine != EM_AARCH64 ||
           add_descriptors(object, symbols, *last, error);
}
