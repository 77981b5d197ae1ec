#include "tests/unit/codec/support.h"

Bytes double_quoted(const char *json)
{
    return bytes_of(g_strdelimit(text_copy(json), "'", '"'));
}

const char *single_quoted(Bytes json)
{
    return g_strdelimit(text_from(json), "\"", '\'');
}

const char *outcome(const Problem *problem, const void *message)
{
    if (!problem)
        return single_quoted(codec_to_json(message));

    Buffer text = {0};
    buffer_add_integer(&text, problem->status);
    for (size_t i = 0; i < problem->n_errors; i++)
        buffer_add_format(&text, " %s", problem->errors[i].pointer);
    return buffer_text(&text);
}

const char *outcome_of_json(const MessageType *type, const char *json)
{
    void *message = NULL;
    const Problem *problem = codec_from_json(type, double_quoted(json), (void *)&message);
    return outcome(problem, message);
}

const char *repeated(const char *text, int times)
{
    Buffer result = {0};
    for (int i = 0; i < times; i++)
        buffer_add_text(&result, text);
    return buffer_text(&result);
}
