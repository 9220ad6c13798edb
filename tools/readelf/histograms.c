/* -I: how long the chains of each hash table are. */
#include "readelf/text.h"

#include "read/elf/loaded.h"

/* %5.1f%%, whose point would follow the locale. */
static void out_percentage(struct out *out, uint64_t part, uint64_t whole)
{
    struct word word;
    const char *text = format_word(&word, "%.1f", 100.0 * (double)part / (double)whole);
    int digits = (int)strspn(text, "0123456789");
    out_printf(out, "%3.*s.%c%%", digits, text, text[strlen(text) - 1]);
}

static void show_histogram(struct out *out, const char *title, const ol_elf_hash *hash)
{
    size_t buckets = hash->chain_lengths.count;
    uint64_t longest = 0, symbols = 0, covered = 0;
    OL_EACH (length, &hash->chain_lengths) {
        longest = OL_MAX(longest, *length);
        symbols += *length;
    }
    uint64_t *counts = OL_ALLOCATE(uint64_t, longest + 1);
    OL_EACH (length, &hash->chain_lengths)
        counts[*length]++;

    out_printf(out, "\nHistogram for %sbucket list length (total of %zu %s):\n", title, buckets,
               plural(buckets, "bucket", "buckets"));
    out_text(out, " Length  Number     % of total  Coverage\n");
    for (uint64_t length = 0; length <= longest; length++) {
        out_printf(out, "%7ju  %-10ju (", (uintmax_t)length, (uintmax_t)counts[length]);
        out_percentage(out, counts[length], buckets);
        out_text(out, length ? ")    " : ")");
        covered += length * counts[length];
        if (length)
            out_percentage(out, covered, symbols);
        out_char(out, '\n');
    }
    free(counts);
}

void show_histograms(struct view *view)
{
    static const struct name tables[] = {{DT_HASH, ""}, {DT_GNU_HASH, "`.gnu.hash' "}};
    for (size_t i = 0; i < OL_COUNT(tables); i++) {
        ol_elf_hash hash;
        ol_error error;
        if (!ol_elf_hash_of(&view->elf, dynamic_of(view), tables[i].value, &hash, &error))
            fault(view, &error);
        else if (hash.symbol_count && hash.chain_lengths.count)
            show_histogram(view->out, tables[i].text, &hash);
        free(hash.chain_lengths.items);
    }
}
