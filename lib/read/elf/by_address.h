/* The dynamic relocations of a linked file, by address. Nearly all of a large one's are relative,
 * and lead their table in that order already. Those stay in the file until they are asked for. */
#pragma once

#include "read/elf/object.h"

typedef struct ol_elf_by_address {
    const ol_elf *elf;
    ol_bytes run; /* the stored ones, in whole batches */
    uint32_t encoding;
    OL_VECTOR(uint64_t) starts; /* the first address in each batch */
    ol_relocations rest;
} ol_elf_by_address;

/* Loads the dynamic symbols too. The table lasts as long as the object. */
ol_elf_by_address *ol_elf_by_address_of(ol_object *object, ol_error *error);
/* Replaces the list with those from `from` up to `to`. */
void ol_elf_relocations_between(const ol_elf_by_address *table, uint64_t from, uint64_t to,
                                ol_relocations *list);
/* Addresses that divide them into parts of a few thousand, from number 0 up; 0 after the last. */
uint64_t ol_elf_relocation_cut(const ol_elf_by_address *table, size_t number);
