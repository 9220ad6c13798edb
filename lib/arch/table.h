/* The notation of the relocation tables. Only the files of lib/arch include it. */
#pragma once

#include "arch/plt.h"
#include "arch/rewrite.h"
#include "base/bytes.h"

/* Not <elf.h>, whose names for the types differ from release to release, and lack the newest. */
#include <linux/elf-em.h>

extern const ol_arch ol_arch_x86_64, ol_arch_x32, ol_arch_i386, ol_arch_aarch64, ol_arch_arm,
    ol_arch_riscv64, ol_arch_riscv32, ol_arch_coff_amd64, ol_arch_coff_i386, ol_arch_coff_arm64,
    ol_arch_aarch64_ilp32, ol_arch_mips, ol_arch_mips64, ol_arch_ppc, ol_arch_ppc64, ol_arch_s390,
    ol_arch_s390x, ol_arch_avr, ol_arch_bpf, ol_arch_loongarch32, ol_arch_loongarch64,
    ol_arch_sparc, ol_arch_sparc32plus, ol_arch_sparc64, ol_arch_xtensa;

/* For the catalogues. */
#define N_(text) text

/* Each row of a table of types comes down to this, which types.h also reads in another way. */
#define TYPE_AS_ROW(n, symbol, text, ...) [n] = &(const ol_reloc_type){n, text, __VA_ARGS__},
#define TYPE TYPE_AS_ROW

