/* Every mail goes into the ledger. The newest 1,000 can be read, until a restart. */
#pragma once

#include "common/http/server.h"

void inbox_deliver(const char *recipient, const char *message);

Handler show_inbox;
Handler show_mail_source;
Handler show_mail_text;
