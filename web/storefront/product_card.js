import { path } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { link } from "../shared/router.js";
import { badge } from "../shared/widgets.js";
import { picture } from "./artwork.js";
import { price } from "./quote.js";
import { format } from "./shop.js";
import { label, t } from "./words.js";

/** @param {Api.ProductCard} product */
export function productCard(product) {
  const { handle, title, image, brand, category, per } = product;
  const cost = product.price !== null && [
    price(product.price, product.regular_price ?? undefined),
    per > 1 && h("small", {}, ` / ${t("{count} units", { count: format.number(per) })}`),
  ];
  return h(
    "li",
    {},
    h(
      "a",
      { class: "product", href: link(path`/products/${handle}`) },
      h("div", { class: "frame" }, picture(title, image), flash(product)),
      h("small", {}, brand ?? label(category ?? "")),
      h("h3", {}, title),
      h("p", {}, cost),
    ),
  );
}

/** @param {Api.ProductCard} product */
export function flash({ in_stock, price: now, regular_price: before }) {
  if (!in_stock) return badge("plain", t("Sold out"));
  if (now === null || !before || now >= before) return null;
  return badge("bad", t("{percent}% off", { percent: format.number(100 - (100 * now) / before) }));
}
