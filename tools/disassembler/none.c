/* Stands in for opcodes.c under --without-opcodes. Every disassembler is missing, so none is
 * ever opened, and the functions that take one are here for the linker alone. */
#include "disassembler/disassembler.h"

#include "common/report.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

const char *disassembler_missing(const ol_object *object)
{
    return _("objlens was configured --without-opcodes, so it cannot disassemble");
}

void assume_machine(struct assumed_machine *machine)
{
}

#define UNREACHED(declaration) \
    declaration                \
    {                          \
        abort();               \
    }

// clang-format off
UNREACHED(bool disassembler_needs_relocations(const ol_object *object))
UNREACHED(bool disassembler_takes_turns(const ol_object *object))
UNREACHED(struct disassembler *disassembler_open(const ol_object *object,
                                                 const struct disassembler_client *client))
UNREACHED(void disassembler_close(struct disassembler *self))
UNREACHED(void disassembler_pause(struct disassembler *self))
UNREACHED(const char *disassembler_warning(struct disassembler *self))
UNREACHED(void disassembler_set_code(struct disassembler *self, ol_bytes code, uint64_t address))
UNREACHED(void disassembler_set_thumb(struct disassembler *self, bool thumb))
UNREACHED(void disassembler_set_extensions(struct disassembler *self, const char *mapping_symbol))
UNREACHED(struct decoded disassemble(struct disassembler *self, uint64_t address, uint64_t stop,
                                     bool relocated))
// clang-format on
// NOLINTEND(misc-unused-parameters)
