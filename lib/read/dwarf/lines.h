/* Where in the source a place or a symbol comes from. DWARF is read from the object itself, or
 * from a debug file on this machine that its build ID or debug link names; never from a server. */
#pragma once

#include "objlens.h"

/* Queries fill its indexes, so it belongs to one thread at a time, as its object does. */
typedef struct ol_lines ol_lines;

/* The strings live as long as the ol_lines. */
typedef struct ol_source_line {
    /* The variable at a symbol's address has another name. A symbol without a size then gets no
     * declaration, as it may only mark where something starts or ends. */
    bool is_alias;
    /* Joined to the directory of the compilation. Where `line` is 0 it may instead be the name in
     * the symbol table's file symbol, or NULL. */
    const char *file;
    const char *function; /* mangled, and the innermost where calls were inlined; or NULL */
    uint32_t line;        /* 0 where DWARF gives none */
    uint32_t discriminator;
    bool function_is_label;  /* the nearest symbol stands in, as DWARF names no function */
    size_t section, inlined; /* for ol_lines_caller */
} ol_source_line;

/* `object` must outlive the result. */
ol_lines *ol_lines_open(ol_object *object);
void ol_lines_close(ol_lines *lines);
/* The file that was split off with the DWARF, if it has a symbol table for the same sections. */
const ol_object *ol_lines_debug_file(const ol_lines *lines);
/* The first fault that made a query miss something, or NULL. Ask after the last query. */
const ol_error *ol_lines_damage(const ol_lines *lines);

/* `offset` counts from the start of the section, in a linked file too. Without DWARF, the function
 * and file are those of the nearest symbol before the place. False where nothing is known. */
bool ol_lines_find(ol_lines *lines, size_t section, uint64_t offset, ol_source_line *found);
/* Moves a place in inlined code out to the call that brought it there. False in other code. */
bool ol_lines_caller(ol_lines *lines, ol_source_line *place);
/* Where a function or variable is declared; for any other label, the line of its address. */
bool ol_lines_declaration(ol_lines *lines, const ol_symbol *symbol, ol_source_line *found);
