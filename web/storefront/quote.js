// A quote's lines and totals. Every amount is the server's: the browser never works out a price.
import { h } from "../shared/dom.js";
import { facts } from "../shared/widgets.js";
import { lookOf, picture } from "./artwork.js";
import { format, shop } from "./shop.js";
import { label, t } from "./words.js";

/** @import { Child } from "../shared/dom.js" */

/** @param {Api.Quote | Api.OrderView} quote */
export function totals(quote) {
  const tax = t(shop.prices_include_tax ? "Tax, included" : "Tax");
  const rows = [
    [t("Subtotal"), format.money(quote.subtotal)],
    [t("Discount"), quote.discount > 0 && format.money(-quote.discount)],
    [t("Shipping"), shippingPrice(quote)],
    [tax, quote.tax > 0 && format.money(quote.tax)],
    [t("Total"), format.money(quote.total)],
  ];
  return facts(rows, "totals");
}

/** @param {{ shipping: number }} quote */
export function shippingPrice(quote) {
  return quote.shipping > 0 ? format.money(quote.shipping) : t("Free");
}

/** @param {Api.QuoteLine} line */
export function linePrice(line) {
  return price(line.subtotal - line.discount, line.subtotal);
}

/** @param {number} now @param {number} [before] */
export function price(now, before = now) {
  const isReduced = before > now;
  return h(
    "span",
    { class: isReduced ? "price reduced" : "price" },
    h("b", {}, format.money(now)),
    isReduced && h("s", {}, format.money(before)),
  );
}

/**
 * @param {Api.Line} line
 * @param {Api.QuoteLine | undefined} priced Absent if the line has no price.
 * @param {Child[]} children
 */
export function lineItem(line, priced, ...children) {
  const title = priced?.title ?? line.sku;
  const options = Object.entries(line.options ?? {}).map(
    ([name, value]) => `${label(name)}: ${label(value)}`,
  );
  const heading = h("div", { class: "heading" }, h("h3", {}, title), priced && linePrice(priced));
  const about = h("div", {}, heading, h("small", {}, options.join(" · ")), children);
  const look = lookOf(line.sku).get() ?? { title };
  return h("li", { class: "line" }, picture(look.title, look.image), about);
}

/** @param {Api.Quote | Api.OrderView} quote */
export function lineList(quote) {
  const items = quote.lines.map((line) =>
    lineItem(line, line, h("small", {}, `${t("Quantity")}: ${format.number(line.quantity)}`)),
  );
  return h("ul", { class: "lines" }, items);
}
