#include "services/cart/carts.h"

#include "common/base/embedded.h"
#include "common/base/secret.h"
#include "common/codec/message.h"
#include "services/cart/rules.h"

enum {
    CART_ID_BYTES = 16
};

/* The positions in what `describe` answers. */
enum {
    ANSWER_ID,
    ANSWER_VERSION,
    ANSWER_REVISION,
    ANSWER_COUPON,
    ANSWER_SHIPPING_METHOD,
    ANSWER_COUNTRY,
    ANSWER_LINES,
};

enum {
    LINE_ID,
    LINE_QUANTITY,
    LINE_BODY,
    LINE_STOCK,
};

static int64_t lifetime_ms;

const Setting cart_settings[] = {
    {"cart-lifetime", "How long a cart is kept after its last edit.", "30d",
     .duration = &lifetime_ms, .min = SECONDS, .max = 365 * DAYS},
    {0},
};

const char *cart_id_new(void)
{
    return secret_new(CART_ID_BYTES);
}

/* Everything that tells one line from another. The codec has sorted its maps. */
static Bytes body_of(const Line *line)
{
    Line body = *line;
    body.quantity = 0;
    return message_pack(&body);
}

const char *cart_line_id(const Line *line)
{
    return digest_of(body_of(line));
}

static const Problem *read_answer(const RedisReply *answer, StoredCart *stored)
{
    Cart *cart = cart_new();
    cart->id = answer->items[ANSWER_ID].text;
    cart->version = answer->items[ANSWER_VERSION].integer;
    cart->coupon = answer->items[ANSWER_COUPON].text;
    cart->shipping_method = answer->items[ANSWER_SHIPPING_METHOD].text;
    cart->country = answer->items[ANSWER_COUNTRY].text;
    *stored = (StoredCart){cart, NEW_ARRAY(int64_t, answer->count - ANSWER_LINES)};

    for (size_t i = ANSWER_LINES; i < answer->count; i++) {
        const RedisReply *parts = answer->items[i].items;
        CartLine *line = cart_line_new();
        line->id = parts[LINE_ID].text;
        line->line = message_unpack(&line__descriptor, redis_bytes(&parts[LINE_BODY]));
        if (!line->line)
            return problem_new(500, "internal_error", "A line of the cart is unreadable.");
        line->line->quantity = parts[LINE_QUANTITY].integer;
        stored->stock[cart->n_lines] = parts[LINE_STOCK].integer;
        APPEND(cart, lines, line);
    }
    rules_note_revision(answer->items[ANSWER_REVISION].text);
    return NULL;
}

static const Problem *explain(const char *refusal)
{
    if (text_equal(refusal, "full"))
        return problem_new(422, "cart_full", "A cart holds at most 2,000 lines and 512 KiB.");
    if (text_equal(refusal, "too_many"))
        return problem_in_field("/quantity", "A line holds at most 10,000,000 units.");
    return problem_not_found(text_equal(refusal, "no_line") ? "line" : "cart");
}

static Words operation(const char *name, CartAccess access)
{
    Words words = WORDS(name, access.id, access.session ? access.session->customer_id : "");
    words_add_integer(&words, lifetime_ms);
    return words;
}

static const Problem *evaluate(Words words, const RedisReply **answer)
{
    static Script script;
    if (!script.source)
        script.source = embedded_file("assets/carts.lua")->content;
    return redis_eval(&durable_redis, &script, 0, words, answer);
}

/* `no_line` takes the place of that refusal, unless it is NULL. */
static const Problem *run(Words words, const Problem *no_line, StoredCart *stored)
{
    const RedisReply *answer = NULL;
    const Problem *problem = evaluate(words, &answer);
    if (problem)
        return problem;
    if (answer->count)
        return read_answer(answer, stored);
    return no_line && text_equal(answer->text, "no_line") ? no_line : explain(answer->text);
}

const Problem *carts_create(CartAccess access, StoredCart *stored)
{
    return run(operation("create", access), NULL, stored);
}

const Problem *carts_read(CartAccess access, StoredCart *stored)
{
    return run(operation("read", access), NULL, stored);
}

static void add_choice(Words *words, const char *name, const char *value)
{
    words_add_text(words, name);
    words_add_text(words, value);
}

const Problem *carts_choose(CartAccess access, const CartChoices *choices, StoredCart *stored)
{
    Words words = operation("choose", access);
    if (choices->has_coupon)
        add_choice(&words, "coupon", text_fold(choices->coupon));
    if (choices->has_shipping_method)
        add_choice(&words, "shipping_method", choices->shipping_method);
    if (choices->has_country)
        add_choice(&words, "country", choices->country);
    return run(words, NULL, stored);
}

const Problem *carts_add(CartAccess access, const Line *line, const Problem *unless_new,
                         StoredCart *stored)
{
    Words words = operation("add", access);
    words_add_text(&words, cart_line_id(line));
    words_add_integer(&words, line->quantity);
    words_add_text(&words, line->sku);
    words_add(&words, body_of(line));
    words_add_integer(&words, unless_new == NULL);
    return run(words, unless_new, stored);
}

const Problem *carts_set_quantity(CartAccess access, const char *line_id, int64_t quantity,
                                  StoredCart *stored)
{
    Words words = operation("set_quantity", access);
    words_add_text(&words, line_id);
    words_add_integer(&words, quantity);
    return run(words, NULL, stored);
}

const Problem *carts_merge(CartAccess access, StoredCart *stored)
{
    Words words = operation("merge", access);
    words_add_text(&words, cart_id_new());
    return run(words, NULL, stored);
}

const Problem *carts_take_out(const char *cart_id, const char *order_id, const Quote *ordered,
                              int64_t remember_ms)
{
    Words words = operation("ordered", (CartAccess){.id = cart_id});
    words_add_text(&words, order_id);
    words_add_integer(&words, remember_ms);
    words_add_text(&words, ordered->coupon);
    for (size_t i = 0; i < ordered->n_lines; i++) {
        const Line *line = ordered->lines[i]->line;
        if (line) {
            words_add_text(&words, cart_line_id(line));
            words_add_integer(&words, line->quantity);
        }
    }
    return evaluate(words, NULL);
}
