/* The forms and mail that the sandbox takes. */
#include <sys/socket.h>
#include <unistd.h>

#include "tests/fuzz/rig/target.h"
#include "tools/sandbox/mail/inbox.h"
#include "tools/sandbox/mail/mime.h"
#include "tools/sandbox/mail/session.h"
#include "tools/sandbox/stripe/form.h"

FUZZ(form, "amount=100&metadata[order_id]=a%20b+c&expand[0]=x&confirm")
{
    Form form;
    if (!form_parse(text_from(input), &form))
        return;
    Form metadata = form_inside(&form, "metadata");
    form_value(&metadata, "order_id");
    form_unknown_field(&form, (const char *[]){"amount", "metadata", NULL});
    form_canonical(&form);
}

FUZZ(mime,
     "Subject: =?UTF-8?B?w5w=?=\r\n =?utf-8?Q?a=C3=BC_b?=\r\n"
     "Content-Type: multipart/alternative; boundary=\"b\"\r\n\r\n"
     "--b\r\nContent-Type: text/plain\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
     "a=C3=BC=\r\nb\r\n--b--\r\n",
     "Content-Transfer-Encoding: base64\r\n\r\nYWJj\r\n")
{
    REQUIRE(g_utf8_validate(mime_header(text_from(input), "Subject"), -1, NULL));
    mime_plain_text(text_from(input));
}

/* In place of the inbox, which writes to a journal. */
void inbox_deliver(const char *recipient, const char *message)
{
    REQUIRE(*recipient && (!*message || g_str_has_suffix(message, "\r\n")));
}

FUZZ(smtp, "EHLO a\r\nMAIL FROM:<a@example.com>\r\nRCPT TO:<b@example.com>\r\nDATA\r\n"
           "Subject: c\r\n\r\n..d\r\n.\r\nRSET\r\nQUIT\r\n")
{
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    REQUIRE(write(ends[0], input.data, input.length) == (ssize_t)input.length);
    shutdown(ends[0], SHUT_WR);

    Line line = {.socket = ends[1], .watch = watch_new(ends[1])};
    smtp_converse(&line);
    watch_free(line.watch);
    close(ends[0]);
    close(ends[1]);
}
