/* The requests that every connection makes, in turn. README.md describes the file. */
#pragma once

#include "common/codec/message.h"
#include "tools/load/template.h"

typedef struct Step {
    /* The request line and headers, less Content-Length. */
    Template head;
    Template body;
    bool has_body;
    /* The body is JSON that is sent as this message. May be NULL. */
    const MessageType *protobuf;
    /* The value at this JSON pointer of the answer goes into `keep`. Both may be NULL. */
    const char *keep_pointer;
    const Variable *keep;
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

/* False if the step keeps a value and the answer has no string there. */
bool step_keep(const Step *step, Bytes answer, char **kept);
