/* The files that the build puts into a program: its manifest.ini, migrations/ and assets/. */
#pragma once

#include <stddef.h>

typedef struct EmbeddedFile {
    const char *name;    /* from the program's folder, such as "assets/placed.en.txt" */
    const char *content; /* followed by a NUL */
    size_t length;
} EmbeddedFile;

/* In order of name, ending with {0}. */
extern const EmbeddedFile embedded_files[];

/* NULL if there is none. */
const EmbeddedFile *embedded_file(const char *name);
