/* What the providers' routes and pages share. */
#pragma once

#include "common/http/server.h"

/* Whether the key came as a bearer token, or as the user of Basic authentication. */
bool request_has_key(const Request *request, const char *key);

const Problem *reply_json(Request *request, int status, const char *json);

/* `body` is markup, so users' text in it must have passed through text_for_markup. */
const Problem *reply_page(Request *request, const char *title, const char *body);
const char *text_for_markup(const char *text);

/* Such as "pi_" and 24 random characters. */
const char *object_id_new(const char *prefix);

/*
 * The parts of an object share its random characters, so that they need no index:
 * related_id("ch", "pi_abc") is "ch_abc", and related_id("pi", "re_abc_2") is "pi_abc".
 */
const char *related_id(const char *prefix, const char *id);
