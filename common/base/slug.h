/* Names that read well in an address. `text` must be UTF-8. */
#pragma once

/* "Işıklı Tabela (Büyük)" is "isikli-tabela-buyuk". It may be empty. */
const char *slug_of(const char *text);

/* At most 128 characters, ending in a digest of `text`, for when two texts share a slug. */
const char *slug_with_digest(const char *text);
