/* Where A64 instructions keep their immediates, for ELF and for COFF. */
#pragma once

#include "arch/table.h"

#define PAGES_TO(...) OL_OP_SUB, OL_OP_PAGE, __VA_ARGS__, PAGE(P)

// clang-format off
#define A64(...) {OL_CONTAINER_CODE, 4, __VA_ARGS__}
// clang-format on
/* A load or store counts its offset in units of what it moves. */
#define A64_LOAD(log) \
    A64(.alignment = 1 << (log), .unsigned_addend = true, .slices = {BITS(11, log, 10)})

static const ol_field adr = A64(.slices = {BITS(20, 2, 5), BITS(1, 0, 29)});
static const ol_field adrp = A64(.addend_shift = 12, .slices = {BITS(32, 14, 5), BITS(13, 12, 29)});
static const ol_field add_low = A64(.unsigned_addend = true, .slices = {BITS(11, 0, 10)});
static const ol_field add_high = A64(.unsigned_addend = true, .slices = {BITS(23, 12, 10)});
static const ol_field load8 = A64_LOAD(0);
static const ol_field load16 = A64_LOAD(1);
static const ol_field load32 = A64_LOAD(2);
static const ol_field load64 = A64_LOAD(3);
static const ol_field load128 = A64_LOAD(4);
static const ol_field offset14 = A64(.alignment = 4, .slices = {BITS(15, 2, 5)});
static const ol_field offset19 = A64(.alignment = 4, .slices = {BITS(20, 2, 5)});
static const ol_field offset26 = A64(.alignment = 4, .slices = {BITS(27, 2, 0)});

/* The instructions of a linker's stubs, as patterns. */
#define ADRP(rd) "1__10000___________________" rd
#define ADD_LOW(rd) "1001000100____________....." rd
#define X16 "10000"
#define BR_X16 " 0xd61f0200"
