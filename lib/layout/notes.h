/* Why a relocation has its status. The tools put each note into a sentence.
 *
 * Notes are grouped by status. Where several apply to one relocation, the last one counts. */
#pragma once

#include "objlens.h"

enum ol_note {
    /* ok */
    OL_NOTE_NONE,
    OL_NOTE_WEAK_ZERO,
    OL_NOTE_COPIED,
    OL_NOTE_PLT_STANDS_IN,
    OL_NOTE_THROUGH_PLT,
    OL_NOTE_CALL_SWITCHED, /* between BL and BLX */
    OL_NOTE_IN_LIBRARY_AT,
    OL_NOTE_CARRIED, /* into the output of ld -r */
    OL_NOTE_NOT_REACHED,
    /* relaxed */
    OL_NOTE_REWRITTEN,
    OL_NOTE_SWALLOWED,
    OL_NOTE_PADDING_TRIMMED,
    OL_NOTE_THUNK,
    OL_NOTE_SHORTCUT,
    OL_NOTE_TRAMPOLINE,
    OL_NOTE_VENEER,
    OL_NOTE_NEEDS_THUNK,
    OL_NOTE_NEEDS_STUB,
    OL_NOTE_SKIPS_WEAK,
    /* runtime */
    OL_NOTE_FOR_LOADER,
    OL_NOTE_LOADER_ADDS_BASE,
    OL_NOTE_LOADER_BINDS,
    OL_NOTE_LOADER_CALLS_RESOLVER,
    OL_NOTE_LOADER_COPIES,
    OL_NOTE_LOADER_SIGNS,
    OL_NOTE_LOADER_CALLS,
    OL_NOTE_LOADER_PLACES_TLS,
    OL_NOTE_IN_LIBRARY,
    /* overflow */
    OL_NOTE_OVERFLOW,
    OL_NOTE_INEXACT,
    /* misaligned */
    OL_NOTE_MISALIGNED,
    /* mismatch */
    OL_NOTE_MISMATCH,
    OL_NOTE_NO_RECORD,
    OL_NOTE_WRONG_RECORD,
    OL_NOTE_NEEDLESS_RECORD,
    OL_NOTE_RECORDS_CLASH,
    OL_NOTE_RECORD_MISPLACED,
    OL_NOTE_DEPENDS_ON_BASE,
    OL_NOTE_NO_DYNAMIC,
    OL_NOTE_NO_SLOT,
    OL_NOTE_NO_ENTRY,
    OL_NOTE_WRONG_SLOT,
    OL_NOTE_WRONG_ENTRY,
    OL_NOTE_BINDS_ASTRAY,
    OL_NOTE_THUNK_ASTRAY,
    OL_NOTE_MIXED_MODELS,
    OL_NOTE_TP_IN_LIBRARY,
    OL_NOTE_NOT_COPIED,
    OL_NOTE_FOLDED_WRONGLY,
    OL_NOTE_NO_FRAME,
    OL_NOTE_NOT_CARRIED,
    OL_NOTE_CARRIED_WRONGLY,
    /* unknown */
    OL_NOTE_NO_TERM,
    OL_NOTE_NO_TABLE,
    OL_NOTE_LINK_FAILED,
    OL_NOTE_ADDEND_LOST,
    OL_NOTE_STALE_RECORD,
    OL_NOTE_NO_EQUAL_SECTION,
    OL_NOTE_FOLDS_TOO_DEEP,
    OL_NOTE_NO_PIECE,
    OL_NOTE_NO_PARTNER,
    OL_NOTE_STRANGE_CODE,
    OL_NOTE_STRANGE_THUNK,
    OL_NOTE_STRANGE_RECORD,
    OL_NOTE_DOUBTFUL,
    OL_NOTE_DOUBTFUL_WAY,
    OL_NOTE_LIBRARY_MISSING,
    OL_NOTE_TARGET_UNLOCATED,
    OL_NOTE_UNLOCATED,
    OL_NOTE_REBUILT,
    OL_NOTE_NO_FORMULA,
    /* undefined */
    OL_NOTE_UNDEFINED,
    OL_NOTE_LEFT_TO_LINKER,
    /* discarded */
    OL_NOTE_TARGET_DISCARDED,
    OL_NOTE_RECORD_DISCARDED,
    OL_NOTE_SECTION_DISCARDED,
    OL_NOTE_GROUP_LOST,

    OL_NOTE_COUNT,
};

static inline enum ol_status ol_note_status(enum ol_note note)
{
    static const struct {
        uint8_t first, status;
    } groups[] = {
        {OL_NOTE_REWRITTEN, OL_STATUS_RELAXED},   {OL_NOTE_FOR_LOADER, OL_STATUS_RUNTIME},
        {OL_NOTE_OVERFLOW, OL_STATUS_OVERFLOW},   {OL_NOTE_MISALIGNED, OL_STATUS_MISALIGNED},
        {OL_NOTE_MISMATCH, OL_STATUS_MISMATCH},   {OL_NOTE_NO_TERM, OL_STATUS_UNKNOWN},
        {OL_NOTE_UNDEFINED, OL_STATUS_UNDEFINED}, {OL_NOTE_TARGET_DISCARDED, OL_STATUS_DISCARDED},
    };
    enum ol_status status = OL_STATUS_OK;
    for (size_t i = 0; i < sizeof groups / sizeof *groups && note >= groups[i].first; i++)
        status = groups[i].status;
    return status;
}
