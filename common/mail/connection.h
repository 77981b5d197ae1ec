/*
 * Kept SMTP connections. libcurl blocks while a server decides on a message, even in its multi
 * interface, so mail is sent from threads instead of the event loop.
 */
#pragma once

#include <curl/curl.h>

#include "common/base/clock.h"

typedef struct SmtpConnection SmtpConnection;

/* Waits until fewer than `most` are in use. NULL at the deadline. */
SmtpConnection *smtp_take(int64_t most, Deadline deadline);
void smtp_give_back(SmtpConnection *connection);

/* It is blank when the connection is taken. */
CURL *smtp_handle(const SmtpConnection *connection);

/* Waits. */
CURLcode smtp_perform(SmtpConnection *connection, Deadline deadline);
