/* What the library refuses to go beyond. objlens(7) lists these for users. */
#pragma once

enum {
    OL_LIMIT_NESTING = 16,            /* archives in archives, response files in response files */
    OL_LIMIT_INCLUDED_FILES = 4096,   /* nesting alone would let them multiply */
    OL_LIMIT_INCLUDED_MIB = 64,       /* their text together */
    OL_LIMIT_LIBRARY_TRIES = 1 << 18, /* paths, for all the libraries of one program */
    OL_LIMIT_DEFINITIONS = 4096,      /* in one chain of a library's hash table */
    OL_LIMIT_STREAM = 0x7fffffff,     /* bytes read from a pipe */
    OL_LIMIT_INFLATED = 0x7fffffff,
    OL_LIMIT_INFLATED_GIB = 8,          /* all the sections of one file */
    OL_LIMIT_OVERLAP = 4,               /* the sizes of all sections, in times the file's */
    OL_LIMIT_SYMBOL_TABLES = 8,         /* ELF allows two */
    OL_LIMIT_MAPPING = 1 << 28,         /* sections times segments */
    OL_LIMIT_DIRECTORY_ENTRIES = 20000, /* that are looked at for a missing symbol */
    OL_LIMIT_SUBDIRECTORIES = 4096,
    OL_LIMIT_LINKER_ERRORS = 500, /* that lld is asked for */
    OL_LIMIT_PLACES = 20,         /* bad relocations that are reported for one object */
    OL_LIMIT_OUT_OF_RANGE = 10 * OL_LIMIT_PLACES, /* and for one link */
    OL_LIMIT_LOOKALIKES = 1 << 21,                /* comparisons between C++ names that end alike */
    OL_LIMIT_SPELLING_CHECKS = 200, /* missing symbols that are compared with every definition */
    OL_LIMIT_COMPARED_DWARF_MIB = 2048, /* of the objects of one link */
    OL_LIMIT_FOLDING_DEPTH = 256,       /* calls that are followed to tell two functions apart */
    OL_LIMIT_RAW_SECTIONS = 4096,       /* in the map of a raw image */
    OL_LIMIT_MEMBER_NAME = 4096,
    OL_LIMIT_NAME_SHARING = 256, /* the names of one table together, in times the file's size */
    OL_LIMIT_MANGLED_NAME = 16 << 10, /* the demangler's stack grows with the name */
    OL_LIMIT_DEMANGLED_NAME = 1 << 20,
    OL_LIMIT_DEMANGLE_MILLISECONDS = 100,
    OL_LIMIT_SLOW_NAMES = 8,       /* after so many that ran out of time, no more are demangled */
    OL_LIMIT_DWARF_DEPTH = 1024,   /* scopes in scopes */
    OL_LIMIT_DWARF_ALIASES = 1024, /* declarations at one address that are tried for a symbol */
};
