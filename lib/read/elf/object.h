/* ELF as an ol_object. */
#pragma once

#include "object/object.h"
#include "read/elf/loaded.h"

bool ol_elf_open_object(ol_object *object, ol_error *error);
/* The same, but see core.h. */
bool ol_elf_open_object_or_core(ol_object *object, ol_error *error);
/* An ELF file as if it had no section headers; NULL if it is damaged even so. */
ol_object *ol_elf_open_segments(ol_file *file);

/* The records behind an object; NULL for another format. */
const ol_elf *ol_object_elf(const ol_object *object);

/* Appends the dynamic relocations that will be applied, whatever the section headers say. */
bool ol_elf_loader_relocations(ol_object *object, ol_relocations *list, ol_error *error);

/* The ol_reader's `symbols`. */
bool ol_elf_object_symbols(ol_object *object, enum ol_symbol_table table, ol_symbols *symbols,
                           ol_error *error);

/* The dynamic symbols in place, for a reader that wants few of them. */
typedef struct ol_elf_view {
    ol_elf_hash_table hash;
    const ol_object *object;
    const ol_elf *elf;
    ol_bytes entries, version_entries; /* each to the end of its segment */
    ol_strings names;
    ol_elf_versions versions;
} ol_elf_view;

/* Free `view->versions` either way. */
bool ol_elf_view_of(const ol_object *object, const ol_elf_dynamic *dynamic, ol_elf_view *view,
                    ol_error *error);
/* Starts to bring a symbol into the processor's cache. */
static inline void ol_elf_view_prefetch(const ol_elf_view *view, uint32_t index)
{
    uint64_t size = view->elf->word_size == 8 ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym);
    __builtin_prefetch(ol_skip(view->entries, index * size).data);
    __builtin_prefetch(ol_skip(view->version_entries, index * sizeof(GElf_Versym)).data);
}

/* Also gives the symbol's entry in the version table. False for one that is not valid. */
bool ol_elf_view_symbol(const ol_elf_view *view, uint32_t index, ol_symbol *symbol,
                        uint16_t *version_entry);
/* The first SHT_RELA or SHT_REL section of dynamic relocations, or 0. */
size_t ol_elf_first_dynamic_table(const ol_object *object);
/* Appends the dynamic relocations, but for the first `skipped` of that section. */
bool ol_elf_dynamic_relocations_after(ol_object *object, size_t skipped, ol_relocations *list,
                                      ol_error *error);
/* The same, but for those that DT_RELACOUNT or DT_RELCOUNT calls relative.
 * They have no symbol, and are most of a large library's. */
bool ol_elf_bound_relocations(ol_object *object, ol_relocations *list, ol_error *error);
