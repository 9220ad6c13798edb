#include "toolchain/linker.h"

#include "base/bytes.h"
#include "toolchain/dialect.h"

const ol_linker ol_gnu_ld = {
    .name = "GNU ld",
    .banner = "GNU ld ",
    .dialect = &ol_gnu_dialect,
    .sysroot_marks = {"=", "$SYSROOT"},
    .reports_once = "--warn-once",
    .takes_abbreviations = true,
    .roots_files = true,
    .script_replaces_directories = true,
    .takes_directory_for_map = true,
    .archives = OL_PULLS_IN_ORDER,
    .assignments = OL_ASSIGNS_IN_PLACE,
    .uses = OL_USES_EVALUATED,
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
    .dialect = &ol_gnu_dialect,
    .directories = {"=/lib", "=/usr/lib"},
    .archives = OL_PULLS_IN_ORDER,
    .assignments = OL_ASSIGNS_FIRST,
    .uses = OL_USES_ALL,
    .seeks_start = true,
    .takes_whole_lib = true,
    .misses_some_faults = true,
    .pads_raw_image = true,
    .keeps_records_before_stubs = true,
    .map_lists_every_input = true,
};

// clang-format off
#define LLD_HABITS \
    .name = "lld", \
    .banner = "(compatible with GNU linkers", \
    .release_lead = "LLD ", \
    .dialect = &ol_gnu_dialect, \
    .also_take_values = " threads pack-dyn-relocs shuffle-sections ", \
    .sysroot_marks = {"="}, \
    .limits_errors = "--error-limit=", \
    .roots_with_slash = true, \
    .stops_at_foreign_library = true, \
    .skips_byte_order_mark = true, \
    .archives = OL_PULLS_ON_DEMAND, \
    .assignments = OL_ASSIGNS_LAST, \
    .trades = OL_TRADES_FOR_ANY, \
    .request_section = ".deplibs", \
    .seeks_start = true, \
    .needs_entry_last = true, \
    .reads_bitcode = true, \
    .wraps_definitions = true, \
    .keeps_dropped_types = true, \
    .map_renames_lto_objects = true, \
    .map_has_paths_from_archive = true

#define LLD_LINK_HABITS \
    .name = "lld-link", \
    .release_lead = "LLD ", \
    .dialect = &ol_link_dialect, \
    .limits_errors = "/errorlimit:", \
    .is_for_windows = true, \
    .stops_at_foreign_library = true, \
    .skips_byte_order_mark = true, \
    .archives = OL_PULLS_ON_DEMAND, \
    .assignments = OL_ASSIGNS_LAST, \
    .request_section = ".drectve", \
    .needs_entry_last = true, \
    .queues_members = true, \
    .map_renames_lto_objects = true, \
    .takes_files_once = true, \
    .reads_bitcode = true, \
    .takes_members_once = true, \
    .wraps_definitions = true
// clang-format on

static const ol_linker lld_14 = {LLD_HABITS, .uses = OL_USES_ALL, .trades_commons = true};
static const ol_linker lld_15 = {LLD_HABITS, .uses = OL_USES_ALL, .since = 15, .older = &lld_14};
const ol_linker ol_lld = {LLD_HABITS, .uses = OL_USES_NEEDED, .since = 19, .older = &lld_15};

static const ol_linker lld_link_14 = {LLD_LINK_HABITS, .reads_own_defaults_first = true};
const ol_linker ol_lld_link = {LLD_LINK_HABITS, .since = 15, .older = &lld_link_14};

const ol_linker ol_mold = {
    .name = "mold",
    .banner = "compatible with GNU ld",
    .dialect = &ol_gnu_dialect,
    .also_take_values = " unique package-metadata ",
    .sysroot_marks = {"=", "$SYSROOT"},
    .entry_is_always_name = true,
    .archives = OL_PULLS_AT_END,
    .assignments = OL_ASSIGNS_FIRST,
    .uses = OL_USES_ALL,
    .seeks_start = true,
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

const ol_linker *ol_linker_named(const char *program)
{
    return strstr(basename(program), ol_lld_link.name) ? &ol_lld_link : &ol_gnu_ld;
}

static const ol_linker *release_of(const ol_linker *linker, const char *answer)
{
    const char *lead = linker->release_lead ? strstr(answer, linker->release_lead) : NULL;
    unsigned long release = lead ? strtoul(lead + strlen(linker->release_lead), NULL, 10) : 0;
    while (release && release < linker->since)
        linker = linker->older;
    return linker;
}

const ol_linker *ol_linker_answering(const char *program, const char *answer)
{
    static const ol_linker *const others[] = {&ol_gold, &ol_lld, &ol_mold};
    if (ol_linker_named(program) == &ol_lld_link)
        return release_of(&ol_lld_link, answer);
    for (size_t i = 0; i < OL_COUNT(others); i++)
        if (strstr(answer, others[i]->banner))
            return release_of(others[i], answer);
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

/* ld, ld.lld-19, aarch64-linux-gnu-ld.gold, mold, lld-link */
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
    return ol_linker_named(program) == &ol_lld_link;
}
