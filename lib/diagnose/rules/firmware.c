/* Rules for firmware that links and cannot work. Only flash survives a reset, so a variable's
 * initial value has to be stored there, and copied by the start-up code:
 *
 *     FLASH   vectors  .text  values of .data       .data : { ... _edata = .; } >RAM AT>FLASH
 *     RAM                     .data  .bss
 *
 * But a debugger or a boot loader may load RAM itself, and there are many ways to copy. Each rule
 * is silent unless the link shows which way is meant. */
#include "diagnose/rules/firmware.h"

#include "base/text.h"
#include "diagnose/evidence/image.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/scripts.h"
#include "diagnose/evidence/sites.h"
#include "diagnose/report.h"

#include <fnmatch.h>

struct firmware {
    ol_context *context;
    const ol_image *image;
    ol_dict outputs_by_piece; /* from "FILE SECTION" to the number of its output section */
    ol_dict present;          /* the names of input sections that have stayed */
    bool runs_from_flash;
    const ol_symbol *copy_end; /* of the start-up code's loop; NULL if it has none to be seen */
};

static bool is_like(const char *name, const char *pattern)
{
    return fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool is_flash(const ol_memory_region *region)
{
    return region && is_like(region->name, "*@(flash|rom|nvm|m_text|m_interrupts)*");
}

/* A script need not name its regions, but a Cortex-M has its RAM from this address on. */
static bool is_cortex_flash(const ol_image *image, uint64_t address)
{
    enum { CORTEX_RAM = 0x20000000 };
    return image->output->arch && image->output->header.word_size == sizeof(uint32_t) &&
           ol_object_find_section(image->output, ".ARM.attributes") &&
           image->output->header.entry & 1 && address < CORTEX_RAM;
}

static bool lies_in_flash(const ol_image *image, const ol_memory_region *region, uint64_t address)
{
    return image->regions.count ? is_flash(region) : is_cortex_flash(image, address);
}

static bool lies_in_ram(const ol_image *image, const ol_output_section *output)
{
    return image->regions.count ? output->region && !is_flash(output->region) &&
                                      is_like(output->region->name, "*@(ram|tcm|ccm|dmem|data)*")
                                : !is_cortex_flash(image, output->address);
}

static void index_pieces(struct firmware *firmware)
{
    const ol_image *image = firmware->image;
    OL_EACH (section, &image->map->sections) {
        size_t number = ol_object_find_section(image->output, section->name);
        for (size_t i = 0; i < section->piece_count; i++) {
            const ol_map_piece *piece = &image->map->pieces.items[section->first_piece + i];
            if (piece->file == OL_MAP_NO_FILE || !piece->size)
                continue;
            *ol_dict_put(&firmware->present, piece->name, piece->name_length) = true;
            if (!(image->outputs[number].flags & OL_SECTION_CODE))
                *ol_dict_at(&firmware->outputs_by_piece,
                            TEXT(firmware->context, "%s %.*s",
                                 image->map->files.items[piece->file].name, (int)piece->name_length,
                                 piece->name)) = (uint32_t)number;
        }
    }
}

static bool is_script_symbol(const ol_context *context, const ol_symbol *symbol, bool is_used)
{
    const ol_global *global = ol_resolver_find(context->resolver, symbol->name);
    return global && global->state == OL_GLOBAL_ASSIGNED &&
           (!is_used || global->flags & OL_GLOBAL_REFERENCED);
}

static bool ends_copy(const char *name)
{
    return is_like(name, "*(_)@(edata|erelocate|data_end|end_data|data_ram_end)*(_)");
}

static void survey_start(struct firmware *firmware)
{
    const ol_image *image = firmware->image;
    for (size_t i = 1; i < image->output->section_count; i++) {
        const ol_output_section *output = &image->outputs[i];
        if (output->flags & OL_SECTION_CODE &&
            image->output->header.entry - output->address < output->size)
            firmware->runs_from_flash = lies_in_flash(image, output->region, output->address);
    }
    bool copies = false;
    OL_EACH (symbol, &image->output->symbols[OL_SYMBOLS_STATIC]) {
        if (!ends_copy(symbol->name) || !is_script_symbol(firmware->context, symbol, false))
            continue;
        copies |= is_script_symbol(firmware->context, symbol, true);
        if (!firmware->copy_end || symbol->value > firmware->copy_end->value)
            firmware->copy_end = symbol;
    }
    /* With LONG, a script makes a table of what to copy, which needs no symbols. */
    if (!copies || ol_script_naming(firmware->context, "LONG"))
        firmware->copy_end = NULL;
}

/* Whether it lies before the end of the usual copy, or the program knows where it is. */
static bool may_be_copied(const struct firmware *firmware, const ol_output_section *output)
{
    const ol_symbol *end = firmware->copy_end;
    const ol_memory_region *region = output->region;
    if (!end || (output->address + output->size <= end->value &&
                 (!region || end->value - region->origin <= region->length)))
        return true;
    OL_EACH (symbol, &firmware->image->output->symbols[OL_SYMBOLS_STATIC])
        if ((symbol->value - output->address < output->size ||
             symbol->value - output->address - output->load_offset < output->size) &&
            !ends_copy(symbol->name) && is_script_symbol(firmware->context, symbol, true))
            return true;
    return false;
}

/* What is wrong with initial values in that section, or 0. */
static enum ol_form fault_of(const struct firmware *firmware, const ol_output_section *output)
{
    if (!(output->flags & OL_SECTION_ALLOC) || output->flags & OL_SECTION_TLS)
        return 0;
    if (!(output->flags & OL_SECTION_STORED))
        return OL_PLACED_UNLOADED;
    if (!firmware->runs_from_flash || !(output->flags & OL_SECTION_WRITE) ||
        !lies_in_ram(firmware->image, output))
        return 0;
    return !output->load_offset              ? OL_PLACED_WITHOUT_COPY
           : may_be_copied(firmware, output) ? 0
                                             : OL_PLACED_PAST_COPY;
}

static bool has_value(ol_bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++)
        if (bytes.data[i])
            return true;
    return false;
}

