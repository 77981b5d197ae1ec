#pragma once

/* What a browser would show of it, as plain text with a line for each block. */
const char *html_to_text(const char *html);
