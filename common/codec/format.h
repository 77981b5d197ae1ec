/* Inside the codec: the `format`s of proto/options.proto. */
#pragma once

/* Trims an e-mail address and puts a country in capitals. Other texts come back as they are. */
const char *format_tidy(const char *format, const char *text);

/* What is wrong with the text, or NULL. */
const char *format_complaint(const char *format, const char *text);
