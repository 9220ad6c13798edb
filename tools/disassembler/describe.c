/* One instruction on its own, for the explainers. */
#include "disassembler/disassembler.h"

struct description {
    struct out text;
    struct instruction *instruction;
};

static void note_target(void *context, uint64_t address)
{
    struct description *description = context;
    description->instruction->has_target = true;
    description->instruction->target = address;
    out_text(&description->text, "0x");
    out_hex(&description->text, address, 0);
}

static void append_words(struct out *out, const char *text)
{
    for (text += strspn(text, " \t"); *text;) {
        size_t length = strcspn(text, " \t");
        out_bytes(out, text, length);
        text += length + strspn(text + length, " \t");
        if (*text)
            out_char(out, ' ');
    }
}

bool describe_instruction(struct out *text, const ol_object *object, bool thumb, ol_bytes bytes,
                          uint64_t address, struct instruction *instruction)
{
    *instruction = (struct instruction){0};
    if (!bytes.size || disassembler_missing(object))
        return false;
    struct description description = {.instruction = instruction};
    struct disassembler_client client = {
        .text = &description.text, .print_address = note_target, .context = &description};
    struct disassembler *self = disassembler_open(object, &client);
    disassembler_set_code(self, bytes, address);
    disassembler_set_thumb(self, thumb);
    int length = disassemble(self, address, 0, false).length;
    disassembler_close(self);

    /* What is no instruction comes back as "(bad)" or as a directive. */
    const char *words = out_string(&description.text);
    bool whole = length > 0 && words[0] != '.' && !strstr(words, "(bad)");
    if (whole) {
        instruction->length = (unsigned)length;
        append_words(text, words);
    }
    out_free(&description.text);
    return whole;
}
