/* Turns an order's event into the words and figures that its template names. */
#include "services/notification/letter.h"
#include "common/price/options.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "common/base/buffer.h"
#include "common/service/order_token.h"
#include "common/service/shop.h"
#include "services/notification/stationery.h"

const char *letter_id(const Letter *letter)
{
    return text_format("%s.%s", letter->order->id, letter->news);
}

/* "1234.50" is 1,234.50 in English, and 1.234,50 in Turkish. */
static const char *spell_number(const char *plain, const char *language)
{
    bool turkish = text_equal(language, "tr");
    size_t whole = strcspn(plain, ".");

    Buffer spelt = {0};
    for (size_t i = 0; i < whole; i++) {
        if (i > 0 && (whole - i) % 3 == 0)
            buffer_add_char(&spelt, turkish ? '.' : ',');
        buffer_add_char(&spelt, plain[i]);
    }
    if (plain[whole])
        buffer_add_format(&spelt, "%c%s", turkish ? ',' : '.', plain + whole + 1);
    return buffer_text(&spelt);
}

static const char *spell_money(const LetterFields *fields, int64_t amount)
{
    return text_format("%s %s", spell_number(shop_format_amount(amount), fields->language),
                       shop.currency);
}

static void add_item(Buffer *list, const char *item)
{
    if (text_is_empty(item))
        return;
    if (list->length > 0)
        buffer_add_text(list, ", ");
    buffer_add_text(list, item);
}

static const char *spell_address(const Address *address)
{
    Buffer list = {0};
    add_item(&list, address->line1);
    add_item(&list, address->line2);
    add_item(&list, address->district);
    add_item(&list, text_format("%s %s", address->postal_code, address->city));
    add_item(&list, address->country);
    return buffer_text(&list);
}

static const char *spell_options(const Line *line)
{
    Buffer list = {0};
    for (size_t i = 0; i < line->n_options; i++)
        add_item(&list, text_format("%s: %s", line->options[i]->key, line->options[i]->value));
    return buffer_text(&list);
}

static LetterLine *add_line(LetterFields *fields, const char *sku, int64_t quantity, int64_t amount)
{
    LetterLine *line = letter_line_new();
    line->sku = sku;
    line->title = sku;
    line->quantity = spell_number(text_format("%" PRId64, quantity), fields->language);
    line->amount = spell_money(fields, amount);
    APPEND(fields, lines, line);
    return line;
}

static void describe_placed(LetterFields *fields, const OrderPlaced *placed)
{
    const Quote *quote = placed->quote;
    for (size_t i = 0; i < quote->n_lines; i++) {
        const QuoteLine *priced = quote->lines[i];
        const Line *ordered = line_with_defaults(priced);
        LetterLine *line = add_line(fields, ordered->sku, ordered->quantity, priced->subtotal);
        line->title = text_or(priced->title, ordered->sku);
        line->options = spell_options(ordered);
    }
    fields->name = placed->shipping_address->name;
    fields->address = spell_address(placed->shipping_address);
    fields->subtotal = spell_money(fields, quote->subtotal);
    fields->discount = quote->discount > 0 ? spell_money(fields, quote->discount) : "";
    fields->shipping = spell_money(fields, quote->shipping);
    fields->tax = spell_money(fields, quote->tax);
    fields->tax_included = shop.prices_include_tax;
}

/* The link comes from a carrier or from staff, and escaping would not disarm `javascript:`. */
static void describe_shipped(LetterFields *fields, const OrderShipped *shipped)
{
    fields->carrier = shipped->carrier;
    fields->tracking_code = shipped->tracking_code;
    if (g_str_has_prefix(shipped->tracking_url, "https://") ||
        g_str_has_prefix(shipped->tracking_url, "http://"))
        fields->tracking_url = shipped->tracking_url;
}

static void describe_refunded(LetterFields *fields, const OrderRefunded *refunded)
{
    for (size_t i = 0; i < refunded->n_lines; i++) {
        const RefundedLine *line = refunded->lines[i];
        add_line(fields, line->sku, line->quantity, line->amount);
    }
    fields->refund = spell_money(fields, refunded->amount);
    fields->total_refunded = spell_money(fields, refunded->total_refunded);
}

static LetterFields *describe(const Letter *letter, const char *language)
{
    const OrderSummary *order = letter->order;
    LetterFields *fields = letter_fields_new();
    fields->shop_name = shop.name;
    fields->shop_url = shop.url;
    fields->language = language;
    fields->order_id = order->id;
    fields->order_number = text_or(order->number, order->id);
    fields->order_url = text_format("%s/#/orders/%s?token=%s", shop.url, text_for_url(order->id),
                                    order_token(order->id));
    fields->total = spell_money(fields, order->total);
    fields->paid_by_card = order->payment_kind == PAYMENT_KIND_CARD;

    if (letter->placed)
        describe_placed(fields, letter->placed);
    if (letter->shipped)
        describe_shipped(fields, letter->shipped);
    if (letter->cancelled)
        fields->payment_failed = letter->cancelled->by == CANCELLER_PAYMENT;
    if (letter->refunded)
        describe_refunded(fields, letter->refunded);
    return fields;
}

Mail letter_write(const Letter *letter)
{
    const Stationery *stationery = stationery_for(letter->kind, letter->order->language);
    const LetterFields *fields = describe(letter, stationery->language);
    return (Mail){
        .to = letter->order->email,
        .subject = template_fill(stationery->subject, fields, AS_TEXT),
        .text = template_fill(stationery->text, fields, AS_TEXT),
        .html = stationery->html ? template_fill(stationery->html, fields, AS_HTML) : NULL,
        .id = letter_id(letter),
        .order_id = letter->order->id,
    };
}
