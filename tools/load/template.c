#include "tools/load/template.h"

#include <string.h>

#include "common/base/scope.h"
#include "common/base/secret.h"

enum {
    MAX_REPEATS = 100000,
    UUID_COUNTER_DIGITS = 10,
    UUID_LENGTH = 36,
};

typedef enum PieceKind {
    PIECE_TEXT,
    PIECE_VARIABLE,
    PIECE_NUMBER,
    PIECE_UUID,
    PIECE_REPEAT,
} PieceKind;

typedef struct Piece {
    PieceKind kind;
    Bytes text;
    Variable *variable;
    int64_t repeats;
    Template repeated;
} Piece;

Variable *variable_named(Variables *variables, const char *name)
{
    for (size_t i = 0; i < variables->n_all; i++) {
        if (text_equal(variables->all[i]->name, name))
            return variables->all[i];
    }
    Variable *variable = NEW(Variable);
    variable->name = name;
    APPEND(variables, all, variable);
    return variable;
}

static const Problem *parse_repeat(const char *name, const char **rest, Variables *variables,
                                   Piece *piece)
{
    static const char closing[] = "{{end}}";
    const Variable *count = variable_named(variables, name);
    if (count->n_values != 1 || !text_to_integer(count->values[0], &piece->repeats) ||
        piece->repeats < 0 || piece->repeats > MAX_REPEATS)
        return problem_new(400, "bad_scenario", "`%s` must be one number from 0 to %d.", name,
                           MAX_REPEATS);
    const char *end = strstr(*rest, closing);
    if (!end)
        return problem_new(400, "bad_scenario", "{{repeat %s}} has no {{end}}.", name);

    const char *inner = text_from((Bytes){*rest, end - *rest});
    *rest = end + strlen(closing);
    piece->kind = PIECE_REPEAT;
    return template_parse(inner, variables, &piece->repeated);
}

/* Moves `rest` from the opening braces to what follows the placeholder. */
static const Problem *parse_placeholder(const char **rest, Variables *variables, Piece *piece)
{
    const char *end = strstr(*rest, "}}");
    if (!end)
        return problem_new(400, "bad_scenario", "A {{ is never closed.");
    const char *name = text_from((Bytes){*rest + 2, end - (*rest + 2)});
    *rest = end + 2;

    if (g_str_has_prefix(name, "repeat "))
        return parse_repeat(name + strlen("repeat "), rest, variables, piece);
    if (text_equal(name, "number")) {
        piece->kind = PIECE_NUMBER;
    } else if (text_equal(name, "uuid")) {
        piece->kind = PIECE_UUID;
    } else {
        piece->kind = PIECE_VARIABLE;
        piece->variable = variable_named(variables, name);
        if (piece->variable->n_values == 0 && !piece->variable->is_kept)
            return problem_new(400, "bad_scenario", "The scenario needs --set %s=VALUE.", name);
    }
    return NULL;
}

const Problem *template_parse(const char *text, Variables *variables, Template *template)
{
    *template = (Template){0};
    while (*text) {
        const char *opening = strstr(text, "{{");
        Piece piece = {PIECE_TEXT,
                       .text = {text, opening ? (size_t)(opening - text) : strlen(text)}};
        text += piece.text.length;
        if (piece.text.length == 0) {
            const Problem *problem = parse_placeholder(&text, variables, &piece);
            if (problem)
                return problem;
        }
        APPEND(template, pieces, piece);
    }
    return NULL;
}

void append_number(GString *output, uint64_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    g_string_append_len(output, digits + start, (gssize)(sizeof digits - start));
}

/* One real UUIDv7 a run, with the request's number for its last digits. */
static void append_uuid(GString *output, uint64_t number)
{
    static char uuid[UUID_LENGTH + 1];
    if (text_is_empty(uuid))
        g_strlcpy(uuid, id_new(), sizeof uuid);
    for (int i = 1; i <= UUID_COUNTER_DIGITS; i++, number /= 16)
        uuid[UUID_LENGTH - i] = "0123456789abcdef"[number % 16];
    g_string_append_len(output, uuid, UUID_LENGTH);
}

static const char *next_value(Variable *variable, const Filling *filling)
{
    if (variable->is_kept)
        return text_or(filling->kept[variable->slot], "");
    return variable->values[variable->next++ % variable->n_values];
}

static void fill_piece(const Piece *piece, const Filling *filling, GString *output)
{
    switch (piece->kind) {
    case PIECE_TEXT:
        g_string_append_len(output, piece->text.data, (gssize)piece->text.length);
        break;
    case PIECE_VARIABLE:
        g_string_append(output, next_value(piece->variable, filling));
        break;
    case PIECE_NUMBER:
        append_number(output, filling->number);
        break;
    case PIECE_UUID:
        append_uuid(output, filling->number);
        break;
    case PIECE_REPEAT:
        for (int64_t i = 0; i < piece->repeats; i++) {
            g_string_append(output, i > 0 ? "," : "");
            template_fill(&piece->repeated, filling, output);
        }
        break;
    }
}

void template_fill(const Template *template, const Filling *filling, GString *output)
{
    for (size_t i = 0; i < template->n_pieces; i++)
        fill_piece(&template->pieces[i], filling, output);
}
