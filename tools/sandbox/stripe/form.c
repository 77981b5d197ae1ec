#include "tools/sandbox/stripe/form.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FIELDS = 1000
};

static const char *decode(char *text)
{
    g_strdelimit(text, "+", ' ');
    char *decoded = strchr(text, '%') ? scope_own(g_uri_unescape_string(text, NULL), g_free) : text;
    return decoded && g_utf8_validate(decoded, -1, NULL) ? decoded : NULL;
}

bool form_parse(const char *encoded, Form *form)
{
    *form = (Form){0};
    for (char *rest = text_copy(encoded); rest;) {
        char *value = strsep(&rest, "&");
        if (text_is_empty(value))
            continue;
        char *name = strsep(&value, "=");
        Pair field = {decode(name), value ? decode(value) : ""};
        if (!field.name || !field.value || form->n_fields == MAX_FIELDS)
            return false;
        APPEND(form, fields, field);
    }
    return true;
}

const char *form_value(const Form *form, const char *name)
{
    for (size_t i = 0; i < form->n_fields; i++) {
        if (text_equal(form->fields[i].name, name))
            return form->fields[i].value;
    }
    return NULL;
}

static bool has_stem(const char *name, const char *stem)
{
    size_t length = strcspn(name, "[");
    return strncmp(name, stem, length) == 0 && stem[length] == '\0';
}

Form form_inside(const Form *form, const char *name)
{
    Form inner = {0};
    for (size_t i = 0; i < form->n_fields; i++) {
        const Pair *field = &form->fields[i];
        if (!has_stem(field->name, name) || field->name[strlen(name)] != '[')
            continue;
        const char *key = field->name + strlen(name) + 1;
        Pair entry = {text_from((Bytes){key, strcspn(key, "]")}), field->value};
        APPEND(&inner, fields, entry);
    }
    return inner;
}

const char *form_unknown_field(const Form *form, const char *const *known)
{
    for (size_t i = 0; i < form->n_fields; i++) {
        const char *const *stem = known;
        while (*stem && !has_stem(form->fields[i].name, *stem))
            stem++;
        if (!*stem)
            return form->fields[i].name;
    }
    return NULL;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const Pair *)left)->name, ((const Pair *)right)->name);
}

const char *form_canonical(const Form *form)
{
    if (form->n_fields == 0)
        return "";
    Pair *sorted = NEW_ARRAY(Pair, form->n_fields);
    memcpy(sorted, form->fields, form->n_fields * sizeof *sorted);
    qsort(sorted, form->n_fields, sizeof *sorted, compare_names);

    Buffer text = {0};
    for (size_t i = 0; i < form->n_fields; i++) {
        buffer_add_json_string(&text, sorted[i].name);
        buffer_add_json_string(&text, sorted[i].value);
    }
    return buffer_text(&text);
}
