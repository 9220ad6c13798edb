/* The byte code in ARM's unwind entries. vsp is the stack pointer as unwinding has left it. */
#include "read/elf/unwind.h"

enum { LINK_REGISTER = 14 };

static ol_unwind_step step(enum ol_unwind_action action, uint64_t amount)
{
    return (ol_unwind_step){.action = action, .amount = amount};
}

static ol_unwind_step run(enum ol_unwind_action action, unsigned first, unsigned more)
{
    return (ol_unwind_step){.action = action, .first = first, .last = first + more};
}

/* The next byte holds the first register and how many follow it. */
static ol_unwind_step given_run(enum ol_unwind_action action, unsigned base, ol_cursor *steps)
{
    unsigned operand = (unsigned)ol_take(steps, 1);
    return run(action, base + (operand >> 4), operand & 0xf);
}

static ol_unwind_step four_bit_mask(enum ol_unwind_action action, ol_cursor *steps)
{
    uint64_t mask = ol_take(steps, 1);
    return step(mask && mask <= 0xf ? action : OL_UNWIND_SPARE, mask);
}

static ol_unwind_step decode(unsigned code, ol_cursor *steps)
{
    unsigned low = code & 0xf;
    if (code < 0x80)
        return step(code & 0x40 ? OL_UNWIND_SUBTRACT : OL_UNWIND_ADD, 4 * (code & 0x3f) + 4);
    if (code < 0x90) {
        uint64_t mask = (low << 8 | ol_take(steps, 1)) << 4;
        return step(mask ? OL_UNWIND_POP_CORE : OL_UNWIND_REFUSE, mask);
    }
    if (code < 0xa0)
        return step(low == 13 || low == 15 ? OL_UNWIND_RESERVED : OL_UNWIND_SET_FROM_REGISTER, low);
    if (code < 0xb0)
        return step(OL_UNWIND_POP_CORE, ol_mask((low & 7) + 1) << 4 | low >> 3 << LINK_REGISTER);
    if ((code & 0xf8) == 0xb8 || (code & 0xf8) == 0xd0)
        return run(OL_UNWIND_POP_VFP, 8, low & 7);
    if (code >= 0xc0 && code <= 0xc5)
        return run(OL_UNWIND_POP_WMMX, 10, low);
    // clang-format off
    switch (code) {
    case 0xb0: return step(OL_UNWIND_FINISH, 0);
    case 0xb1: return four_bit_mask(OL_UNWIND_POP_CORE, steps);
    case 0xb2: return step(OL_UNWIND_ADD, 0x204 + 4 * ol_take_uleb128(steps));
    case 0xb3: case 0xc9: return given_run(OL_UNWIND_POP_VFP, 0, steps);
    case 0xb4: return step(OL_UNWIND_POP_AUTHENTICATION, 0);
    case 0xb5: return step(OL_UNWIND_AUTHENTICATE_WITH_VSP, 0);
    case 0xc6: return given_run(OL_UNWIND_POP_WMMX, 0, steps);
    case 0xc7: return four_bit_mask(OL_UNWIND_POP_WMMX_CONTROL, steps);
    case 0xc8: return given_run(OL_UNWIND_POP_VFP, 16, steps);
    default: return step(OL_UNWIND_UNKNOWN, 0);
    }
    // clang-format on
}

ol_unwind_step ol_unwind_take_step(ol_cursor *steps)
{
    ol_bytes start = steps->rest;
    ol_unwind_step taken = decode((unsigned)ol_take(steps, 1), steps);
    if (steps->failed)
        taken.action = OL_UNWIND_TRUNCATED;
    taken.bytes = (ol_bytes){start.data, start.size - steps->rest.size};
    return taken;
}
