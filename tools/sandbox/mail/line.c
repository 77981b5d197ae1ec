#include "tools/sandbox/mail/line.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

static const int64_t patience_ms = 5 * MINUTES;

static bool receive_more(Line *line)
{
    memmove(line->received, line->received + line->start, line->end - line->start);
    line->end -= line->start;
    line->start = 0;
    while (line->end < MAX_LINE && watch_wait(line->watch, UV_READABLE, deadline_in(patience_ms))) {
        ssize_t count = recv(line->socket, line->received + line->end, MAX_LINE - line->end, 0);
        if (count > 0) {
            line->end += count;
            return true;
        }
        if (count == 0 || errno != EAGAIN)
            break;
    }
    return false;
}

char *line_read(Line *line)
{
    char *newline;
    while (!(newline = memchr(line->received + line->start, '\n', line->end - line->start))) {
        if (!receive_more(line))
            return NULL;
    }
    char *text = line->received + line->start;
    line->start = newline + 1 - line->received;
    *(newline > text && newline[-1] == '\r' ? newline - 1 : newline) = '\0';
    return text;
}

bool line_write(Line *line, const char *text)
{
    struct iovec parts[] = {{(char *)text, strlen(text)}, {"\r\n", 2}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
    /* Only a client that never reads its replies can fill the socket, and it is dropped. */
    return sendmsg(line->socket, &message, MSG_NOSIGNAL) == (ssize_t)strlen(text) + 2;
}
