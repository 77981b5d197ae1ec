#include "tools/engine/response.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Framing {
    bool is_chunked;
    bool has_length;
    size_t length;
} Framing;

/* The value, if the line is that header. */
static const char *value_of(const char *line, const char *name)
{
    size_t length = strlen(name);
    return strncasecmp(line, name, length) == 0 ? line + length + strspn(line + length, " ") : NULL;
}

static Framing read_headers(const char *head, const char *end, Response *response)
{
    Framing framing = {.has_length = response->status == 204 || response->status == 304};
    bool is_bodiless = framing.has_length;
    for (const char *line = head; (line = memchr(line, '\n', end - line));) {
        const char *value;
        line++;
        if ((value = value_of(line, "connection:")))
            response->closes = value_of(value, "close") != NULL;
        else if (!is_bodiless && (value = value_of(line, "content-length:")))
            framing = (Framing){.has_length = true, .length = strtoull(value, NULL, 10)};
        else if (!is_bodiless && value_of(line, "transfer-encoding:"))
            framing.is_chunked = true;
    }
    return framing;
}

/* Given `joined`, it also moves the chunks together at `start`. */
static Progress walk_chunks(char *start, const char *end, Bytes *joined)
{
    for (char *chunk = start;;) {
        char *line_end = memmem(chunk, end - chunk, "\r\n", 2);
        if (!line_end)
            return PROGRESS_WAITING;
        char *digits_end;
        size_t size = strtoull(chunk, &digits_end, 16);
        if (digits_end == chunk)
            return PROGRESS_FAILED;
        if (size == 0)
            return memmem(line_end, end - line_end, "\r\n\r\n", 4) ? PROGRESS_DONE
                                                                   : PROGRESS_WAITING;

        size_t left = end - (line_end + 2);
        if (size > left || left - size < 2)
            return PROGRESS_WAITING;
        if (joined) {
            memmove(start + joined->length, line_end + 2, size);
            joined->length += size;
        }
        chunk = line_end + 2 + size + 2;
    }
}

static Progress parse(char *data, size_t length, bool ended, Response *response)
{
    static const char version[] = "HTTP/1.1 ";
    char *head_end = memmem(data, length, "\r\n\r\n", 4);
    if (!head_end)
        return PROGRESS_WAITING;
    if (head_end - data < (ptrdiff_t)strlen(version) || strncmp(data, "HTTP/1.", 7) != 0)
        return PROGRESS_FAILED;
    long status = strtol(data + strlen(version), NULL, 10);
    if (status < 200 || status > 599)
        return PROGRESS_FAILED;

    char *body = head_end + 4;
    size_t received = data + length - body;
    *response = (Response){(int)status, .closes = ended || data[7] == '0', .body = {body, 0},
                           .head = {data, head_end - data}};
    Framing framing = read_headers(data, head_end, response);
    if (framing.is_chunked) {
        Progress progress = walk_chunks(body, body + received, NULL);
        return progress == PROGRESS_DONE ? walk_chunks(body, body + received, &response->body)
                                         : progress;
    }
    response->body.length = framing.has_length ? framing.length : received;
    bool is_whole = framing.has_length ? received >= framing.length : ended;
    return is_whole ? PROGRESS_DONE : PROGRESS_WAITING;
}

Progress response_parse(char *data, size_t length, bool ended, Response *response)
{
    Progress progress = parse(data, length, ended, response);
    return progress == PROGRESS_WAITING && ended ? PROGRESS_FAILED : progress;
}

const char *response_header(const Response *response, const char *name)
{
    const char *label = text_format("%s:", name);
    const char *line = response->head.data;
    for (const char *end = line + response->head.length; (line = memchr(line, '\n', end - line));) {
        const char *value = value_of(++line, label);
        if (value)
            return text_from((Bytes){value, strcspn(value, "\r")});
    }
    return NULL;
}
