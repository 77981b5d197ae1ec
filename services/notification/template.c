#include "services/notification/template.h"

#include <glib.h>
#include <string.h>

#include "common/base/buffer.h"

enum {
    MAX_NESTING = 16
};

/* Literal text and then, except at the end, one tag. */
typedef struct Piece {
    Bytes text;
    char sigil; /* '#', '^', or 0 for a value */
    const ProtobufCFieldDescriptor *field;
    /* How many lists outwards the field's message is. */
    int distance;
    Template *section;
} Piece;

struct Template {
    Piece *pieces;
    size_t n_pieces;
};

/* A list's item, inside the messages around it. Parsing knows only the types. */
typedef struct Context {
    const MessageType *type;
    const void *message;
    const struct Context *outer;
} Context;

typedef struct Parser {
    const char *source;
    const char *at;
    int depth;
} Parser;

static const Problem *mistake(const char *name, const char *complaint)
{
    return problem_new(422, "invalid_template", "{{%s}} %s.", name, complaint);
}

static bool is_list(const Piece *piece)
{
    return piece->field->label == PROTOBUF_C_LABEL_REPEATED;
}

/* A section's tag that stands alone on its line takes the line break with it. */
static const char *read_tag(Parser *parser, const char *open, char *sigil)
{
    const char *close = strstr(open, "}}");
    if (!close)
        return NULL;

    const char *name = open + 2;
    *sigil = (char)(strchr("#^/", *name) ? *name++ : 0);
    parser->at = close + 2;
    if (*sigil && (open == parser->source || open[-1] == '\n') && *parser->at == '\n')
        parser->at++;
    return g_strstrip(text_from((Bytes){name, (size_t)(close - name)}));
}

static const Problem *find_field(Piece *piece, const char *name, const Context *context)
{
    for (; context; context = context->outer, piece->distance++) {
        piece->field = protobuf_c_message_descriptor_get_field_by_name(context->type, name);
        if (!piece->field)
            continue;
        if (!piece->sigil && piece->field->type != PROTOBUF_C_TYPE_STRING)
            return mistake(name, "is not text, so it can only open a section");
        return NULL;
    }
    return mistake(name, "is not a known field");
}

static const Problem *parse_until(Parser *parser, const char *closer, const Context *context,
                                  Template **parsed);

static const Problem *parse_section(Parser *parser, Piece *piece, const Context *context)
{
    if (++parser->depth > MAX_NESTING)
        return mistake(piece->field->name, "is nested too deeply");

    Context item = {.type = piece->field->descriptor, .outer = context};
    bool repeats = piece->sigil == '#' && is_list(piece);
    const Problem *problem =
        parse_until(parser, piece->field->name, repeats ? &item : context, &piece->section);
    parser->depth--;
    return problem;
}

static const Problem *parse_until(Parser *parser, const char *closer, const Context *context,
                                  Template **parsed)
{
    Template *result = *parsed = NEW(Template);
    for (const char *open; (open = strstr(parser->at, "{{"));) {
        APPEND(result, pieces, ((Piece){.text = {parser->at, (size_t)(open - parser->at)}}));
        Piece *piece = &result->pieces[result->n_pieces - 1];
        const char *name = read_tag(parser, open, &piece->sigil);
        if (!name)
            return problem_new(422, "invalid_template", "A {{ has no }}.");
        if (piece->sigil == '/' && !(closer && text_equal(name, closer)))
            return mistake(text_format("/%s", name), "closes nothing");
        if (piece->sigil == '/')
            return NULL;

        const Problem *problem = find_field(piece, name, context);
        if (!problem && piece->sigil)
            problem = parse_section(parser, piece, context);
        if (problem)
            return problem;
    }
    APPEND(result, pieces, ((Piece){.text = bytes_of(parser->at)}));
    return closer ? mistake(text_format("/%s", closer), "is missing") : NULL;
}

const Problem *template_parse(const char *source, const MessageType *type, Template **parsed)
{
    Parser parser = {.source = source, .at = source};
    return parse_until(&parser, NULL, &(Context){.type = type}, parsed);
}

static void add_value(Buffer *output, const char *value, Escaping escaping)
{
    static const char *const entities[UCHAR_MAX + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;",
    };

    for (; *value; value++) {
        const char *entity = escaping == AS_HTML ? entities[(unsigned char)*value] : NULL;
        if (entity)
            buffer_add_text(output, entity);
        else
            buffer_add_char(output, (char)(g_ascii_iscntrl(*value) ? ' ' : *value));
    }
}

/* The length of a list, and otherwise 1 if it is set. */
static size_t count_of(const Piece *piece, const void *owner)
{
    if (is_list(piece))
        return G_STRUCT_MEMBER(size_t, owner, piece->field->quantifier_offset);
    if (piece->field->type == PROTOBUF_C_TYPE_BOOL)
        return G_STRUCT_MEMBER(protobuf_c_boolean, owner, piece->field->offset) != 0;
    return !text_is_empty(G_STRUCT_MEMBER(const char *, owner, piece->field->offset));
}

static void fill(Buffer *output, const Template *parsed, const Context *context, Escaping escaping);

static void fill_tag(Buffer *output, const Piece *piece, const Context *context, Escaping escaping)
{
    const Context *holder = context;
    for (int i = 0; i < piece->distance && holder->outer; i++)
        holder = holder->outer;
    const void *owner = holder->message;
    size_t count = count_of(piece, owner);

    if (!piece->sigil) {
        add_value(output, G_STRUCT_MEMBER(const char *, owner, piece->field->offset), escaping);
    } else if (piece->sigil == '#' && is_list(piece)) {
        void **items = G_STRUCT_MEMBER(void **, owner, piece->field->offset);
        for (size_t i = 0; i < count; i++)
            fill(output, piece->section, &(Context){.message = items[i], .outer = context},
                 escaping);
    } else if ((count > 0) == (piece->sigil == '#')) {
        fill(output, piece->section, context, escaping);
    }
}

static void fill(Buffer *output, const Template *parsed, const Context *context, Escaping escaping)
{
    for (size_t i = 0; i < parsed->n_pieces; i++) {
        const Piece *piece = &parsed->pieces[i];
        buffer_add(output, piece->text.data, piece->text.length);
        if (piece->field)
            fill_tag(output, piece, context, escaping);
    }
}

const char *template_fill(const Template *parsed, const void *message, Escaping escaping)
{
    Buffer output = {0};
    fill(&output, parsed, &(Context){.message = message}, escaping);
    return buffer_text(&output);
}
