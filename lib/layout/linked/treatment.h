/* What the linker does with an input section. */
#pragma once

#include "layout/layout.h"

enum ol_treatment {
    OL_TREAT_SKIP,   /* symbols, relocations and the like */
    OL_TREAT_COPY,   /* copies and patches it */
    OL_TREAT_MERGE,  /* keeps one copy of each string or constant */
    OL_TREAT_FRAMES, /* keeps the records of live functions */
    OL_TREAT_EXIDX,
    OL_TREAT_SFRAME, /* sorts its records, or copies it whole */
    OL_TREAT_PDATA,  /* sorts its entries among those of all files */
    OL_TREAT_OTHER,  /* may rebuild it, as it does notes and attributes */
};

enum ol_treatment ol_treatment_of(const ol_input *input, size_t index);
/* Even where the linker copies it whole, as PE's do. */
bool ol_holds_frames(const ol_input *input, size_t index);
/* Of the contents, which for a compressed section is not that of what is stored. */
uint64_t ol_alignment_of(const ol_input *input, size_t index);
