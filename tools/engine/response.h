/* Finds where an HTTP/1.1 answer ends. */
#pragma once

#include "common/base/text.h"

typedef enum Progress {
    PROGRESS_WAITING,
    PROGRESS_DONE,
    PROGRESS_FAILED,
} Progress;

typedef struct Response {
    int status;
    bool closes;
    Bytes body;
    /* The status line and headers. */
    Bytes head;
} Response;

/*
 * `data` is all that has come, followed by a NUL, and `ended` says that no more will. Once the
 * answer is whole, its chunks are joined in place.
 */
Progress response_parse(char *data, size_t length, bool ended, Response *response);

/* A copy of the value of the header of that name, in any case, or NULL. */
const char *response_header(const Response *response, const char *name);
