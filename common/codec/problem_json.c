#include <glib.h>

#include "common/codec/codec.h"
#include "common/codec/document.h"

/* "out_of_stock" is titled "Out of stock". */
static const char *title_of(const char *code)
{
    char *title = g_strdelimit(text_copy(code), "_", ' ');
    title[0] = g_ascii_toupper(title[0]);
    return title;
}

static void write_member(Buffer *output, const char *opening, const char *text)
{
    buffer_add_text(output, opening);
    buffer_add_json_string(output, text_or(text, ""));
}

static void write_errors(Buffer *output, const Problem *problem)
{
    buffer_add_text(output, ",\"errors\":[");
    for (size_t i = 0; i < problem->n_errors; i++) {
        write_member(output, i ? ",{\"pointer\":" : "{\"pointer\":", problem->errors[i].pointer);
        write_member(output, ",\"detail\":", problem->errors[i].detail);
        buffer_add_char(output, '}');
    }
    buffer_add_char(output, ']');
}

static void write_extension(Buffer *output, const void *extension)
{
    Bytes object = codec_to_json(extension);
    if (object.length > 2) {
        buffer_add_char(output, ',');
        buffer_add(output, (const char *)object.data + 1, object.length - 2);
    }
}

Bytes problem_to_json(const Problem *problem)
{
    Buffer output = {0};
    write_member(&output, "{\"type\":", text_format("urn:pazar:problem:%s", problem->code));
    write_member(&output, ",\"title\":", title_of(problem->code));
    buffer_add_format(&output, ",\"status\":%d", problem->status);
    write_member(&output, ",\"code\":", problem->code);
    write_member(&output, ",\"detail\":", problem->detail);
    if (problem->n_errors > 0)
        write_errors(&output, problem);
    if (problem->extension)
        write_extension(&output, problem->extension);
    buffer_add_char(&output, '}');
    return buffer_bytes(&output);
}

static const char *text_member(const json_t *object, const char *name, const char *fallback)
{
    return text_or(json_string_value(json_object_get(object, name)), fallback);
}

const Problem *problem_from_json(int status, Bytes json)
{
    Document document = {0};
    const json_t *root = document_parse(json, &document) ? NULL : document.root;
    const char *plain = text_format("The answer had status %d.", status);
    Problem *problem = problem_new(status, text_member(root, "code", "http_error"), "%s",
                                   text_member(root, "detail", plain));

    const json_t *errors = json_object_get(root, "errors");
    for (size_t i = 0; i < json_array_size(errors); i++) {
        const json_t *error = json_array_get(errors, i);
        problem_add_field(problem, text_member(error, "pointer", ""),
                          text_member(error, "detail", ""));
    }
    return problem;
}