/* ROW(number, name, formula, field, range[, flags]) */
#define ROW(n, name, formula, field, ...) \
    TYPE(n, name, #name, {{formula}}, &(field), .range = __VA_ARGS__)
/* VARIANT(formula, field, range[, flags]): what a row becomes at certain instructions. */
// clang-format off
#define VARIANT(formula, field, ...) {0, NULL, {{formula}}, &(field), .range = __VA_ARGS__}
// clang-format on
/* A type that patches nothing: it tells the linker something about the code. */
#define MARKER(n, name) TYPE(n, name, #name, .field = &ol_field_none)
/* A type whose value only the loader can find. */
#define LOADER(n, name, container) \
    TYPE(n, name, #name, .field = &(container), .flags = OL_TYPE_DYNAMIC)
/* A type that no current toolchain emits, listed so that it has its name. */
#define NAMED(n, name) TYPE(n, name, #name, .field = NULL)

#define TYPES(table) .types = (table), .type_count = OL_COUNT(table)
/* What a machine has whose types are known by name only. */
#define NAMES(title, number, bytes, table)                                               \
    .name = (title), .format = OL_FORMAT_ELF, .machine = (number), .word_size = (bytes), \
    .arithmetic_bits = 8 * (bytes), TYPES(table)
/* The rows of such a machine's `data_types`. */
// clang-format off
#define DATUM(n, formula, field) {n, NULL, {{formula}}, &(field), ANY_ADDRESS, 0}
// clang-format on
#define ABSOLUTE(n, field) DATUM(n, ADD(S, A), field)
#define RELATIVE(n, field) DATUM(n, FROM(P), field)
#define INCREASES(n, field) DATUM(n, ADD(ADD(V, S), A), field)
#define DECREASES(n, field) DATUM(n, SUB(SUB(V, S), A), field)
/* No relocation, or a difference that is already stored and that only relaxation changes. */
#define KEEPS(n) DATUM(n, 0, NO_FIELD)
#define COFF(number, bytes, base)                                        \
    .format = OL_FORMAT_COFF, .machine = (number), .word_size = (bytes), \
    .arithmetic_bits = 8 * (bytes), .image_base = (base)

/* REWRITE(types, kind, lead, before, after, formula, field, range[, flags]) */
// clang-format off
#define REWRITE(types, kind, lead, before, after, formula, field, ...) \
    {{types}, OL_REWRITE_##kind, lead, before, after,                  \
     {0, NULL, {{formula}}, &(field), .range = __VA_ARGS__}},
// clang-format on
/* A rewrite that leaves no field. */
#define FIXED(types, kind, lead, before, after) \
    {{types}, OL_REWRITE_##kind, lead, before, after, {.field = &ol_field_none}},
#define TYPES_ARE(...) __VA_ARGS__
#define REWRITES(table) .rewrites = (table), .rewrite_count = OL_COUNT(table)
/* x86's field, to follow an opcode. */
#define F " 0x________"

/* STUB_IS(pattern, {offset, type[, addend]}...) */
#define STUB_IS(text, ...) {text, {__VA_ARGS__}, false},
#define THUMB_STUB_IS(text, ...) {text, {__VA_ARGS__}, true},
#define STUBS(table) .stubs = (table), .stub_count = OL_COUNT(table)

#define PLT_FORMS(table) .forms = (table), .form_count = OL_COUNT(table)

/* Formulas */
#define S OL_LETTER_S
#define A OL_LETTER_A
#define P OL_LETTER_P
#define L OL_LETTER_L
#define Z OL_LETTER_Z
#define B OL_LETTER_B
#define GOT OL_LETTER_GOT
#define G OL_LETTER_G
#define G_TPOFF OL_LETTER_G_TPOFF
#define G_NEGATED_TPOFF OL_LETTER_G_NEGATED_TPOFF
#define G_TLSGD OL_LETTER_G_TLSGD
#define G_TLSLD OL_LETTER_G_TLSLD
#define G_TLSDESC OL_LETTER_G_TLSDESC
#define TP OL_LETTER_TP
#define DTP OL_LETTER_DTP
#define MODULE OL_LETTER_MODULE
#define T OL_LETTER_T
#define V OL_LETTER_V
#define HI OL_LETTER_HI
#define HI_TARGET OL_LETTER_HI_TARGET
#define AUIPC_AT OL_LETTER_AUIPC
#define GP OL_LETTER_GP
#define SB OL_LETTER_SB
#define SECTION OL_LETTER_SECTION
#define INDEX OL_LETTER_INDEX
#define ADD(a, b) OL_OP_ADD, a, b
#define SUB(a, b) OL_OP_SUB, a, b
#define OR(a, b) OL_OP_OR, a, b
#define PAGE(a) OL_OP_PAGE, a
#define ALIGN4(a) OL_OP_ALIGN4, a
#define K(n) OL_OP_CONSTANT, n
/* The shapes that most rows have. */
#define FROM(...) OL_OP_SUB, ADD(S, A), __VA_ARGS__
#define SLOT(slot) ADD(ADD(slot, GOT), A)
#define SLOT_FROM_P(slot) SUB(SLOT(slot), P)

/* Fields. BITS(high, low, to) puts the value's bits high..low at bit `to` of the container. */
// clang-format off
#define BITS(high, low, to) {low, (high) - (low) + 1, to}
// clang-format on
extern const ol_field ol_field_none, ol_field_data6, ol_field_data8, ol_field_data16,
    ol_field_data32, ol_field_data64, ol_field_word, ol_field_uleb128;
#define NO_FIELD ol_field_none
#define DATA6 ol_field_data6
#define DATA8 ol_field_data8
#define DATA16 ol_field_data16
#define DATA32 ol_field_data32
#define DATA64 ol_field_data64
#define WORD ol_field_word
#define ULEB128 ol_field_uleb128

/* Ranges */
#define POWER(bits) (INT64_C(1) << (bits))
// clang-format off
#define BETWEEN(min, max) {min, max, true, (min) < 0}
#define SIGNED(bits) BETWEEN(-POWER((bits) - 1), POWER((bits) - 1) - 1)
#define UNSIGNED(bits) BETWEEN(0, POWER(bits) - 1)
#define EITHER(bits) BETWEEN(-POWER((bits) - 1), POWER(bits) - 1)
#define MAGNITUDE(bits) BETWEEN(1 - POWER(bits), POWER(bits) - 1)
#define ANY_ADDRESS {0, 0, false, false}
#define ANY_OFFSET {0, 0, false, true}
// clang-format on

/* Flags */
#define BRANCH OL_TYPE_BRANCH
#define THUNK (OL_TYPE_BRANCH | OL_TYPE_THUNK)
#define STUB (OL_TYPE_BRANCH | OL_TYPE_THUNK | OL_TYPE_STUB)
#define EXACT OL_TYPE_EXACT
#define SIGNS OL_TYPE_SIGNS
#define DYNAMIC OL_TYPE_DYNAMIC
