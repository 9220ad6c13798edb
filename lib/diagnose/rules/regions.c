/* The rule for sections that do not fit the region that a script's MEMORY command gives them. */
#include "diagnose/rules/regions.h"

#include "diagnose/evidence/image.h"
#include "diagnose/report.h"

static const ol_memory_region *region_named(const ol_image *image, const char *name)
{
    for (size_t i = 0; image && i < image->regions.count; i++)
        if (ol_same(image->regions.items[i].name, name))
            return &image->regions.items[i];
    return NULL;
}

/* Where the region is not known, the first section that does not fit is. */
static bool blame_for_region(ol_context *context, const char *section_name, ol_finding *finding)
{
    const ol_image *image = ol_image_of(context);
    const ol_memory_region *region = region_named(image, finding->detail);
    if (region)
        return ol_blame(context, region->origin,
                        region->origin + region->length + (uint64_t)finding->value, finding);
    if (image && section_name)
        OL_EACH (section, &image->map->sections)
            if (ol_same(section->name, section_name))
                return ol_blame(context, section->address, section->address + section->size,
                                finding);
    return false;
}

/* GNU ld may give only the address at which a section ends, or nothing. */
static int64_t excess_of(ol_context *context, const ol_message *message)
{
    const ol_memory_region *region =
        message->excess ? NULL : region_named(ol_image_of(context), message->region);
    return region && region->used > region->length ? (int64_t)(region->used - region->length)
                                                   : message->excess;
}

/* lld complains once for each section, with a growing excess. */
static void report_region(ol_context *context, const char *region)
{
    ol_finding finding = {.form = OL_OVERFLOW_REGION, .detail = region};
    const char *section = NULL;
    OL_EACH (message, &context->messages->all) {
        if (!message->region || !ol_same(message->region, region))
            continue;
        section = section ? section : message->section;
        finding.value = OL_MAX(finding.value, excess_of(context, message));
    }
    if (!finding.value) {
        finding.form = OL_OVERFLOW_REGION_LEFT;
        finding.other_symbol = section;
    } else if (blame_for_region(context, section, &finding)) {
        finding.form = OL_OVERFLOW_REGION_FILLED;
        finding.symbol = finding.other_symbol;
    }
    ol_report(context, finding, NULL);
}

void ol_check_regions(ol_context *context)
{
    OL_EACH (message, &context->messages->all)
        if (message->region && ol_claim(context, TEXT(context, "region %s", message->region)))
            report_region(context, message->region);
}