/* The first variable or table of a section whose bytes are not all zero, or else any. */
static const char *chief_name(const ol_link_input *input, size_t section, ol_bytes bytes)
{
    const char *name = NULL;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        ol_bytes own;
        if (symbol->place != OL_SYMBOL_IN_SECTION || symbol->section != section ||
            symbol->kind == OL_KIND_SECTION || strchr(".$", *symbol->name))
            continue;
        if (ol_slice(bytes, symbol->value, symbol->size, &own) && has_value(own))
            return symbol->name;
        name = name ? name : symbol->name;
    }
    return name;
}

static void report(ol_context *context, const ol_link_input *input, size_t section, ol_bytes bytes,
                   ol_finding finding)
{
    finding.symbol = chief_name(input, section, bytes);
    finding.file = input->name;
    const char *placed = finding.option ? finding.option : finding.detail;
    finding.other_file = ol_script_for(context, placed);
    if (!finding.option && finding.form != OL_PLACED_UNLOADED && !ol_script_naming(context, placed))
        finding.form = OL_PLACED_AS_ORPHAN;
    ol_report(context, finding, placed);
}

static bool points_to_code(ol_context *context, const ol_link_input *input, size_t section)
{
    if (!ol_load_relocations(context, input->object, section))
        return false;
    OL_EACH (relocation, &context->relocations) {
        if (relocation->symbol >= input->symbol_count)
            continue;
        const ol_global *global = input->globals[relocation->symbol];
        const ol_link_input *home = global ? global->input : input;
        const ol_symbol *target =
            global ? ol_global_definition(global) : &input->symbols[relocation->symbol];
        if (target && ol_symbol_is_code(home, target))
            return true;
    }
    return false;
}

