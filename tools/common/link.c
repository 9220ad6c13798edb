#include "common/link.h"

#include "common/escape.h"
#include "common/report.h"
#include "common/screen.h"
#include "common/supervisor.h"

void describe_messages(struct out *out, const char *messages, const char *program, int signal)
{
    out_text(out, messages);
    if (signal) {
        out_sentence(out, _("%s was ended by a signal: %s"), program, strsignal(signal));
        out_char(out, '\n');
    }
}

void show_messages(const char *messages, const char *program, int signal)
{
    OL_LOCAL struct out raw = {0}, text = {0};
    describe_messages(&raw, messages, program, signal);
    for (const char *line = out_string(&raw); *line; line += *line != '\0') {
        size_t length = strcspn(line, "\n");
        out_escaped(&text, line, length, ESCAPE_TEXT);
        out_char(&text, '\n');
        line += length;
    }
    print_message(out_string(&text));
}

void give_up_on_link(const ol_problem *failure)
{
    /* Each takes the file or else the subject, and then the errno or else the subject. */
    static const char *const texts[] = {
        [OL_ERROR_CANNOT_RUN] = N_("cannot run %s: %s"),
        [OL_ERROR_NO_PRIVATE_DIRECTORY] = N_("cannot make a temporary directory in %s: %s"),
        [OL_ERROR_CANNOT_WRITE] = N_("cannot write in %s: %s"),
        [OL_ERROR_NO_ROOM] =
            N_("%s seems to have run out of room in %s; set TMPDIR to a directory with more"),
        [OL_ERROR_NO_LINKER] = N_("%s: this command does not run GNU ld, gold, lld or mold"),
        [OL_ERROR_DOES_NOT_LINK] =
            N_("with %s the linker does not link, so there is nothing to check"),
        [OL_ERROR_FAILS_BEFORE_LINK] = N_("%s: the command fails before it reaches the linker"),
        [OL_ERROR_DENIED] =
            N_("%s was denied a file, so the link is not judged. Here it may write only temporary "
               "files; if an option makes it write that one, leave the option out"),
        [OL_ERROR_NO_OUTPUT] = N_("%s succeeds but writes no output, so there is nothing to check"),
    };
    enum ol_error_code code = failure->error.code;
    int number = (int)failure->error.detail[0];
    if (code == OL_ERROR_FAILS_BEFORE_LINK || code == OL_ERROR_DENIED || code == OL_ERROR_NO_OUTPUT)
        show_messages(failure->subject, failure->other_file, number);
    if (OL_LOOKUP(texts, code))
        fatal(_(texts[code]), failure->file ? failure->file : failure->subject,
              number ? strerror(number) : failure->subject);
    report_error(&(struct out){0}, failure->file, &failure->error);
    exit_failed();
}

void check_link(const ol_link *link)
{
    if (ol_link_failure(link))
        give_up_on_link(ol_link_failure(link));
}

static _Noreturn void refuse(const char *program, char *const *words)
{
    report_note(&(struct out){0}, NULL,
                _("%s is not run, since this is no link line and could change files"), program);
    print_message(_("Give one command of a compiler or linker, as \"make V=1\" or \"ninja -v\" "
                    "prints it.\nTo really run a whole build and explain its links:\n"));
    ol_names command = {0};
    OL_PUSH(&command, "link-explain");
    OL_PUSH(&command, "--build");
    OL_PUSH(&command, "--");
    do
        OL_PUSH(&command, *words);
    while (*words++);
    print_command(command.items);
    exit_failed();
}

ol_link *start_link(char *const *words, ol_link_options options)
{
    supervise(&options);
    options.size = sizeof options;
    options.follows_wrappers = true;
    /* The language of messages is the tool's own affair, whatever a wrapper sets. */
    const char *setting = getenv("LANGUAGE");
    char *language = ol_allocated(strdup(setting ? setting : ""));
    ol_link *link = ol_allocated((options.linker ? ol_link_from_files : ol_link_from_command)(
        (const char *const *)words, &options));
    if (setenv("LANGUAGE", language, true) != 0)
        ol_out_of_memory();
    free(language);
    const ol_problem *failure = ol_link_failure(link);
    if (failure && failure->error.code == OL_ERROR_NOT_A_LINK)
        refuse(failure->file, words);
    check_link(link);
    return link;
}
