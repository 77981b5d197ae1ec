#include "common/base/embedded.h"

#include "common/base/text.h"

const EmbeddedFile *embedded_file(const char *name)
{
    for (const EmbeddedFile *file = embedded_files; file->name; file++) {
        if (text_equal(file->name, name))
            return file;
    }
    return NULL;
}
