/* The errors and warnings of GNU ld, gold, lld and mold, as they word them in the C locale. */
#include "diagnose/inquiry.h"

/* The first row that matches counts. `names_symbol` means that the symbol follows the phrase. */
static const struct phrase {
    const char *text;
    enum complaint_kind kind;
    bool names_symbol;
} phrases[] = {
    {"undefined reference to symbol ", COMPLAINT_UNDEFINED, true},
    {"undefined reference to ", COMPLAINT_UNDEFINED, true},
    {"undefined reference: ", COMPLAINT_UNDEFINED, true},
    {"--no-allow-shlib-undefined: ", COMPLAINT_UNDEFINED, true},
    {"undefined symbol: ", COMPLAINT_UNDEFINED, true},
    {"undefined hidden symbol: ", COMPLAINT_UNDEFINED, true},
    {"undefined protected symbol: ", COMPLAINT_UNDEFINED, true},
    {"against undefined hidden symbol ", COMPLAINT_UNDEFINED, true},
    {": undefined symbol ", COMPLAINT_UNDEFINED, true},
    {": required symbol ", COMPLAINT_UNDEFINED, true},
    {"multiple definition of ", COMPLAINT_DUPLICATE, true},
    {"duplicate symbol: ", COMPLAINT_DUPLICATE, true},
    {": hidden symbol ", COMPLAINT_HIDDEN, true},
    {": local symbol ", COMPLAINT_HIDDEN, true},
    {": non-exported symbol ", COMPLAINT_HIDDEN, true},
    {"version node not found for symbol ", COMPLAINT_NO_VERSION, true},
    {"has undefined version", COMPLAINT_NO_VERSION, false},
    {"version script assignment of ", COMPLAINT_NOT_IN_LINK, false},
    {"archive has no index", COMPLAINT_NO_INDEX, false},
    {"no archive symbol table", COMPLAINT_NO_INDEX, false},
    {"generated with LTO version", COMPLAINT_LTO_VERSION, false},
    {"generated with GCC compiler older", COMPLAINT_LTO_VERSION, false},
    {"(Producer: 'LLVM", COMPLAINT_LTO_VERSION, false},
    {"uses VFP register arguments", COMPLAINT_MACHINE, false},
    {"-float modules with ", COMPLAINT_MACHINE, false},
    {"different floating-point ABI", COMPLAINT_MACHINE, false},
    {"conflicting architecture profiles", COMPLAINT_MACHINE, false},
    {"is incompatible with ", COMPLAINT_MACHINE, false},
    {"incompatible target", COMPLAINT_MACHINE, false},
    {"incompatible file type", COMPLAINT_MACHINE, false},
    {"file in wrong format", COMPLAINT_MACHINE, false},
    {"arning: size of symbol ", COMPLAINT_TWO_SIZES, true},
    {"arning: type of symbol ", COMPLAINT_TWO_SIZES, true},
    {" is smaller than ", COMPLAINT_TWO_SIZES, false},
    {"cannot find entry symbol ", COMPLAINT_NO_ENTRY, true},
    {"entry symbol is not defined: ", COMPLAINT_NO_ENTRY, true},
    {"recompile with -fPI", COMPLAINT_NOT_PIC, false},
    {"be used when making a ", COMPLAINT_NOT_PIC, false},
    {"cannot be used with -shared", COMPLAINT_NOT_PIC, false},
    {"warning: relocation against ", COMPLAINT_NOT_PIC, false},
    {"warning: relocation in read-only section", COMPLAINT_NOT_PIC, false},
    {"improper alignment for relocation", COMPLAINT_MISALIGNED, false},
    {"relocation truncated to fit", COMPLAINT_OVERFLOW, false},
    {"relocation overflow", COMPLAINT_OVERFLOW, false},
    {" out of range: ", COMPLAINT_OVERFLOW, false},
    {"will not fit in region ", COMPLAINT_REGION, false},
    {"' overflowed by ", COMPLAINT_REGION, false},
};

static const struct phrase *phrase_in(const char *line)
{
    for (size_t i = 0; i < OL_COUNT(phrases); i++)
        if (strstr(line, phrases[i].text))
            return &phrases[i];
    return NULL;
}

bool ol_diagnosis_needs_output(const char *messages)
{
    for (size_t i = 0; i < OL_COUNT(phrases); i++)
        if (phrases[i].kind >= COMPLAINT_OVERFLOW && strstr(messages, phrases[i].text))
            return true;
    return false;
}

