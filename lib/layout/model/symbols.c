/* What each symbol stands for in a model link. */
#include "layout/model/model.h"

#include "toolchain/symbols.h"

static void find_undefined(const ol_model *model, const ol_global *global, ol_target *target)
{
    /* The first test spares the list for all but a few names. */
    bool is_linkers = (global->name[0] == '_' ? global->name[1] != 'Z' : global->name[0] == 'e') &&
                      ol_linker_provides(global->name);
    if (is_linkers && ol_target_provide(target, &model->layout, global->name, OL_ASSUMED))
        return;
    ol_target_leave_undefined(target, global->state != OL_GLOBAL_UNDEFINED, OL_ASSUMED);
    if (is_linkers && target->origin == OL_ORIGIN_UNDEFINED)
        target->place.address.note = OL_NOTE_LEFT_TO_LINKER;
}

/* COFF spells an undefined weak symbol as one whose stand-in is an absolute 0. */
static bool defaults_to_zero(const ol_global *global)
{
    const ol_symbol *stand_in = ol_global_definition(global);
    return global->state == OL_GLOBAL_DEFAULTED && stand_in->place == OL_SYMBOL_ABSOLUTE &&
           !stand_in->value;
}

void ol_model_find_target(const ol_model *model, ol_site *site)
{
    ol_target *target = &site->target;
    const ol_link_input *source = site->input->state;
    const ol_global *global = site->symbol ? source->globals[site->relocation->symbol] : NULL;
    if (!site->symbol) {
        target->place.address = ol_known(0, OL_DERIVED);
    } else if (!global) {
        if (site->symbol->place == OL_SYMBOL_UNDEFINED)
            ol_target_leave_undefined(target, false, OL_ASSUMED);
        else
            ol_target_define(target, site->input, site->symbol);
    } else if (!ol_global_is_defined(global) || defaults_to_zero(global)) {
        find_undefined(model, global, target);
    } else if (global->state == OL_GLOBAL_ASSIGNED) {
        target->origin = OL_ORIGIN_ASSIGNED;
        target->place.address = ol_known(global->value, OL_ASSUMED);
    } else if (global->state == OL_GLOBAL_SHARED) {
        *target = (ol_target){.place.address = ol_missing(OL_NOTE_IN_LIBRARY),
                              .definition = ol_global_definition(global),
                              .defined_in = global->input->name,
                              .origin = OL_ORIGIN_LIBRARY};
    } else {
        ol_target_define(target, model->input_of[global->input->number],
                         ol_global_definition(global));
        if (global->state == OL_GLOBAL_COMMON) {
            target->origin = OL_ORIGIN_COMMON;
            target->place = model->commons[global->number];
        }
    }
}
