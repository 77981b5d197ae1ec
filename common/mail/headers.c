#include "common/mail/headers.h"

#include <glib.h>
#include <string.h>
#include <time.h>

#include "common/base/buffer.h"
#include "common/base/scope.h"

enum {
    MAX_ADDRESS = 254,
    MAX_PLAIN_TEXT = 200,
    /* In base64 and after "Subject: ", this fills RFC 2047's line of 76 characters. */
    BYTES_PER_WORD = 39,
};

bool mail_address_is_plain(const char *address)
{
    const char *at = strchr(address, '@');
    if (!at || at == address || at[1] == '\0' || strchr(at + 1, '@'))
        return false;
    if (strlen(address) > MAX_ADDRESS || strpbrk(address, " \"(),:;<>[\\]"))
        return false;

    for (; *address; address++) {
        if (g_ascii_iscntrl(*address))
            return false;
    }
    return true;
}

bool mailbox_parse(const char *text, Mailbox *mailbox)
{
    const char *bracket = strrchr(text, '<');
    if (!bracket || !g_str_has_suffix(text, ">")) {
        *mailbox = (Mailbox){.name = "", .address = text};
        return mail_address_is_plain(text);
    }

    char *name = text_from((Bytes){text, (size_t)(bracket - text)});
    mailbox->name = g_strstrip(g_strdelimit(name, "\"", ' '));
    mailbox->address = text_from((Bytes){bracket + 1, strlen(bracket) - 2});
    return mail_address_is_plain(mailbox->address);
}

static const char *on_one_line(const char *text)
{
    char *line = scope_own(g_utf8_make_valid(text, -1), g_free);
    for (char *character = line; *character; character++) {
        if (g_ascii_iscntrl(*character))
            *character = ' ';
    }
    return line;
}

/* RFC 2047. A word must hold whole characters. */
static const char *as_encoded_words(const char *text)
{
    Buffer words = {0};
    while (*text) {
        const char *end = text;
        while (*end && g_utf8_next_char(end) - text <= BYTES_PER_WORD)
            end = g_utf8_next_char(end);

        char *encoded = scope_own(g_base64_encode((const guchar *)text, end - text), g_free);
        buffer_add_format(&words, "%s=?UTF-8?B?%s?=", words.length > 0 ? "\r\n " : "", encoded);
        text = end;
    }
    return buffer_text(&words);
}

static bool needs_encoding(const char *line)
{
    return !g_str_is_ascii(line) || strstr(line, "=?") || strlen(line) > MAX_PLAIN_TEXT;
}

static const char *unstructured(const char *text)
{
    const char *line = on_one_line(text);
    return needs_encoding(line) ? as_encoded_words(line) : line;
}

static const char *spell_mailbox(const Mailbox *mailbox)
{
    const char *name = on_one_line(mailbox->name);
    if (text_is_empty(name))
        return mailbox->address;
    if (needs_encoding(name) || strpbrk(name, "\"\\"))
        return text_format("%s <%s>", as_encoded_words(name), mailbox->address);
    return text_format("\"%s\" <%s>", name, mailbox->address);
}

static const char *spell_date(Time now)
{
    char date[64];
    time_t seconds = now / SECONDS;
    struct tm parts;
    size_t length =
        strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S +0000", gmtime_r(&seconds, &parts));
    return text_from((Bytes){date, length});
}

const char **mail_headers(const Mail *mail, const Mailbox *sender, Time now)
{
    const char *lines[] = {
        text_format("Date: %s", spell_date(now)),
        text_format("From: %s", spell_mailbox(sender)),
        text_format("To: %s", mail->to),
        text_format("Subject: %s", unstructured(mail->subject)),
        text_format("Message-ID: <%s%s>", text_for_url(mail->id), strchr(sender->address, '@')),
        "Auto-Submitted: auto-generated",
        "Content-Type: multipart/alternative",
        mail->order_id ? text_format("X-Pazar-Order: %s", unstructured(mail->order_id)) : NULL,
        NULL,
    };
    return memcpy(scope_allocate(1, sizeof lines), (const void *)lines, sizeof lines);
}
