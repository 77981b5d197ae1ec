/* Inside the codec: holding values to their rules, and gathering what is wrong with them. */
#pragma once

#include "common/base/problem.h"
#include "common/codec/field.h"

/* A step of a JSON pointer, on the stack. NULL is the root. It is spelt out only for an error. */
typedef struct Place {
    const struct Place *parent;
    const char *name; /* NULL in a list */
    size_t index;
} Place;

typedef struct Checker {
    /* For strings without `max_length`. 0 is no limit. */
    int64_t default_length;
    /* Lets strings without a `format` hold anything but NUL. */
    bool allows_controls;
    Problem *problem;
} Checker;

void complain(Checker *checker, const Place *place, const char *format, ...) PRINTF_LIKE(3);
void complain_of_absence(Checker *checker, const Place *place);

/* There are as many errors as a problem may hold, so looking further is wasted. */
bool checker_is_full(const Checker *checker);

/* These complain and return false if the value breaks the rule. */
bool check_text(Checker *checker, const Place *place, const FieldRule *rule, const char *text);
bool check_key(Checker *checker, const Place *place, const FieldRule *rule);
bool check_integer(Checker *checker, const Place *place, const FieldRule *rule, int64_t number);
bool check_double(Checker *checker, const Place *place, const FieldRule *rule, double number);
bool check_size(Checker *checker, const Place *place, const FieldRule *rule, size_t bytes);
bool check_count(Checker *checker, const Place *place, const FieldRule *rule, size_t count);

/* Checks a whole struct. There, a zero that is not `required` or `optional` counts as absent. */
void check_message(Checker *checker, const Place *place, const void *message);
