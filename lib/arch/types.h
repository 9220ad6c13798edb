/* Reads the file that TYPE_ROWS names twice: for a constant with each type's name, by which the
 * rest of a machine refers to it, and for the table `types`. */
#undef TYPE
#define TYPE(n, symbol, ...) symbol = (n),
enum {
#include TYPE_ROWS
};

#undef TYPE
#define TYPE TYPE_AS_ROW
static const ol_reloc_type *const types[] = {
#include TYPE_ROWS
};
