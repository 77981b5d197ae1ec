/* Enough of MIME to list and read mail. `message` has CRLF line ends. */
#pragma once

/* Unfolded, with encoded words decoded, as UTF-8. "" when it is absent. */
const char *mime_header(const char *message, const char *name);

/* The first text/plain part, decoded. NULL if there is none. */
const char *mime_plain_text(const char *message);
