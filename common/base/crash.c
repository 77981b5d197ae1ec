#include "common/base/crash.h"

#ifdef __SANITIZE_ADDRESS__

#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

void crash_point(const char *moment, const char *subject)
{
    const char *folder = getenv("PAZAR_CRASH_FOLDER");
    if (!folder)
        return;

    g_autoptr(GString) file = g_string_new(folder);
    g_string_append_printf(file, "/%s", moment);
    g_auto(GStrv) parts = g_strsplit_set(subject, "/?", -1);
    for (char **part = parts; *part; part++) {
        if (**part && !strpbrk(*part, "0123456789:="))
            g_string_append_printf(file, ".%s", *part);
    }
    if (open(file->str, O_WRONLY | O_CREAT | O_EXCL, 0600) >= 0)
        raise(SIGKILL);
}

#endif
