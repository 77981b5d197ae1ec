#include "tools/sandbox/mail/inbox.h"

#include <glib.h>

#include "tools/sandbox/journal.h"
#include "tools/sandbox/mail/mime.h"
#include "tools/sandbox/web.h"

enum {
    MAX_LETTERS = 1000,
    MAX_BYTES = 64 << 20,
};

typedef struct Letter {
    char *recipient;
    char *message_id;
    GString *message;
} Letter;

/* Newest first. */
static GQueue letters;
static size_t bytes_kept;

static void forget_oldest(void)
{
    Letter *letter = g_queue_pop_tail(&letters);
    bytes_kept -= letter->message->len;
    g_string_free(letter->message, true);
    g_free(letter->message_id);
    g_free(letter->recipient);
    g_free(letter);
}

static void keep(const SandboxMail *mail, const char *message)
{
    Letter *letter = g_new(Letter, 1);
    *letter = (Letter){g_strdup(mail->to), g_strdup(mail->message_id), g_string_new(message)};
    g_queue_push_head(&letters, letter);
    bytes_kept += letter->message->len;
    while (letters.length > MAX_LETTERS || bytes_kept > MAX_BYTES)
        forget_oldest();
}

void inbox_deliver(const char *recipient, const char *message)
{
    SandboxMail *mail = sandbox_mail_new();
    mail->to = recipient;
    mail->order = mime_header(message, "X-Pazar-Order");
    mail->subject = mime_header(message, "Subject");
    mail->message_id = mime_header(message, "Message-ID");

    SandboxEntry *entry = sandbox_entry_new();
    entry->mail = mail;
    journal_totals()->mails++;
    journal_write(entry);
    keep(mail, message);
}

static void add_row(Buffer *page, const Letter *letter)
{
    const char *message = letter->message->str;
    const char *link = text_for_url(letter->message_id);
    buffer_add_format(
        page,
        "<tr><td>%s<td>%s<td><a href='/mails/%s/text'>%s</a>"
        "<td><a href='/mails/%s'>source</a>",
        text_for_markup(mime_header(message, "Date")), text_for_markup(letter->recipient), link,
        text_for_markup(text_or(mime_header(message, "Subject"), "(no subject)")), link);
}

const Problem *show_inbox(Request *request)
{
    if (letters.length == 0)
        return reply_page(request, "Sandbox inbox", "<p>No mail since the sandbox started.</p>");

    Buffer page = {0};
    buffer_add_text(&page, "<table><tr><th>Date<th>To<th>Subject<th>Source");
    for (const GList *link = letters.head; link; link = link->next)
        add_row(&page, link->data);
    buffer_add_text(&page, "</table>");
    return reply_page(request, "Sandbox inbox", buffer_text(&page));
}

/* The id may come with or without its angle brackets. */
static const char *find_message(const Request *request)
{
    const char *id = request_parameter(request, "message_id");
    const char *bracketed = text_format("<%s>", id);
    for (const GList *link = letters.head; link; link = link->next) {
        const Letter *letter = link->data;
        if (text_equal(letter->message_id, id) || text_equal(letter->message_id, bracketed))
            return text_copy(letter->message->str);
    }
    return NULL;
}

static const Problem *reply_text(Request *request, const char *text)
{
    if (!text)
        return problem_not_found("mail among the newest");
    reply_header(request, "X-Content-Type-Options", "nosniff");
    return reply_bytes(request, "text/plain; charset=utf-8", bytes_of(text));
}

const Problem *show_mail_source(Request *request)
{
    return reply_text(request, find_message(request));
}

const Problem *show_mail_text(Request *request)
{
    const char *message = find_message(request);
    return reply_text(request, message ? mime_plain_text(message) : NULL);
}
