#include "common/small_data.h"

#include "base/bytes.h"
#include "read/elf/object.h"

bool gnu_is_small_data(const ol_object *object, const ol_section *section)
{
    _Static_assert(SHF_IA_64_SHORT == SHF_ALPHA_GPREL, "one flag serves both");
    if (object->header.format != OL_FORMAT_ELF)
        return false;
    switch (object->header.machine) {
    case EM_PPC64:
    case EM_M32R:
        return ol_starts_with(section->name, ".sdata") || ol_starts_with(section->name, ".sbss");
    case EM_IA_64:
    case EM_ALPHA:
        return ol_object_elf(object)->sections[section - object->sections].sh_flags &
               SHF_IA_64_SHORT;
    default:
        return false;
    }
}
