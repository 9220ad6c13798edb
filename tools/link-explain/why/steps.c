/* The words of each step of --why. */
#include "link-explain/why/why.h"

enum { MARGIN = 4 }; /* for a hanging line, and a stop */

static const struct {
    const char *word, *sentence;
} steps[] = {
    [DEFINED_STRONG] =
        {"strong", N_("{file} has the strong definition of {symbol}, which beats any other kind.")},
    [DEFINED_WEAK] =
        {"weak",
         N_("{file} has the first weak definition of {symbol}, and no strong one is in the link.")},
    [DEFINED_COMMON] = {"common", N_("{file} has the largest common definition of {symbol}, and no "
                                     "strong one is in the link.")},
    [DEFINED_SHARED] =
        {"shared",
         N_("{file} is the first shared library that exports {symbol}, and no object defines it.")},
    [DEFINED_DEFAULT] =
        {"default",
         N_("{file} has the default for the weak external {symbol}, and no object defines it.")},
    [DEFINED_BY_OPTION] = {"assigned",
                           N_("An option or a linker script gives {symbol} its value.")},
    [DEFINED_BY_LINKER] = {"linker", N_("The linker defines {symbol} itself.")},
    [UNDEFINED] = {"undefined", N_("Nothing in the link defines {symbol}.")},
    [UNDEFINED_WEAK] =
        {"weak-undefined",
         N_("Nothing in the link defines {symbol}. All references to it are weak, so it is null.")},
    [UNNEEDED] = {"unneeded", N_("Nothing in the link needs {symbol}.")},
    [LOST_AS_WEAK] = {"lost-weak", N_("{file} also defines {symbol}, but only weakly.")},
    [LOST_AS_COMMON] =
        {"lost-common",
         N_("{file} also defines {symbol}, but as a common symbol, which is merged with it.")},
    [LOST_AS_SHARED] = {"lost-shared",
                        N_("{file} also defines {symbol}, but is a shared library.")},
    [LOST_AS_LATER] = {"lost", N_("{file} also defines {symbol}, but that one is not used.")},
    [CLASHES] = {"duplicate", N_("{file} has a second strong definition of {symbol}.")},
    [OFFERED] = {"offered", N_("{file} defines {symbol}, but was not pulled in.")},
    [NEEDED_BY] = {"needed", N_("{file} needs {symbol}.")},
    [NEEDED_BY_OPTION] = {"required",
                          N_("The entry point, an option or a script asks for {symbol}.")},
    [PULLED_FOR] = {"pulled", N_("{file} was pulled in for {symbol}.")},
    [PULLED_WHOLE] = {"whole-archive", N_("{file} was pulled in by --whole-archive.")},
    [ON_LINE] = {"on-line", N_("{file} is on the link line.")},
    [DROPPED] = {"dropped", N_("{file} is on the line, but --as-needed dropped it.")},
    [NOT_PULLED] =
        {"not-pulled",
         N_("{file} was not pulled in: none of its names was undefined when the linker looked.")},

    [DEFINED] = {"defined", N_("{file} defines {symbol}.")},
    [CALLED] = {"needed", N_("{file} needs {symbol}: {other_symbol} calls it.")},
    [USED] = {"needed", N_("{file} needs {symbol}: {other_symbol} refers to it.")},
    [UNWOUND] = {"needed", N_("{file} needs {symbol}, to unwind {other_symbol}.")},
    [ACCOMPANIED] = {"grouped", N_("{symbol} stays or goes with {other_symbol}.")},
    [SAME_SECTION] =
        {"same-section",
         N_("{symbol} is in the section {detail} of {file}, which stays or goes whole.")},
    [IS_ENTRY] = {"required", N_("{symbol} is the entry point.")},
    [KEPT_BY_SCRIPT] = {"kept", N_("The linker script has KEEP for {detail} of {file}.")},
    [KEPT_AS_VECTORS] = {"kept", N_("{detail} of {file} points to the entry point, so it is "
                                    "probably a vector table that the script keeps.")},
    [EXPORTED] = {"exported", N_("{symbol} is exported, for other files to use at run time.")},
    [KEPT_FOR_STARTUP] =
        {"kept",
         N_("{detail} of {file} is run at the start or the exit, so linkers always keep it.")},
    [KEPT_ALWAYS] = {"kept", N_("{detail} of {file} is a note or is marked to be retained, so "
                                "linkers always keep it.")},
    [KEPT_AS_MARKED] = {"kept",
                        N_("{detail} of {file} is kept for its __start_ or __stop_ symbol.")},
    [KEPT_UNASKED] = {"kept",
                      N_("Nothing else refers to {detail} of {file}, but the linker has kept it.")},
    [KEPT_UNSEEN] = {"kept", N_("No file that was found refers to {detail} of {file}; the link "
                                "line would tell what keeps it.")},
    [COLLECTED] =
        {"collected",
         N_("--gc-sections dropped {detail} of {file}, since nothing that stays refers to it.")},
    [DISCARDED] = {"discarded", N_("The linker script discards {detail} of {file}.")},
    [DUPLICATE_GROUP] = {"other-copy",
                         N_("{detail} of {file} is left out, since another file's copy stays.")},
    [FOLDED] = {"folded", N_("{detail} of {file} was folded into the identical {other_symbol}.")},
    [LEFT_OUT] = {"left-out", N_("{detail} of {file} is not in the output.")},
    [ALL_LEFT_OUT] = {"left-out", N_("Nothing of {file} stays in memory.")},
    [USED_BY_DROPPED] =
        {"dropped-use", N_("{other_symbol} of {file} refers to {symbol}, but is left out itself.")},
    [OPTIMISED_AWAY] =
        {"optimised",
         N_("Link-time optimisation has left no {symbol}: it was inlined or dropped.")},

    [LOADED_WINS] = {"wins", N_("{file} defines {symbol}, and wins.")},
    [LOADED_LOSES] = {"lost", N_("{file} also defines {symbol}, but nothing binds to that.")},
    [LOADED_COPIED] =
        {"copied", N_("{file} has the original {symbol}, which the program copies at its start.")},
    [LOADED_APART] = {"lost", N_("{file} defines {symbol}, but only for its own plugin.")},
    [LOADED_BINDS] = {"needed", N_("{file} binds to that.")},
    [LOADED_NULL] = {"weak-undefined", N_("{file} refers weakly to {symbol}, and gets null.")},
    [LOADED_LACKS] = {"undefined", N_("{file} needs {symbol}, and finds no definition.")},
};

