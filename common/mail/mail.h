/* Sends e-mail over SMTP. A program that does adds mail_settings to its own. */
#pragma once

#include "common/base/settings.h"

extern const Setting mail_settings[];

/* Names the setting whose value makes no sense. Call it at the start. */
const Problem *mail_check(void);

/* Any of it may hold users' text: nothing here can add a header or a recipient. */
typedef struct Mail {
    const char *to;
    const char *subject;
    const char *text;
    const char *html; /* may be NULL */
    /* The part of the Message-ID before the @. The same mail must always have the same one. */
    const char *id;
    /* Sent as X-Pazar-Order. May be NULL. */
    const char *order_id;
} Mail;

/*
 * Waits. The problem is transient unless this mail can never be sent, which is a 422
 * `mail_refused`. After a transient one, the server may have taken the mail all the same.
 */
const Problem *mail_send(const Mail *mail);
