/* ELF as an ol_object. */
#pragma once

#include "object/object.h"
#include "read/elf/elf.h"

bool ol_elf_open_object(ol_object *object, ol_error *error);

/* The records behind an object; NULL for another format. */
const ol_elf *ol_object_elf(const ol_object *object);

/* Appends the dynamic relocations that will be applied, whatever the section headers say. */
bool ol_elf_loader_relocations(ol_object *object, ol_relocations *list, ol_error *error);

/* The ol_reader's `symbols`. */
bool ol_elf_object_symbols(ol_object *object, enum ol_symbol_table table, ol_symbols *symbols,
                           ol_error *error);
