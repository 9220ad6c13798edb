/* name@plt: the symbols that a linker leaves out. */
#include "objdump/labels.h"

#include "read/elf/plt.h"

#include <inttypes.h>

static void add_symbol(const struct dump *dump, struct labels *labels, made_up_symbols *symbols,
                       const ol_plt_entry *entry, const ol_relocation *relocation)
{
    const ol_symbol *target = relocation_symbol(dump, OL_SYMBOLS_DYNAMIC, relocation);
    const char *name = target ? target->name : "*ABS*";
    uint64_t addend = wrap_address(dump, (uint64_t)relocation->addend);
    ol_symbol *symbol = OL_NEW(&labels->arena, ol_symbol, 1);
    *symbol = (ol_symbol){
        .name = addend ? ol_arena_printf(&labels->arena, "%s+0x%" PRIx64 "@plt", name, addend)
                       : ol_arena_printf(&labels->arena, "%s@plt", name),
        .value = entry->address,
        .section = entry->section,
        .place = OL_SYMBOL_IN_SECTION,
        .binding = OL_BIND_GLOBAL,
        .kind = target && target->kind == OL_KIND_FUNCTION ? OL_KIND_FUNCTION : OL_KIND_NONE,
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
static void add_descriptors(const struct dump *dump, struct labels *labels,
                            made_up_symbols *symbols, ol_plt_entry last)
{
    OL_LOCAL ol_relocations in_file_order = {0};
    read_dynamic_relocations(dump, &in_file_order);
    OL_EACH (relocation, &in_file_order) {
        if (relocation->type == R_AARCH64_TLSDESC && relocation->offset > last.slot) {
            last.address += last.size;
            add_symbol(dump, labels, symbols, &last, relocation);
        }
    }
}

/* GNU's choice. Beside mold's symbols it knows only .plt.got on x86, and only .plt elsewhere. */
static bool gets_labels(const ol_object *object, const ol_plt_entry *entry, bool by_mold)
{
    const char *section = object->sections[entry->section].name;
    bool is_x86 = object->header.machine == EM_X86_64 || object->header.machine == EM_386;
    return by_mold ? ol_same(section, is_x86 ? ".plt.got" : ".plt") : !ol_same(section, ".iplt");
}

bool make_plt_symbols(const struct dump *dump, struct labels *labels, made_up_symbols *symbols)
{
    const ol_relocations *dynamic = &labels->dynamic;
    if (!dynamic->count || dump->object->symbols[OL_SYMBOLS_DYNAMIC].count <= 1)
        return true;
    bool by_mold = linker_named_entries(dump->object);
    OL_LOCAL ol_plt plt = {0};
    ol_error error;
    bool whole = ol_plt_entries(dump->object, &plt, &error) || dump_failed(dump, &error);
    const ol_plt_entry *last = NULL;
    for (size_t i = 0; whole && i < plt.count; i++) {
        const ol_plt_entry *entry = &plt.items[i];
        const ol_relocation *record = ol_relocation_at(dynamic, entry->slot);
        if (!record || !gets_labels(dump->object, entry, by_mold))
            continue;
        add_symbol(dump, labels, symbols, entry, record);
        last = entry;
    }
    if (last && dump->object->header.machine == EM_AARCH64)
        add_descriptors(dump, labels, symbols, *last);
    return whole;
}
