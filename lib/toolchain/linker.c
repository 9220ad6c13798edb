#include "toolchain/linker.h"

#include "base/bytes.h"

const ol_linker ol_gnu_ld = {
    .name = "GNU ld",
    .script_replaces_directories = true,
    .takes_directory_for_map = true,
    .archives = OL_PULLS_IN_ORDER,
    .assignments = OL_ASSIGNS_IN_PLACE,
    .drops_libraries_at_once = true,
    .trades_commons = true,
    .refuses_programs = true,
    .counts_from_got_section = true,
    .merges_sframe = true,
    .keeps_marked_sections = true,
    .map_lists_every_input = true,
    .map_lists_unwind_tables = true,
    .map_lists_merged_inputs = true,
    .map_credits_first_object = true,
    .map_omits_stub_padding = true,
};

const ol_linker ol_gold = {
    .name = "gold",
    .banner = "GNU gold (",
    .directories = {"=/lib", "=/usr/lib"},
    .archives = OL_PULLS_IN_ORDER,
    .assignments = OL_ASSIGNS_FIRST,
    .misses_some_faults = true,
    .pads_raw_image = true,
    .keeps_records_before_stubs = true,
    .map_lists_every_input = true,
};

const ol_linker ol_lld = {
    .name = "lld",
    .banner = "(compatible with GNU linkers",
    .limits_errors = "--error-limit=",
    .stops_at_foreign_library = true,
    .skips_byte_order_mark = true,
    .archives = OL_PULLS_ON_DEMAND,
    .assignments = OL_ASSIGNS_LAST,
    .reads_bitcode = true,
    .wraps_definitions = true,
    .keeps_dropped_types = true,
    .map_renames_lto_objects = true,
    .map_has_paths_from_archive = true,
};

const ol_linker ol_mold = {
    .name = "mold",
    .banner = "compatible with GNU ld",
    .entry_is_always_name = true,
    .archives = OL_PULLS_AT_END,
    .assignments = OL_ASSIGNS_FIRST,
    .takes_members_once = true,
    .misses_some_faults = true,
    .overrides_markers = true,
    .keeps_marked_sections = true,
    .keeps_unmerged_addends = true,
    .keeps_unshrunk_records = true,
    .strips_symbols_with_debug = true, /* 1.10 */
    .ignores_got_symbol = true,
    .error_leads = {"mold: error", "mold: fatal"}, /* 1.10 crashes after --defsym */
    .map_omits_unloaded_address = true,
};

const ol_linker *ol_linker_answering(const char *answer)
{
    static const ol_linker *const others[] = {&ol_gold, &ol_lld, &ol_mold};
    for (size_t i = 0; i < OL_COUNT(others); i++)
        if (strstr(answer, others[i]->banner))
            return others[i];
    return &ol_gnu_ld;
}

static bool mentions(ol_bytes comment, const char *word)
{
    return comment.size && memmem(comment.data, comment.size, word, strlen(word));
}

const ol_linker *ol_linker_signing(ol_bytes comment, bool has_gold_note)
{
    return has_gold_note                ? &ol_gold
           : mentions(comment, "mold ") ? &ol_mold
           : mentions(comment, "LLD ")  ? &ol_lld
                                        : &ol_gnu_ld;
}

/* ld, ld.lld-19, aarch64-linux-gnu-ld.gold, mold */
bool ol_is_linker_name(const char *program)
{
    static const char *const names[] = {"ld", "gold", "mold", "collect2"};
    for (const char *part = basename(program); *part; part += *part != '\0') {
        size_t length = strcspn(part, "-.");
        for (size_t i = 0; i < OL_COUNT(names); i++)
            if (length == strlen(names[i]) && memcmp(part, names[i], length) == 0)
                return true;
        part += length;
    }
    return false;
}
