#include "tools/sandbox/mail/session.h"

#include <glib.h>
#include <string.h>

#include "common/base/buffer.h"
#include "tools/sandbox/faults.h"
#include "tools/sandbox/mail/inbox.h"

enum {
    MAX_MESSAGE = 10 << 20,
    MAX_RECIPIENTS = 100,
};

typedef struct Session {
    Line *line;
    bool has_sender;
    GPtrArray *recipients;
    bool quitting;
} Session;

/* Gives the reply, or NULL to drop the connection. */
typedef const char *Command(Session *session, const char *argument);

static const char *reset(Session *session, const char *)
{
    session->has_sender = false;
    g_ptr_array_set_size(session->recipients, 0);
    return "250 OK";
}

static const char *greet(Session *session, const char *argument)
{
    reset(session, argument);
    return "250-pazar-sandbox\r\n250-8BITMIME\r\n250-SMTPUTF8\r\n250 SIZE 10485760";
}

static const char *idle(Session *, const char *)
{
    return "250 OK";
}

static const char *quit(Session *session, const char *)
{
    session->quitting = true;
    return "221 Bye";
}

static const char *take_sender(Session *session, const char *argument)
{
    reset(session, argument);
    session->has_sender = true;
    return "250 OK";
}

static const char *take_recipient(Session *session, const char *argument)
{
    const char *open = strchr(argument, '<');
    const char *close = strrchr(argument, '>');
    if (!session->has_sender)
        return "503 5.5.1 Send MAIL first";
    if (!open || !close || close <= open + 1)
        return "501 5.1.3 Write the recipient as <address>";
    if (g_str_has_prefix(open + 1, "refused@"))
        return "550 5.1.1 No such mailbox";
    if (session->recipients->len == MAX_RECIPIENTS)
        return "452 4.5.3 Too many recipients";
    g_ptr_array_add(session->recipients, g_utf8_make_valid(open + 1, close - open - 1));
    return "250 OK";
}

/* Reads to the closing dot, but keeps nothing more once it is past the limit. */
static bool read_message(Line *line, Buffer *message)
{
    for (const char *text; (text = line_read(line));) {
        if (text_equal(text, "."))
            return true;
        if (message->length <= MAX_MESSAGE) {
            buffer_add_text(message, text + (text[0] == '.'));
            buffer_add_text(message, "\r\n");
        }
    }
    return false;
}

static const char *deliver(const Session *session, const Buffer *message)
{
    if (message->length > MAX_MESSAGE)
        return "552 5.3.4 The message is too large";
    Fate fate = faults_await_fate(PROVIDER_MAIL);
    if (fate == FATE_ERROR)
        return "451 4.3.0 The sandbox was told to fail this mail";
    if (fate == FATE_RATE_LIMITED)
        return "451 4.7.0 Too many messages";
    for (guint i = 0; i < session->recipients->len; i++)
        inbox_deliver(session->recipients->pdata[i], buffer_text(message));
    return fate == FATE_LOST_REPLY ? NULL : "250 OK";
}

static const char *take_message(Session *session, const char *argument)
{
    if (session->recipients->len == 0)
        return "503 5.5.1 Send RCPT first";

    Scope scope;
    scope_enter(&scope);
    Buffer message = {0};
    bool received = line_write(session->line, "354 End with a line that holds only a dot") &&
                    read_message(session->line, &message);
    const char *answer = received ? deliver(session, &message) : NULL;
    scope_leave(&scope);
    reset(session, argument);
    return answer;
}

static const struct {
    const char *verb;
    Command *run;
} commands[] = {
    {"MAIL FROM:", take_sender},
    {"RCPT TO:", take_recipient},
    {"DATA", take_message},
    {"EHLO", greet},
    {"HELO", reset},
    {"RSET", reset},
    {"NOOP", idle},
    {"QUIT", quit},
};

static const char *obey(Session *session, const char *text)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        size_t length = strlen(commands[i].verb);
        if (g_ascii_strncasecmp(text, commands[i].verb, length) == 0)
            return commands[i].run(session, text + length);
    }
    return "502 5.5.2 Command not implemented";
}

void smtp_converse(Line *line)
{
    Session session = {.line = line, .recipients = g_ptr_array_new_with_free_func(g_free)};
    const char *answer = "220 pazar-sandbox ESMTP";
    while (answer && line_write(line, answer) && !session.quitting) {
        const char *text = line_read(line);
        answer = text ? obey(&session, text) : NULL;
    }
    g_ptr_array_unref(session.recipients);
}