/* `name', 'name' or a bare word. */
static const char *take_symbol(struct inquiry *inquiry, const char *at)
{
    bool quoted = *at == '`' || *at == '\'';
    return TEXT(inquiry, "%.*s", (int)strcspn(at + quoted, quoted ? "'`" : " ;"), at + quoted);
}

static const char *symbol_after(struct inquiry *inquiry, const char *line, const char *lead)
{
    static const char *const fillers[] = {"undefined ", "hidden ", "protected ", "internal ",
                                          "local ",     "symbol ", "symbol: ",   NULL};
    const char *at = strstr(line, lead);
    if (!at)
        return NULL;
    for (at += strlen(lead); ol_starts_with_any(at, fillers);)
        at = strchr(at, ' ') + 1;
    const char *symbol = take_symbol(inquiry, at);
    return *symbol && !same(symbol, "symbol") && !same(symbol, "a local symbol") ? symbol : NULL;
}

static void read_names(struct inquiry *inquiry, struct complaint *complaint,
                       const struct phrase *phrase)
{
    static const char *const leads[] = {" against ", "; references ", "reference to ", " symbol "};
    const char *line = complaint->text, *after = strstr(line, phrase->text) + strlen(phrase->text);
    if (!phrase->names_symbol) {
        for (size_t i = 0; !complaint->symbol && i < OL_COUNT(leads); i++)
            complaint->symbol = symbol_after(inquiry, line, leads[i]);
    } else {
        /* mold puts the files first. */
        for (const char *colon; *after != '`' && *after != '\'' && (colon = strstr(after, ": "));)
            after = colon + 2;
        complaint->symbol = take_symbol(inquiry, after);
        const char *version = symbol_after(inquiry, after, ", version ");
        if (version)
            complaint->symbol = TEXT(inquiry, "%s@%s", complaint->symbol, version);
    }
    const char *type = strstr(line, " R_");
    type = type ? type : strstr(line, " IMAGE_REL_");
    if (type)
        complaint->relocation = TEXT(inquiry, "%.*s", (int)strcspn(type + 1, " :;"), type + 1);
}

/* In a link that succeeds, these mean a wrong program, even where an option has made an error a
 * warning. In one that fails, no warning is the cause but GNU ld's word on -z text. */
static bool counts(const struct inquiry *inquiry, enum complaint_kind kind, const char *line)
{
    if (inquiry->outcome->succeeded)
        return kind == COMPLAINT_UNDEFINED || kind == COMPLAINT_DUPLICATE ||
               kind == COMPLAINT_TWO_SIZES || kind == COMPLAINT_NO_ENTRY ||
               kind >= COMPLAINT_OVERFLOW;
    return !strstr(line, "warning: ") || kind == COMPLAINT_NOT_PIC;
}

void ol_read_complaints(struct inquiry *inquiry)
{
    /* GNU ld names the object once, in a line before the errors of a function. */
    const char *heading = "";
    for (const char *at = inquiry->outcome->messages; *at; at += *at != '\0') {
        size_t length = strcspn(at, "\n");
        struct complaint complaint = {.text = TEXT(inquiry, "%.*s", (int)length, at), .detail = ""};
        at += length;
        if (strstr(complaint.text, ": in function `"))
            heading = complaint.text;
        const struct phrase *phrase = phrase_in(complaint.text);
        if (!phrase || !counts(inquiry, phrase->kind, complaint.text))
            continue;
        const char *end = at;
        while (ol_starts_with(end, "\n>>>"))
            end = strchrnul(end + 1, '\n');
        const char *user = memmem(at, (size_t)(end - at), "referenced by", strlen("referenced by"));
        complaint.detail = user ? TEXT(inquiry, "%.*s", (int)(end - user), user)
                           : phrase->kind >= COMPLAINT_OVERFLOW ? heading
                                                                : "";
        complaint.kind = phrase->kind;
        read_names(inquiry, &complaint, phrase);
        if (complaint.kind == COMPLAINT_HIDDEN && !strstr(complaint.text, "referenced by DSO"))
            complaint.kind = COMPLAINT_UNDEFINED;
        if (complaint.symbol || complaint.kind != COMPLAINT_TWO_SIZES)
            ADD(inquiry, &inquiry->complaints, complaint);
    }
}

const struct complaint *ol_first_complaint(const struct inquiry *inquiry, enum complaint_kind kind)
{
    OL_EACH (complaint, &inquiry->complaints)
        if (complaint->kind == kind)
            return complaint;
    return NULL;
}
