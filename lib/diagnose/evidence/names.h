/* C++ names, taken apart as the demangler writes them. */
#pragma once

#include "diagnose/context.h"

/* For a C name all of these are the name itself. */
struct name {
    const char *full;       /* demangled */
    const char *qualified;  /* without parameters, template arguments and ABI tags */
    const char *stem;       /* the last part of that */
    const char *parameters; /* the end of `full`; "" for a variable */
    bool is_mangled, is_template;
};

static inline struct name ol_plain_name(const char *symbol)
{
    return (struct name){symbol, symbol, symbol, "", false, false};
}

struct name ol_name_of(ol_context *context, const char *symbol);
/* `text` with every `part` replaced. */
const char *ol_replaced(ol_context *context, const char *text, const char *part,
                        const char *replacement);
