/* Whose each input is, and where the line and the user's command name it. */
#pragma once

#include "diagnose/context.h"

#define OL_NO_WORD SIZE_MAX

/* The words of the command that stand for a spec; both are OL_NO_WORD where it has none. */
typedef struct ol_words {
    size_t first, end;
} ol_words;

void ol_index_inputs(ol_context *context);
/* The first that names it or its archive; NULL for NULL. */
const ol_input_spec *ol_spec_of(const ol_context *context, const ol_link_input *input);
bool ol_input_is_own(const ol_context *context, const ol_link_input *input);
const char *ol_real_directory(ol_context *context, const char *path);
const char *ol_real_directory_of_input(ol_context *context, const ol_link_input *input);
ol_words ol_words_of(ol_context *context, const ol_input_spec *spec);
/* Where the first of the inputs stands in the command. */
size_t ol_first_input_word(ol_context *context);
bool ol_input_is_assembly(const ol_link_input *input);
/* Whether an object defines or refers to that global name. */
bool ol_input_uses(const ol_context *context, const ol_link_input *input, const char *symbol);

static inline bool ol_is_written(ol_context *context, const ol_input_spec *spec)
{
    return ol_words_of(context, spec).first != OL_NO_WORD;
}

/* Whether the link has no plugin for this intermediate code, an enum ol_input_code. */
static inline bool ol_is_unreadable(const ol_context *context, unsigned code)
{
    return code & ~context->resolver->readable;
}

static inline enum ol_form ol_lto_form(unsigned code)
{
    return code == OL_CODE_GCC ? OL_LTO_GCC : OL_LTO_LLVM;
}
