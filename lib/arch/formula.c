#include "arch/formula.h"

#include "base/bytes.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const spellings[] = {
    [OL_LETTER_S] = "S",
    [OL_LETTER_A] = "A",
    [OL_LETTER_P] = "P",
    [OL_LETTER_L] = "L",
    [OL_LETTER_Z] = "Z",
    [OL_LETTER_B] = "B",
    [OL_LETTER_GOT] = "GOT",
    [OL_LETTER_G] = "G",
    [OL_LETTER_G_TPOFF] = "G",
    [OL_LETTER_G_NEGATED_TPOFF] = "G",
    [OL_LETTER_G_TLSGD] = "G",
    [OL_LETTER_G_TLSLD] = "G",
    [OL_LETTER_G_TLSDESC] = "G",
    [OL_LETTER_TP] = "TP",
    [OL_LETTER_DTP] = "DTP",
    [OL_LETTER_MODULE] = "MODULE",
    [OL_LETTER_T] = "T",
    [OL_LETTER_V] = "V",
    [OL_LETTER_HI] = "HI",
    [OL_LETTER_SECTION] = "SECTION",
    [OL_LETTER_HI_TARGET] = "TARGET",
    [OL_LETTER_AUIPC] = "AUIPC",
    [OL_LETTER_GP] = "GP",
    [OL_LETTER_SB] = "SB",
    [OL_LETTER_INDEX] = "INDEX",
    [OL_LETTER_TABLE] = "TABLE",
    [OL_OP_ADD] = " + ",
    [OL_OP_SUB] = " - ",
    [OL_OP_OR] = " | ",
    [OL_OP_PAGE] = "Page(",
    [OL_OP_ALIGN4] = "Align4(",
};

const char *ol_letter_name(enum ol_letter letter)
{
    return spellings[letter];
}

size_t ol_formula_letters(const ol_formula *formula, uint8_t letters[OL_FORMULA_MAX_LETTERS])
{
    size_t count = 0;
    uint32_t seen = 0;
    for (const uint8_t *code = formula->code; *code; code++) {
        if (*code == OL_OP_CONSTANT) {
            code++;
        } else if (*code < OL_LETTER_COUNT && !(seen >> *code & 1)) {
            seen |= UINT32_C(1) << *code;
            letters[count++] = *code;
        }
    }
    return count;
}

bool ol_formula_uses(const ol_formula *formula, enum ol_letter letter)
{
    for (const uint8_t *code = formula->code; *code; code += 1 + (*code == OL_OP_CONSTANT))
        if (*code == letter)
            return true;
    return false;
}

static uint64_t operate(uint8_t op, const uint8_t **code, const uint64_t *values);

static inline uint64_t evaluate(const uint8_t **code, const uint64_t *values)
{
    uint8_t op = *(*code)++;
    return op < OL_LETTER_COUNT ? values[op] : operate(op, code, values);
}

static uint64_t operate(uint8_t op, const uint8_t **code, const uint64_t *values)
{
    if (op == OL_OP_CONSTANT)
        return *(*code)++;
    uint64_t left = evaluate(code, values);
    if (op == OL_OP_PAGE || op == OL_OP_ALIGN4)
        return left & ~ol_mask(op == OL_OP_PAGE ? 12 : 2);
    uint64_t right = evaluate(code, values);
    return op == OL_OP_ADD ? left + right : op == OL_OP_SUB ? left - right : left | right;
}

uint64_t ol_formula_value(const ol_formula *formula, const uint64_t values[OL_LETTER_COUNT])
{
    const uint8_t *code = formula->code;
    return *code ? evaluate(&code, values) : 0;
}

struct printer {
    const uint8_t *code;
    const uint64_t *values;
    uint32_t known;
    char *at;
};

static void put(struct printer *printer, const char *text)
{
    printer->at = stpcpy(printer->at, text);
}

static bool is_binary(uint8_t op)
{
    return op == OL_OP_ADD || op == OL_OP_SUB || op == OL_OP_OR;
}

static bool is_known(const struct printer *printer, uint8_t op)
{
    return op < OL_LETTER_COUNT && printer->known >> op & 1;
}

static bool next_is_negative(const struct printer *printer)
{
    uint8_t op = *printer->code;
    return is_known(printer, op) && ol_letter_is_signed(op) && (int64_t)printer->values[op] < 0;
}

static void print_magnitude(struct printer *printer)
{
    bool negative = next_is_negative(printer);
    uint64_t value = printer->values[*printer->code++];
    printer->at += sprintf(printer->at, "0x%" PRIx64, negative ? -value : value);
}

static void print(struct printer *printer, bool parenthesize);

static void print_binary(struct printer *printer, uint8_t op)
{
    uint8_t left = *printer->code;
    print(printer, is_binary(left) && (op == OL_OP_OR || left == OL_OP_OR));
    if (op != OL_OP_OR && next_is_negative(printer)) {
        put(printer, spellings[op == OL_OP_ADD ? OL_OP_SUB : OL_OP_ADD]);
        print_magnitude(printer);
    } else {
        put(printer, spellings[op]);
        print(printer, is_binary(*printer->code));
    }
}

static void print(struct printer *printer, bool parenthesize)
{
    uint8_t op = *printer->code;
    if (is_known(printer, op)) {
        put(printer, next_is_negative(printer) ? "-" : "");
        print_magnitude(printer);
        return;
    }
    printer->code++;
    if (op < OL_LETTER_COUNT) {
        put(printer, spellings[op]);
    } else if (op == OL_OP_CONSTANT) {
        printer->at += sprintf(printer->at, "%d", *printer->code++);
    } else if (is_binary(op)) {
        put(printer, parenthesize ? "(" : "");
        print_binary(printer, op);
        put(printer, parenthesize ? ")" : "");
    } else {
        put(printer, spellings[op]);
        print(printer, false);
        put(printer, ")");
    }
}

void ol_formula_text(const ol_formula *formula, const uint64_t values[OL_LETTER_COUNT],
                     uint32_t known, char text[OL_FORMULA_TEXT_SIZE])
{
    struct printer printer = {formula->code, values, known, text};
    *text = '\0';
    if (*printer.code)
        print(&printer, false);
}
