/* --synthetic */
#include "nm/nm.h"

void nm_make_synthetic(struct out *out, ol_object *object, made_up_symbols *symbols)
{
    if (object->header.format != OL_FORMAT_ELF || object->header.kind == OL_OBJECT_RELOCATABLE)
        return;
    if (!object->arch || !object->arch->plt) {
        if (ol_object_find_section(object, ".plt") || ol_object_find_section(object, ".MIPS.stubs"))
            report_failure(out, object->file->name,
                           _("--synthetic cannot name the PLT entries of this machine"));
        return;
    }
    OL_LOCAL ol_relocations dynamic = {0};
    ol_error error;
    bool whole = ol_object_load_symbols(object, OL_SYMBOLS_DYNAMIC, &error) &&
                 ol_object_dynamic_relocations(object, &dynamic, &error);
    ol_relocations_sort(&dynamic);
    if (!whole || !make_plt_symbols(object, &dynamic, symbols, &error))
        report_error(out, object->file->name, &error);
}
