/* The options that every view follows: -j, -C, --adjust-vma and the address range. */
#include "objdump/objdump.h"

#include "object/special.h"

bool section_is_chosen(const struct dump *dump, const char *name)
{
    OL_EACH (choice, &dump->settings->only) {
        if (ol_same(choice->name, name)) {
            choice->found = true;
            return true;
        }
    }
    return !dump->settings->only.count;
}

static uint64_t adjustment_of(const struct dump *dump, const ol_section *section)
{
    bool stays = section->flags & OL_SECTION_DEBUG || section->role == OL_SECTION_BOOKKEEPING;
    return stays ? 0 : dump->settings->adjustment;
}

uint64_t section_address(const struct dump *dump, size_t section)
{
    const ol_section *header = &dump->object->sections[section];
    return header->address + adjustment_of(dump, header);
}

uint64_t symbol_address(const struct dump *dump, const ol_symbol *symbol)
{
    uint64_t address = ol_symbol_address(dump->object, symbol);
    if (symbol->place == OL_SYMBOL_IN_SECTION)
        address += adjustment_of(dump, &dump->object->sections[symbol->section]);
    return symbol->place == OL_SYMBOL_COMMON ? symbol->size : address;
}

bool chosen_range(const struct dump *dump, size_t section, uint64_t size, uint64_t *start,
                  uint64_t *stop)
{
    const struct objdump_settings *settings = dump->settings;
    uint64_t base = section_address(dump, section);
    *start = settings->start > base ? settings->start - base : 0;
    *stop = settings->stop == UINT64_MAX ? size
            : settings->stop > base      ? OL_MIN(settings->stop - base, size)
                                         : 0;
    return *start < *stop;
}

void print_addend(const struct dump *dump, int64_t addend, int digits)
{
    if (!addend)
        return;
    out_bytes(dump->out, addend < 0 ? "-0x" : "+0x", 3);
    out_hex(dump->out, wrap_address(dump, addend < 0 ? -(uint64_t)addend : (uint64_t)addend),
            digits);
}

const char *demangled(struct dump *dump, const char *name)
{
    if (!dump->settings->demangle)
        return name;
    return ol_demangle(ol_source_name(dump->object, name), dump->settings->demangle_flags,
                       &dump->demangled);
}

void print_flag_names(struct out *out, uint32_t flags, const char *const *names)
{
    for (; flags; flags &= flags - 1) {
        out_text(out, names[__builtin_ctz(flags)]);
        if (flags & (flags - 1))
            out_text(out, ", ");
    }
}
