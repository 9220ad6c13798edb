/* The rule for sections that do not fit the region that a script's MEMORY command gives them. */
#include "diagnose/rules/regions.h"

#include "diagnose/evidence/image.h"
#include "diagnose/report.h"

/* GNU ld's map has the region. From lld, only the first section that does not fit is known, and it
 * may write no map at all. */
static bool blame_for_region(ol_context *context, const char *section_name, ol_finding *finding)
{
    const ol_image *image = ol_image_of(context);
    if (!image)
        return false;
    OL_EACH (region, &image->map->regions)
        if (ol_same(region->name, finding->detail))
            return ol_blame(context, region->origin,
                            region->origin + region->length + (uint64_t)finding->value, finding);
    OL_EACH (section, &image->map->sections)
        if (section_name && ol_same(section->name, section_name))
            return ol_blame(context, section->address, section->address + section->size, finding);
    return false;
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
        finding.value = message->excess ? message->excess : finding.value;
    }
    if (blame_for_region(context, section, &finding)) {
        finding.form = OL_OVERFLOW_REGION_FILLED;
        finding.symbol = finding.other_symbol;
    }
    if (finding.value)
        ol_report(context, finding, NULL);
}

void ol_check_regions(ol_context *context)
{
    OL_EACH (message, &context->messages->all)
        if (message->region && ol_claim(context, TEXT(context, "region %s", message->region)))
            report_region(context, message->region);
}
