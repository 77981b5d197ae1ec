#pragma once

#include "tools/sandbox/mail/line.h"

/* Speaks SMTP until the client leaves. */
void smtp_converse(Line *line);
