/* The function table of x86-64 Windows, .pdata, and the unwind records that it points to. Addresses
 * count from the image's base. Those of an object are not relocated, so they count from a section.
 */
#pragma once

#include "base/dict.h"
#include "read/coff/coff.h"

enum { OL_PE_FUNCTION_SIZE = 12 };

typedef struct ol_pe_function {
    uint32_t start, end;
    uint32_t unwind; /* if odd, 1 more than the address of a function whose record it shares */
} ol_pe_function;

typedef struct ol_pe_functions {
    OL_VECTOR(ol_pe_function) list;
    OL_VECTOR(uint32_t) records; /* their addresses, sorted */
    size_t record_section;       /* 0 if there is none */
    /* These two carry over from table to table. */
    ol_dict sections;   /* an object's .xdata sections, by what follows that in their names */
    uint64_t read_size; /* many functions can share a long record */
} ol_pe_functions;

/* Replaces the table in `functions`, which starts out zeroed. */
void ol_pe_functions_of(const ol_object *object, size_t section, ol_pe_functions *functions);
void ol_pe_functions_free(ol_pe_functions *functions);

/* UNW_FLAG_* */
enum { OL_PE_HANDLES = 1, OL_PE_CLEANS_UP = 2, OL_PE_CHAINED = 4 };

typedef struct ol_pe_unwind {
    uint8_t version; /* the fields up to `data` are known only for 1 and 2 */
    uint8_t flags, prologue_size, slot_count, frame_register, frame_offset;
    ol_cursor codes;
    uint32_t handler;
    ol_pe_function chained; /* also the function of a shared record */
    ol_bytes data;          /* what follows, up to the next record */
} ol_pe_unwind;

bool ol_pe_unwind_of(const ol_object *object, ol_pe_functions *functions, uint32_t address,
                     ol_pe_unwind *unwind, ol_error *error);

/* UWOP_* */
enum ol_pe_operation {
    OL_PE_PUSH,
    OL_PE_ALLOCATE_LARGE,
    OL_PE_ALLOCATE_SMALL,
    OL_PE_SET_FRAME,
    OL_PE_SAVE,
    OL_PE_SAVE_FAR,
    OL_PE_EPILOGUE, /* in version 1, it saves half an XMM register, as the next does */
    OL_PE_SAVE_HALF_FAR,
    OL_PE_SAVE_XMM,
    OL_PE_SAVE_XMM_FAR,
    OL_PE_MACHINE_FRAME,
};

typedef struct ol_pe_unwind_code {
    uint8_t offset; /* in the prologue */
    enum ol_pe_operation operation;
    uint8_t info;    /* mostly a register */
    uint32_t amount; /* in bytes: a size, a place on the stack, or an epilogue's from the end */
} ol_pe_unwind_code;

/* False at the end; `unwind->codes.failed` then tells of damage. */
bool ol_pe_take_unwind_code(ol_pe_unwind *unwind, ol_pe_unwind_code *code);
