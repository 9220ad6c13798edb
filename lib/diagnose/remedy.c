/* Changes to the user's command. */
#include "diagnose/inquiry.h"

#define NO_WORD SIZE_MAX

static void edit(struct inquiry *inquiry, unsigned attempt, size_t word, const char *text)
{
    ol_diagnosis *diagnosis = inquiry->diagnosis;
    if (!inquiry->fault_is_new || !inquiry->outcome->command)
        return;
    ADD(inquiry, &diagnosis->edits, (ol_edit){word, text, attempt, diagnosis->fault_count});
    inquiry->mended_faults += inquiry->last_mended != diagnosis->fault_count;
    inquiry->last_mended = diagnosis->fault_count;
}

const char *ol_linker_option(struct inquiry *inquiry, const char *option)
{
    return inquiry->outcome->has_driver ? TEXT(inquiry, "-Wl,%s", option) : option;
}

/* The words of the command that stand for a mention. */
struct span {
    size_t first, end;
};

static struct span span_of(struct inquiry *inquiry, const ol_mention *mention)
{
    const ol_arguments *command = inquiry->outcome->command;
    if (!mention || !command)
        return (struct span){NO_WORD, NO_WORD};
    char *const *words = command->words.items;
    for (size_t i = inquiry->word_by_text.count ? 0 : command->words.count - 1; i; i--) {
        bool is_value = same(words[i - 1], "-l");
        if (!same(words[i - 1], "-o"))
            *ol_inquiry_slot(inquiry, &inquiry->word_by_text,
                             is_value ? TEXT(inquiry, "-l%s", words[i]) : words[i]) =
                (uint32_t)(i - is_value);
    }
    const ol_item *item = mention->item;
    const char *text = item->kind == OL_ITEM_LIBRARY
                           ? TEXT(inquiry, "-l%s", item->value)
                           : ol_link_line_shown_name(inquiry->replay->line, item->value);
    size_t first = ol_map_get(&inquiry->word_by_text, text, strlen(text));
    if (!first || item->kind == OL_ITEM_SCRIPT)
        return (struct span){NO_WORD, NO_WORD};
    return (struct span){first, first + 1 + same(words[first], "-l")};
}

bool ol_is_written(struct inquiry *inquiry, const ol_mention *mention)
{
    return span_of(inquiry, mention).first != NO_WORD;
}

/* After every input, but before a closing "-o FILE". */
static size_t end_of_inputs(const struct inquiry *inquiry)
{
    const ol_arguments *command = inquiry->outcome->command;
    size_t count = command ? command->words.count : 0;
    return count > 2 && same(command->words.items[count - 2], "-o") ? count - 2 : count;
}

void ol_remedy_append(struct inquiry *inquiry, unsigned attempt, const char *word)
{
    edit(inquiry, attempt, end_of_inputs(inquiry), word);
}

void ol_remedy_replace(struct inquiry *inquiry, const ol_mention *mention, const char *word)
{
    struct span span = span_of(inquiry, mention);
    if (span.first != NO_WORD)
        edit(inquiry, 0, span.first, word);
    for (size_t i = span.first; i < span.end; i++)
        edit(inquiry, 0, i, NULL);
}

static void enclose(struct inquiry *inquiry, unsigned attempt, struct span span, const char *start,
                    const char *end)
{
    if (span.first == NO_WORD || span.end == NO_WORD)
        return;
    edit(inquiry, attempt, span.first, ol_linker_option(inquiry, start));
    edit(inquiry, attempt, span.end, ol_linker_option(inquiry, end));
}

void ol_remedy_group_all(struct inquiry *inquiry, unsigned attempt)
{
    if (!inquiry->fault_is_new)
        return;
    if (!inquiry->first_input_word) {
        inquiry->first_input_word = NO_WORD;
        OL_EACH (mention, &inquiry->replay->mentions) {
            size_t first = span_of(inquiry, mention).first;
            inquiry->first_input_word = OL_MIN(inquiry->first_input_word, first);
        }
    }
    enclose(inquiry, attempt, (struct span){inquiry->first_input_word, end_of_inputs(inquiry)},
            "--start-group", "--end-group");
}

/* Moving one library can expose the next; a group around all inputs cannot. */
void ol_remedy_reorder(struct inquiry *inquiry, const ol_mention *library, const ol_mention *user,
                       bool is_cycle)
{
    if (!inquiry->fault_is_new || !inquiry->outcome->command)
        return;
    struct span from = span_of(inquiry, library), to = span_of(inquiry, user);
    if (is_cycle) {
        enclose(inquiry, 0, (struct span){from.first, to.end}, "--start-group", "--end-group");
    } else {
        for (size_t i = from.first; i < from.end; i++) {
            edit(inquiry, 0, i, NULL);
            edit(inquiry, 0, to.end == NO_WORD ? end_of_inputs(inquiry) : to.end,
                 inquiry->outcome->command->words.items[i]);
        }
    }
    ol_remedy_group_all(inquiry, 1);
    ol_remedy_append(inquiry, 2, library->path);
}

void ol_remedy_whole_archive(struct inquiry *inquiry, const ol_mention *archive)
{
    enclose(inquiry, 0, span_of(inquiry, archive), "--whole-archive", "--no-whole-archive");
}

void ol_remedy_no_pie(struct inquiry *inquiry)
{
    const ol_arguments *command = inquiry->outcome->command;
    bool is_static = false;
    for (size_t i = 1; inquiry->fault_is_new && i < command->words.count; i++) {
        is_static |= same(command->words.items[i], "-static-pie");
        if (same(command->words.items[i], "-pie") || same(command->words.items[i], "-static-pie"))
            edit(inquiry, 0, i, NULL);
    }
    ol_remedy_append(inquiry, 0, is_static ? "-static" : "-no-pie");
}

void ol_remedy_drop_repeat(struct inquiry *inquiry, const char *path)
{
    const ol_arguments *command = inquiry->outcome->command;
    size_t seen = 0;
    for (size_t i = 1; command && inquiry->fault_is_new && i < command->words.count; i++)
        if (same(command->words.items[i], path) && seen++)
            edit(inquiry, 0, i, NULL);
}
