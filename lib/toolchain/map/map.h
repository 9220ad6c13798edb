/* The link map of GNU ld, gold, lld or mold, as one record. It holds what the map says and no
 * more: nothing here has been checked against the output or the inputs. */
#pragma once

#include "base/arena.h"
#include "base/bytes.h"
#include "base/vector.h"
#include "toolchain/linker.h"

#define OL_MAP_NO_FILE UINT32_MAX

/* Paths are relative to the directory that the link ran in. A thin archive's member is a plain path
 * for GNU ld. For the others it is a `member` that holds a path: from the archive's directory for
 * lld, from the link's for gold and mold. A file that is itself called "a(b)" looks like a member,
 * so try `name` where `path` does not exist. */
typedef struct ol_map_file {
    const char *name;   /* as the map spells it, unless a link knows the user's name for it */
    const char *path;   /* of the file or its archive */
    const char *member; /* NULL for a file of its own */
    bool is_unfound;    /* for PE, lld names a member without its archive */
} ol_map_file;

enum ol_piece_kind {
    OL_PIECE_INPUT,  /* a section of `file`; GNU ld also credits its GOT and the like to a file */
    OL_PIECE_COMMON, /* room for common symbols of `file` */
    /* The rest are the linker's own and have no file. */
    OL_PIECE_FILL,      /* GNU ld's *fill* */
    OL_PIECE_DATA,      /* a script's BYTE, SHORT, LONG or QUAD */
    OL_PIECE_SYNTHETIC, /* "linker stubs", <internal>, and all of gold's "** ..." lines: merged
                         * sections, tables and fill. gold translates their names. */
};

typedef struct ol_map_piece {
    const char *name; /* of the input section; not NUL-terminated */
    uint64_t address;
    uint64_t size; /* GNU ld may show a section that was merged away whole at its old size */
    uint64_t original_size; /* GNU ld's "size before relaxing"; otherwise equal to `size` */
    uint32_t name_length;
    uint32_t file;         /* in `files`, or OL_MAP_NO_FILE */
    uint32_t input_offset; /* where a run starts in its input section */
    uint8_t kind;          /* enum ol_piece_kind */
    bool is_run;           /* lld lists .eh_frame as runs of records that moved together */
    bool address_unknown;  /* gold has none for a section that owns a stub table */
} ol_map_piece;

typedef struct ol_map_section {
    const char *name;
    uint64_t address, size;
    uint64_t load_address;
    size_t first_piece, piece_count; /* in `pieces` */
} ol_map_section;

/* A row of a script's MEMORY command. */
typedef struct ol_map_region {
    const char *name;
    uint64_t origin, length;
} ol_map_region;

typedef struct ol_map_symbol {
    ol_bytes name; /* demangled, unless the link asked otherwise */
    uint64_t address;
    uint32_t file;
} ol_map_symbol;

typedef OL_VECTOR(ol_map_piece) ol_map_pieces;
typedef OL_VECTOR(ol_map_region) ol_map_regions;

typedef struct ol_link_map {
    const ol_linker *linker;
    OL_VECTOR(ol_map_file) files;       /* each once, in the order in which they appear */
    OL_VECTOR(ol_map_section) sections; /* those that have an address, in the map's order */
    ol_map_pieces pieces;
    ol_map_pieces discarded;     /* GNU ld and gold */
    OL_VECTOR(uint32_t) members; /* GNU ld and gold: those that were pulled, in `files` */
    OL_VECTOR(uint32_t) loads;   /* GNU ld: the link line's files, in `files` */
    ol_map_regions regions;      /* GNU ld */
    OL_VECTOR(ol_assignment)
    assignments;                      /* a script's: GNU ld, and lld's "symbol = ."; also commons */
    OL_VECTOR(ol_map_symbol) symbols; /* lld, for PE: the image may have none */
    bool is_conformed;
    bool is_generic; /* GNU ld, writing a format other than ELF, merges and relaxes nothing */
    ol_file *text;
    ol_arena arena;
} ol_link_map;

/* The map, and `file` with it, last as long as `arena`. Fails with OL_ERROR_BAD_MAP for anything
 * that is not a map. */
ol_link_map *ol_link_map_read(ol_arena *arena, ol_file *file, ol_error *error);
/* Restates the map of a PE link in the terms of its image. Any other stays as it is. */
void ol_link_map_conform(ol_link_map *map, const struct ol_object *output);
/* Gives back the memory of the sections, the pieces and the text, which is most of it. */
void ol_link_map_forget_pieces(ol_link_map *map);

static inline bool ol_piece_is_named(const ol_map_piece *piece, const char *name)
{
    return strlen(name) == piece->name_length && memcmp(name, piece->name, piece->name_length) == 0;
}
