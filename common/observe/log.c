#include "common/observe/log.h"

#include <stdio.h>

#include "common/base/buffer.h"
#include "common/base/scope.h"

static const char *service = "";

void log_set_service(const char *name)
{
    service = name;
}

static void add_member(Buffer *line, const char *name, const char *value)
{
    if (text_is_empty(value))
        return;
    buffer_add_format(line, "%c\"%s\":", line->length ? ',' : '{', name);
    buffer_add_json_string(line, value);
}

__attribute__((format(printf, 2, 0))) static void write_line(const char *level, const char *format,
                                                             va_list arguments)
{
    Scope scope;
    scope_enter(&scope);
    Buffer line = {0};
    add_member(&line, "time", time_format(time_now()));
    add_member(&line, "level", level);
    add_member(&line, "service", service);
    add_member(&line, "message", text_format_list(format, arguments));
    add_member(&line, "correlation_id", scope.trace.correlation_id);
    add_member(&line, "event_id", scope.trace.event_id);
    add_member(&line, "causation_id", scope.trace.causation_id);
    buffer_add_text(&line, "}\n");
    fputs(line.data, stderr);
    scope_leave(&scope);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("info", format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("warning", format, arguments);
    va_end(arguments);
}

void log_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("error", format, arguments);
    va_end(arguments);
}
