/* What the files of this directory share. */
#pragma once

#include "explain/row.h"

/* How to evaluate a row. */
typedef struct ol_attempt {
    const ol_reloc_type *type;
    enum ol_route { OL_ROUTE_DIRECT, OL_ROUTE_PLT, OL_ROUTE_THUNK } route;
    uint64_t thunk; /* with bit 0 set for Thumb code */
    size_t choice;  /* among values that may be equally right */
} ol_attempt;

/* evaluate.c */
/* The way that a linker is most likely to take. */
ol_attempt ol_first_attempt(const ol_row *row);
/* The table's row as the target's instruction set changes it. */
ol_attempt ol_attempt_by(const ol_row *row, enum ol_route route);
bool ol_route_ends_in_thumb(const ol_row *row, enum ol_route route);
/* Sets `row->working`. */
void ol_evaluate(ol_row *row, const ol_attempt *attempt);
/* Sets `row->after` to `field` with the working's value in it. Returns why that does not fit. */
enum ol_note ol_insert_value(ol_row *row, const ol_patch *field);
/* Gives the row the working's note and certainty and, where there is a value, `row->after`. */
void ol_settle(ol_row *row, enum ol_note fault);
/* For a settled row in whose formula only A has changed. */
void ol_settle_again(ol_row *row);
/* Tells the layout what S would make the working come to `value`. */
void ol_hint_from(ol_row *row, uint64_t value);

/* witness.c: all that may be asked of the output. An address is that of a field. */
bool ol_output_confirms(ol_row *row, uint64_t address, ol_bytes predicted);
/* The same for the word or the record that `row->fault.found` has. */
bool ol_record_confirms(ol_row *row, const ol_word *predicted);
/* What the field holds. `use` is OL_AMBIGUOUS if that only picks among right values. */
bool ol_output_tells(ol_row *row, uint64_t address, const ol_field *field, enum ol_certainty use,
                     uint64_t *value);
/* That of a record in an output of ld -r, for a message or a hint. */
int64_t ol_output_addend(const ol_row *row, const ol_relocation *record);
/* The instruction without its field. */
bool ol_output_opcode(const ol_row *row, uint64_t address, const ol_field *field, ol_patch *patch);
bool ol_output_shows(const ol_row *row, const ol_rewrite *rewrite, ol_rewrite_match *match);
/* Whether the instruction at P is the input's, apart from its field. */
bool ol_output_is_intact(const ol_row *row);
/* Code of the linker's own, in which the row has no field. */
ol_bytes ol_output_stub(const ol_row *row, uint64_t address);
/* The last word on a row that has been compared with the output. */
void ol_conclude(ol_row *row);

/* check.c: settles a row by comparing it with the output. */
void ol_check_row(ol_row *row, const ol_rewrite_set *rewrites);
/* Evaluates each choice of the attempt in turn, until the output has `field` with that value. */
bool ol_find_match(ol_row *row, ol_attempt attempt, const ol_patch *field, uint64_t address);

/* dynamic.c */
/* Settles a row at which `row->dynamic` stands. */
void ol_check_dynamic(ol_row *row);
/* Faults an evaluated row for want of one. */
void ol_want_record(ol_row *row);
/* For any other, once it is evaluated: faults it if the loader should have had a hand in it. */
void ol_check_independence(ol_row *row);
/* slot.c */
/* For a row that disagrees with the field at `address`: faults the slot that this leads to.
 */
void ol_blame_slot(ol_row *row, uint64_t address);

/* Sets `fault.wanted` for a row that has found no slot or PLT entry. */
void ol_want_slot(ol_row *row);

/* stubs.c: each settles the row and returns true if the output holds such a detour. */
bool ol_check_shortcut(ol_row *row);
bool ol_check_thunk(ol_row *row);
bool ol_check_veneer(ol_row *row);

/* observe.c: compares a settled row with the memory of a process, whose word becomes `detail`. */
void ol_observe(ol_row *row);

/* carried.c: settles a row of a link that makes another object. */
void ol_check_carried(ol_row *row);

/* addend.c: checks a row whose addend was in its field, which is now patched. `*latest` is the
 * addend of an earlier one, and becomes this one's. */
void ol_check_without_addend(ol_row *row, const ol_rewrite_set *rewrites, int64_t *latest);

static inline ol_bytes ol_patch_bytes(const ol_patch *patch)
{
    return (ol_bytes){patch->bytes, patch->size};
}
