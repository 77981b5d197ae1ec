#include "common/base/problem.h"

#include "common/base/scope.h"

static Problem *make(int status, const char *code, const char *detail)
{
    Problem *problem = NEW(Problem);
    problem->status = status;
    problem->code = code;
    problem->detail = detail;
    return problem;
}

Problem *problem_new(int status, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *detail = text_format_list(format, arguments);
    va_end(arguments);
    return make(status, code, detail);
}

Problem *problem_in_field(const char *pointer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *detail = text_format_list(format, arguments);
    va_end(arguments);

    Problem *problem = problem_new(422, "invalid_field", "%s: %s", pointer, detail);
    problem_add_field(problem, pointer, detail);
    return problem;
}

void problem_add_field(Problem *problem, const char *pointer, const char *detail)
{
    APPEND(problem, errors, ((FieldError){text_copy(pointer), text_copy(detail)}));
}

Problem *problem_not_found(const char *what)
{
    return problem_new(404, "not_found", "There is no such %s.", what);
}

Problem *problem_unavailable(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *detail = text_format_list(format, arguments);
    va_end(arguments);
    return make(503, "unavailable", detail);
}

bool problem_is_transient(const Problem *problem)
{
    return problem &&
           (problem->status == 429 || (problem->status >= 502 && problem->status <= 504));
}

bool problem_is(const Problem *problem, const char *code)
{
    return problem && text_equal(problem->code, code);
}

Problem *problem_copy(const Problem *problem)
{
    if (!problem)
        return NULL;
    Problem *copy = make(problem->status, text_copy(problem->code), text_copy(problem->detail));
    copy->retry_after_ms = problem->retry_after_ms;
    for (size_t i = 0; i < problem->n_errors; i++)
        problem_add_field(copy, problem->errors[i].pointer, problem->errors[i].detail);
    return copy;
}

const Problem *scope_leave_with(Scope *scope, const Problem *problem)
{
    scope_switch(scope->outer);
    const Problem *kept = problem_copy(problem);
    scope_switch(scope);
    scope_leave(scope);
    return kept;
}
