#include "common/http/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/runtime/loop.h"

enum {
    /* The kernel lowers it to net.core.somaxconn. */
    BACKLOG = 65535,
    LINGER_MS = 2000,
    MAX_LINGERING = 32,
};

static size_t lingering;

static const Problem *cannot_listen(const char *address, const char *cause)
{
    return problem_new(500, "cannot_listen", "Cannot listen on %s: %s.", address, cause);
}

static const Problem *resolve(const char *address, struct addrinfo **found)
{
    const char *colon = strrchr(address, ':');
    int64_t port = 0;
    if (!colon || !text_to_integer(colon + 1, &port) || port < 0 || port > UINT16_MAX)
        return cannot_listen(address, "it is not host:port");

    Bytes host = {address, (size_t)(colon - address)};
    if (host.length >= 2 && address[0] == '[')
        host = (Bytes){address + 1, host.length - 2};

    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int error = getaddrinfo(text_from(host), colon + 1, &hints, found);
    return error ? cannot_listen(address, gai_strerror(error)) : NULL;
}

static const Problem *listen_on(const char *name, const struct sockaddr *address, socklen_t size,
                                int *listener)
{
    int on = 1;
    *listener = socket(address->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (*listener < 0)
        return cannot_listen(name, strerror(errno));
    if (setsockopt(*listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(*listener, address, size) == 0 && listen(*listener, BACKLOG) == 0)
        return NULL;

    const Problem *problem = cannot_listen(name, strerror(errno));
    close(*listener);
    return problem;
}

const Problem *listener_open(const char *address, int *listener)
{
    struct addrinfo *found = NULL;
    const Problem *problem = resolve(address, &found);
    if (!found)
        return problem;

    problem = listen_on(address, found->ai_addr, found->ai_addrlen, listener);
    freeaddrinfo(found);
    return problem;
}

/* It is made under another name and then moved, so that `path` is never missing. */
const Problem *listener_open_file(const char *path, int *listener)
{
    struct sockaddr_un fresh = {.sun_family = AF_UNIX};
    if (g_strlcpy(fresh.sun_path, text_format("%s.new", path), sizeof fresh.sun_path) >=
        sizeof fresh.sun_path)
        return cannot_listen(path, "the path is too long for a socket");

    unlink(fresh.sun_path);
    const Problem *problem = listen_on(path, (struct sockaddr *)&fresh, sizeof fresh, listener);
    if (!problem && rename(fresh.sun_path, path) != 0)
        return cannot_listen(path, strerror(errno));
    return problem;
}

int listener_port(int listener)
{
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    char port[NI_MAXSERV];
    if (getsockname(listener, (struct sockaddr *)&address, &size) != 0 ||
        getnameinfo((struct sockaddr *)&address, size, NULL, 0, port, sizeof port, NI_NUMERICSERV))
        return 0;
    return (int)strtol(port, NULL, 10);
}

static void discard_until_closed(void *argument)
{
    int descriptor = *(int *)argument;
    Watch *watch = watch_new(descriptor);
    Deadline deadline = deadline_in(LINGER_MS);
    char discarded[1 << 16];

    while (deadline_left(deadline) > 0 && watch_wait(watch, UV_READABLE, deadline)) {
        ssize_t size = read(descriptor, discarded, sizeof discarded);
        if (size == 0 || (size < 0 && errno != EAGAIN))
            break;
    }
    watch_free(watch);
    close(descriptor);
    lingering--;
}

void socket_linger(int descriptor)
{
    int copy = lingering < MAX_LINGERING ? fcntl(descriptor, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy < 0)
        return;
    lingering++;
    shutdown(copy, SHUT_WR);
    task_start(discard_until_closed, &copy);
}