/* Most sections with a name of their own are just some other memory, from which what is unused may
 * well go. One that hardware or a loop reads has a telling name, or is a table of functions. */
static bool is_table(ol_context *context, const ol_link_input *input, size_t index)
{
    const ol_section *section = &input->object->sections[index];
    if (is_like(section->name, "@(.?(s|t|l)@(text|data|rodata|bss)?(.*)|.gnu*|.ARM*|.eh_frame*|"
                               ".gcc_except*|.note*|.?(pre)@(init|fini)*|.[cd]tors*|.jcr|.tm_*)"))
        return is_like(section->name, ".init?(_)@(call|table)*") &&
               points_to_code(context, input, index);
    if (section->flags & OL_SECTION_CODE)
        return is_like(section->name, "*vector*");
    return is_like(section->name, "*@(vect|isr|ivt|boot?(_)@(2|header|hdr)|multiboot|header|"
                                  "flash?(_)conf|option?(_)byte)*") ||
           (!is_like(section->name, "*@(ram|ccm|tcm|data|noinit|flash)*") &&
            points_to_code(context, input, index));
}

/* The script's pattern for it, or NULL. */
static const char *collected_table(const struct firmware *firmware, const ol_link_input *input,
                                   size_t index)
{
    ol_context *context = firmware->context;
    const char *name = input->object->sections[index].name;
    if (!ol_link_line_collects(context->line) || ol_dict_find(&firmware->present, name) ||
        !is_table(context, input, index) ||
        ol_rule_for_section(context->replay, input->name, name, OL_ITEM_KEEP))
        return NULL;
    const ol_item *rule = ol_rule_for_section(context->replay, input->name, name, OL_ITEM_PLACE);
    return rule ? strrchr(rule->value, ' ') + 1 : NULL;
}

static void check_input(const struct firmware *firmware, const ol_link_input *input,
                        const enum ol_form *faults)
{
    ol_context *context = firmware->context;
    for (size_t i = 1; i < input->object->section_count; i++) {
        const ol_section *section = &input->object->sections[i];
        const char *pattern;
        ol_bytes bytes;
        if (!(section->flags & OL_SECTION_ALLOC) || ol_link_section_dropped(input, i) ||
            !ol_object_contents(input->object, i, &bytes, &(ol_error){0}) ||
            !(has_value(bytes) || section->flags & OL_SECTION_RELOCATED))
            continue;
        uint32_t number = ol_dict_find(&firmware->outputs_by_piece,
                                       TEXT(context, "%s %s", input->name, section->name));
        if (faults[number] && !(section->flags & OL_SECTION_CODE))
            report(
                context, input, i, bytes,
                (ol_finding){faults[number], .detail = firmware->image->outputs[number].name,
                             .other_symbol = firmware->copy_end ? firmware->copy_end->name : NULL});
        else if ((pattern = collected_table(firmware, input, i)))
            report(context, input, i, bytes,
                   (ol_finding){OL_DISCARDED_TABLE, .detail = section->name, .option = pattern});
    }
}

void ol_check_firmware(ol_context *context)
{
    const ol_image *image =
        ol_main_script(context) && !ol_link_line_last(context->line, OL_ITEM_RELOCATABLE)
            ? ol_image_of(context)
            : NULL;
    if (!image || image->output->header.format != OL_FORMAT_ELF)
        return;
    struct firmware *firmware = NEW(context, struct firmware, 1);
    *firmware = (struct firmware){context, .image = image};
    OL_KEEP(context->arena, &firmware->outputs_by_piece, &firmware->present);
    index_pieces(firmware);
    survey_start(firmware);
    enum ol_form *faults = NEW(context, enum ol_form, image->output->section_count);
    for (size_t i = 1; i < image->output->section_count; i++)
        faults[i] = fault_of(firmware, &image->outputs[i]);
    OL_EACH (input, &context->resolver->objects)
        if (!(*input)->code && ol_input_is_own(context, *input))
            check_input(firmware, *input, faults);
}
