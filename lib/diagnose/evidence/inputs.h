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
/* The last word of the command that starts like that, or NULL. */
const char *ol_command_word(const ol_context *context, const char *start);
bool ol_input_is_assembly(const ol_link_input *input);
/* Whether AddressSanitizer may have padded its variables. */
bool ol_input_is_sanitized(const ol_link_input *input);
bool ol_symbol_is_code(const ol_link_input *input, const ol_symbol *symbol);
/* In a COMDAT group, as inline functions and templates are. */
bool ol_symbol_is_grouped(const ol_link_input *input, const ol_symbol *symbol);
/* Whether an object defines or refers to that global name. */
bool ol_input_uses(const ol_context *context, const ol_link_input *input, const char *symbol);

/* Whether no object refers to a name that it does not define itself. */
bool ol_is_unused(const ol_context *context, const char *symbol);
/* Whether a name that the replay leaves undefined is sure to fail the link. */
bool ol_replay_can_tell(const ol_context *context);
/* For a failure that no known phrase explains: whether a fault that the replay sees over that name
 * is the cause, since the linker names it too, or says nothing at all. */
bool ol_replay_stands(ol_context *context, const char *symbol);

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
/* A library as the linker was asked for it: -lz, or z.lib. */
const char *ol_request_of(ol_context *context, const ol_input_spec *spec);
