/* The requests that every connection makes, in turn. README.md describes the file. */
#pragma once

#include "common/codec/message.h"
#include "tools/engine/response.h"
#include "tools/load/template.h"

typedef struct Step {
    /* The request line and headers, less Content-Length. */
    Template head;
    Template body;
    bool has_body;
    /* The body is JSON that is sent as this message. May be NULL. */
    const MessageType *protobuf;
    /* The value at this JSON pointer, or of this header, goes into `keep`. Both may be NULL. */
    const char *keep_source;
    const Variable *keep;
    /* Text that the answer's body must hold. May be NULL. */
    const char *expected;
} Step;

typedef struct Steps {
    Step *steps;
    size_t n_steps;
} Steps;

typedef struct Scenario {
    /* Made once by each connection before the clock starts. */
    Steps preparation;
    Steps loop;
} Scenario;

/* `headers` is added to every request: whole lines, each ending in CRLF. */
const Problem *scenario_parse(const char *text, const char *headers, Variables *variables,
                              Scenario *scenario);

/* Replaces `request`. Fails only if the body is not the step's `protobuf` message. */
const Problem *step_write(const Step *step, const Filling *filling, GString *request);

/* False unless the answer is a 2xx with the text that the step expects and the value it keeps. */
bool step_accept(const Step *step, const Response *answer, char **kept);