static const char *const keys[] = {"step", "file",   "symbol", "section",
                                   "from", "source", "line",   NULL};

void tell_header(struct link_view *view)
{
    link_print_header(view, keys);
}

static void print_record(struct link_view *view, enum step step, const struct facts *facts)
{
    struct record record = record_start(view->out, view->format, keys);
    record_word(&record, steps[step].word);
    record_text(&record, facts->file);
    record_text(&record, facts->symbol);
    record_text(&record, facts->section);
    record_text(&record, facts->user.function);
    record_text(&record, facts->user.source);
    if (facts->user.line)
        record_count(&record, facts->user.line);
    else
        record_null(&record);
    record_end(&record);
}

/* Without a name, what is meant goes by its section's. */
static const char *brief(struct link_view *view, struct out *text, const char *name,
                         const char *section)
{
    if (name)
        link_print_symbol(view, text, name, screen_room(MARGIN));
    else if (section)
        link_print_section(view, text, section, screen_room(MARGIN));
    return out_string(text);
}

void tell_facts(struct link_view *view, enum step step, struct facts facts)
{
    if (view->as_records) {
        print_record(view, step, &facts);
        return;
    }
    OL_LOCAL struct out text = {0}, file = {0}, symbol = {0}, section = {0}, user = {0};
    if (facts.file)
        link_print_path(&file, facts.file, screen_columns() / 2);
    ol_finding parts = {.file = facts.file ? out_string(&file) : NULL,
                        .symbol = brief(view, &symbol, facts.symbol, facts.section),
                        .other_symbol = brief(view, &user, facts.user.function, facts.user_section),
                        .detail = brief(view, &section, NULL, facts.section)};
    link_fill_in(view, &text, &parts, _(steps[step].sentence));
    if (facts.user.line)
        out_printf(&text, " (%s:%u)", basename(facts.user.source), (unsigned)facts.user.line);
    out_hang_further(view->out);
    out_safe(view->out, out_string(&text));
    out_char(view->out, '\n');
}

void tell(struct link_view *view, enum step step, const char *file, const char *symbol)
{
    tell_facts(view, step, (struct facts){file, .symbol = symbol});
}

void separate(struct question *question)
{
    if (question->answers++ && !question->view->as_records)
        out_char(question->view->out, '\n');
}
