/* Spells a mail's headers so that users' text stays text. */
#pragma once

#include "common/base/clock.h"
#include "common/mail/mail.h"

typedef struct Mailbox {
    const char *name; /* may be "" */
    const char *address;
} Mailbox;

/* Takes `shop@example.com` or `Name <shop@example.com>`. */
bool mailbox_parse(const char *text, Mailbox *mailbox);

/* True for a single address that needs no quoting, in a header or in an SMTP command. */
bool mail_address_is_plain(const char *address);

/* Ends with NULL. A line has no closing CRLF, and may be folded. */
const char **mail_headers(const Mail *mail, const Mailbox *sender, Time now);
