/* Fills a finding into its sentences. */
#include "link-explain/view.h"

#include "common/error_text.h"
#include "link-explain/sentences.h"

/* The link ran with --no-demangle, so that its symbols could be told exactly. */
void link_word_linker_text(struct link_view *view, struct out *out, const char *text)
{
    static const char symbol_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const char *end = text + strlen(text);
    while (end > text && end[-1] == '\n')
        end--;
    for (size_t length; text < end; text += length) {
        length = OL_MAX(strspn(text, symbol_characters), 1);
        char *word = ol_allocated(strndup(text, length));
        out_text(out, link_symbol_name(view, word));
        free(word);
    }
}

/* $ORIGIN makes every path absolute, even those beside the user. */
static void put_path(struct link_view *view, struct out *out, const ol_finding *finding,
                     const char *path)
{
    OL_LOCAL struct out tidy = {0};
    link_tidy_path(&tidy, path);
    path = out_string(&tidy);
    const char *here = view->loader ? finding->directory : NULL;
    bool is_below = here && ol_starts_with(path, here) && path[strlen(here)] == '/';
    path += is_below ? strlen(here) + 1 : 0;
    out_printf(out, is_below && finding->detail && ol_same(path, finding->detail) ? "./%s" : "%s",
               path);
}

static bool put_name(struct link_view *view, struct out *out, const ol_finding *finding,
                     ol_bytes name)
{
    enum kind { SYMBOL, RAW, PATH, QUOTED };
    const struct {
        const char *name, *value, *if_unknown;
        enum kind kind;
    } parts[] = {
        {"symbol", finding->symbol, N_("a local symbol"), SYMBOL},
        {"other_symbol", finding->other_symbol, N_("a local symbol"), SYMBOL},
        {"raw", finding->symbol, N_("a local symbol"), RAW},
        {"other_raw", finding->other_symbol, N_("a local symbol"), RAW},
        {"user", finding->user, N_("the link"), PATH},
        {"file", finding->file, N_("the link"), PATH},
        {"other_file", finding->other_file, N_("the other inputs"), PATH},
        {"option", finding->option, N_("an option"), RAW},
        {"detail", finding->detail, N_("a relocation"), QUOTED},
    };
    for (size_t i = 0; i < OL_COUNT(parts); i++) {
        const char *value = parts[i].value;
        if (!ol_bytes_are(name, parts[i].name))
            continue;
        if (!value)
            out_text(out, _(parts[i].if_unknown));
        else if (parts[i].kind == PATH)
            put_path(view, out, finding, value);
        else if (parts[i].kind == QUOTED)
            link_word_linker_text(view, out, value);
        else
            out_text(out, parts[i].kind == SYMBOL ? link_symbol_name(view, value) : value);
        return true;
    }
    return false;
}

static uint64_t magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

static void put_range(struct out *out, const ol_finding *finding)
{
    OL_LOCAL struct out min = {0}, max = {0};
    out_prefixed_hex(&min, (uint64_t)finding->min, true);
    out_prefixed_hex(&max, (uint64_t)finding->max, true);
    out_printf(out, _("%s to %s"), out_string(&min), out_string(&max));
}

void link_word_stop(struct out *out, enum ol_stop stop)
{
    out_printf(out, _(link_stops[stop].format), link_stops[stop].limit);
}

static void put_searched(struct out *out, const ol_finding *finding)
{
    if (finding->detail)
        out_printf(out, _("under %s or %s"), finding->other_file, finding->detail);
    else if (finding->other_file)
        out_printf(out, _("under %s"), finding->other_file);
    else
        out_text(out, _("beside its files"));
}

static void put_quantity(struct out *out, const ol_finding *finding, ol_bytes name)
{
    if (ol_bytes_are(name, "machine"))
        describe_machine(out, finding->machine);
    else if (ol_bytes_are(name, "other_machine"))
        describe_machine(out, finding->other_machine);
    else if (ol_bytes_are(name, "number"))
        out_decimal(out, finding->number, 0);
    else if (ol_bytes_are(name, "error"))
        out_text(out, strerror((int)finding->number));
    else if (ol_bytes_are(name, "problem"))
        describe_error(out, &finding->error);
    else if (ol_bytes_are(name, "searched"))
        put_searched(out, finding);
    else if (ol_bytes_are(name, "other_size"))
        link_print_size(out, finding->number);
    else if (ol_bytes_are(name, "size"))
        link_print_size(out, finding->size);
    else if (ol_bytes_are(name, "distance"))
        link_print_size(out, magnitude(finding->value));
    else if (ol_bytes_are(name, "limit"))
        link_print_size(out, finding->min ? magnitude(finding->min) : (uint64_t)finding->max + 1);
    else if (ol_bytes_are(name, "range"))
        put_range(out, finding);
    else if (ol_bytes_are(name, "value"))
        out_prefixed_hex(out, (uint64_t)finding->value, true);
    else if (ol_bytes_are(name, "address"))
        out_prefixed_hex(out, finding->address, false);
    else if (ol_bytes_are(name, "stop"))
        link_word_stop(out, finding->stop);
    else if (ol_bytes_are(name, "advice"))
        out_text(out, _(finding->advice));
}

void link_fill_in(struct link_view *view, struct out *out, const ol_finding *finding,
                  const char *sentence)
{
    for (const char *open, *close; (open = strchr(sentence, '{')) && (close = strchr(open, '}'));
         sentence = close + 1) {
        out_bytes(out, sentence, (size_t)(open - sentence));
        ol_bytes name = {(const uint8_t *)open + 1, (size_t)(close - open - 1)};
        if (!put_name(view, out, finding, name))
            put_quantity(out, finding, name);
    }
    out_text(out, sentence);
}

void link_word_message(struct link_view *view, struct out *out, const ol_finding *finding)
{
    ol_finding told = *finding;
    OL_LOCAL struct out said = {0};
    if (finding->form == OL_UNEXPLAINED) {
        describe_messages(&said, finding->detail, view->outcome->program, view->outcome->signal);
        told.detail = out_string(&said);
    }
    link_fill_in(view, out, &told, _(link_sentences[finding->form].message));
    if (finding->is_lazy)
        out_printf(out, " %s", _("The program starts, and fails at the first such call."));
}

void link_word_fix(struct link_view *view, struct out *out, const ol_finding *finding)
{
    link_fill_in(view, out, finding, _(link_sentences[finding->form].fix));
}
