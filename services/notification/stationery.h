/* The templates of each mail in each language: those built in, and the shop's own over them. */
#pragma once

#include "common/base/settings.h"
#include "services/notification/letter_fields.pb-c.h"
#include "services/notification/template.h"

typedef struct Stationery {
    const char *kind;
    const char *language;
    Template *subject;
    Template *text;
    Template *html; /* may be NULL */
} Stationery;

extern const Setting stationery_settings[];
extern const char *template_folder;

/* `folder` may be "". Call it in a scope that lasts. A problem names the file and its mistake. */
const Problem *stationery_load(const char *folder);

/* In `language` if there is one, or else the shop's language, or else English. */
const Stationery *stationery_for(const char *kind, const char *language);
