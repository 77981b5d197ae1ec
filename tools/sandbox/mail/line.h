/* A connection that carries lines of text. Reading waits. */
#pragma once

#include "common/runtime/loop.h"

enum {
    MAX_LINE = 16384
};

typedef struct Line {
    int socket;
    Watch *watch;
    size_t start;
    size_t end;
    char received[MAX_LINE];
} Line;

/*
 * Without its line end, and good until the next read. NULL when the other side has left, has been
 * silent for five minutes or has sent too long a line.
 */
char *line_read(Line *line);

/* Adds the line end. */
bool line_write(Line *line, const char *text);
