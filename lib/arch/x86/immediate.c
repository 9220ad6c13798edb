#include "arch/x86/immediate.h"

/* Every opcode that follows 0f 3a takes a byte. VEX and EVEX have a number for that map. */
static bool is_in_third_map(const uint8_t *opcode, uint64_t room)
{
    enum { VEX = 0xc4, EVEX = 0x62, MAP = 7, THIRD = 3 };
    return (room >= 2 && !memcmp(opcode - 2, "\x0f\x3a", 2)) ||
           (room >= 3 && opcode[-3] == VEX && (opcode[-2] & MAP) == THIRD) ||
           (room >= 4 && opcode[-4] == EVEX && (opcode[-3] & MAP) == THIRD);
}

uint64_t ol_x86_immediate_size(ol_bytes code, uint64_t offset)
{
    enum {
        LEAD = 3,
        OPERAND_SIZE_PREFIX = 0x66,
        UNARY_GROUP = 0xf6,
        WIDTH_BIT = 1,
        MODRM_REG = 0x38
    };
    /* The opcodes that take an immediate. In the unary group only TEST does, whose reg is 0. */
    static const char with_byte[] =
        "\x6b\x80\x83\xc0\xc1\xc6\xf6" /* after 0f: */ "\x70\x71\x72\x73\xa4\xac\xba\xc2\xc4\xc5",
                      with_word[] = "\x69\x81\xc7\xf7";
    if (offset < LEAD || offset > code.size)
        return 0;
    const uint8_t *lead = code.data + offset - LEAD;
    uint8_t prefix = lead[0], opcode = lead[1], modrm = lead[2];
    if (is_in_third_map(lead + 1, offset - 2))
        return 1;
    if (!opcode || ((opcode & ~WIDTH_BIT) == UNARY_GROUP && modrm & MODRM_REG))
        return 0;
    if (strchr(with_word, opcode))
        return prefix == OPERAND_SIZE_PREFIX ? sizeof(uint16_t) : sizeof(uint32_t);
    return strchr(with_byte, opcode) != NULL;
}
