#include "diagnose/evidence/image.h"

/* Something is to blame if it fills at least this part of the distance. */
enum { BLAMED_PART = 16 };

static void release(void *record)
{
    ol_object_close(((ol_image *)record)->output);
}

static void place_sections(ol_context *context, ol_image *image)
{
    size_t count = image->output->section_count;
    image->outputs = NEW(context, ol_output_section, count);
    for (size_t i = 0; i < count; i++)
        image->outputs[i] = ol_output_section_of(image->output, i);
    image->regions =
        ol_assign_regions(context->arena, image->outputs, count, image->map, context->link);
}

const ol_image *ol_image_of(ol_context *context)
{
    if (!context->image) {
        ol_image *image = context->image = OL_NEW_HOLDER(context->arena, ol_image, release);
        ol_error error;
        if ((image->map = ol_link_map_of(context->link)) &&
            (image->output = ol_object_open(context->link->output, &error))) {
            ol_object_load_symbols(image->output, OL_SYMBOLS_STATIC, &error);
            ol_link_map_conform(context->link->map, image->output);
            place_sections(context, image);
        }
    }
    return context->image->output ? context->image : NULL;
}

static uint64_t overlap(uint64_t start, uint64_t size, uint64_t low, uint64_t high)
{
    uint64_t end = OL_MIN(ol_extent(start, size, 1), high);
    return end > OL_MAX(start, low) ? end - OL_MAX(start, low) : 0;
}

/* How far a section's bytes in the span lie from its address. Debugging sections are at address 0,
 * but so is the code of much firmware. */
static bool reaches_into(const ol_image *image, const ol_map_section *section, uint64_t low,
                         uint64_t high, uint64_t *shift)
{
    const ol_output_section *output =
        &image->outputs[ol_object_find_section(image->output, section->name)];
    *shift = overlap(section->address, section->size, low, high) ? 0 : output->load_offset;
    return section->address || output->flags & OL_SECTION_ALLOC;
}

bool ol_blame(ol_context *context, uint64_t low, uint64_t high, ol_finding *finding)
{
    const ol_image *image = ol_image_of(context);
    if (!image)
        return false;
    const ol_link_map *map = image->map;
    const ol_map_piece *largest = NULL;
    uint64_t most = (high - low) / BLAMED_PART, shift, largest_shift = 0;
    OL_EACH (section, &map->sections) {
        bool counts = reaches_into(image, section, low, high, &shift);
        for (size_t i = 0; counts && i < section->piece_count; i++) {
            const ol_map_piece *piece = &map->pieces.items[section->first_piece + i];
            uint64_t part = overlap(piece->address + shift, piece->size, low, high);
            if (part > most && !piece->address_unknown) {
                largest = piece;
                largest_shift = shift;
                most = part;
            }
        }
    }
    if (!largest || largest->file == OL_MAP_NO_FILE)
        return false;
    finding->other_file = map->files.items[largest->file].name;
    finding->other_symbol = TEXT(context, "%.*s", (int)largest->name_length, largest->name);
    finding->size = largest->size;
    low = OL_MAX(low, largest->address + largest_shift) - largest_shift;
    high = low + most;
    most /= BLAMED_PART;
    OL_EACH (symbol, &image->output->symbols[OL_SYMBOLS_STATIC]) {
        uint64_t part = overlap(symbol->value, symbol->size, low, high);
        if (part > most && symbol->place == OL_SYMBOL_IN_SECTION && symbol->kind != OL_KIND_TLS) {
            finding->other_symbol = symbol->name;
            finding->size = symbol->size;
            most = part;
        }
    }
    return true;
}
