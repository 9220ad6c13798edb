#include "arch/rewrite.h"

#include "base/bytes.h"

ol_rewrite_set ol_rewrites_of(const ol_arch *arch, uint32_t type)
{
    ol_rewrite_set set = {0};
    for (size_t i = 0; arch && i < arch->rewrite_count; i++) {
        const uint16_t *types = arch->rewrites[i].types;
        for (size_t k = 0; k < OL_COUNT(arch->rewrites->types) && types[k]; k++)
            if (types[k] == type && set.count < OL_COUNT(set.items))
                set.items[set.count++] = (uint8_t)i;
    }
    return set;
}

bool ol_rewrite_matches(const ol_rewrite *rewrite, ol_bytes input, ol_bytes output,
                        ol_rewrite_match *match)
{
    ol_captures captures = {0};
    if (!ol_pattern_match(rewrite->after, output, &captures, &match->after) ||
        !ol_pattern_match(rewrite->before, input, &captures, &match->before))
        return false;
    ol_match unused;
    match->code = output.data;
    match->visible = match->before.own_size != match->after.own_size ||
                     !ol_pattern_match(rewrite->after, input, &captures, &unused);
    return true;
}

bool ol_rewrite_may_have_made(const ol_rewrite *rewrite, ol_bytes output, ol_rewrite_match *match)
{
    if (!ol_pattern_match(rewrite->after, output, &(ol_captures){0}, &match->after))
        return false;
    match->before = match->after;
    match->code = output.data;
    match->visible = !ol_pattern_fits(rewrite->before, output);
    /* No bytes would show anything. */
    return match->after.own_size;
}
