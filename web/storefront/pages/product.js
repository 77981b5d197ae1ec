// A product's page: pick a variant, its options and a quantity, and see what that costs.
import { path } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { field, form } from "../../shared/forms.js";
import { link } from "../../shared/router.js";
import { notice, toast } from "../../shared/widgets.js";
import { lookOf, picture } from "../artwork.js";
import { addLine } from "../cart.js";
import { flash } from "../product_card.js";
import { linePrice } from "../quote.js";
import { asBuyer } from "../session.js";
import { format, shop } from "../shop.js";
import { explain, label, t } from "../words.js";

/** @import { Visit } from "../../shared/router.js" */

/** @param {Visit} visit */
export async function productPage({ id, signal }) {
  /** @type {Api.ProductView} */
  const product = await asBuyer("GET", path`/v1/products/${id}`, { signal });
  const { title, category, description } = product;
  const trail = h(
    "nav",
    { class: "row muted" },
    h("a", { href: "#/" }, t("All products")),
    category &&
      ["/", h("a", { href: link("/", { category }) }, label(category))].map((part) =>
        h("span", {}, part),
      ),
  );
  const about = h(
    "div",
    { class: "stack" },
    h("h1", {}, title),
    description && h("p", { class: "description" }, description),
    product.variants.length > 0
      ? variantPicker(product)
      : notice("plain", t("This product is no longer for sale.")),
  );
  return h(
    "div",
    { class: "stack" },
    trail,
    h("div", { class: "showcase" }, gallery(product), about),
  );
}

/** @param {Api.ProductView} product */
function gallery(product) {
  const { title, images } = product;
  const frame = h("div", { class: "frame" });
  /** @param {string} [image] */
  const show = (image) => fill(frame, picture(title, image), flash(product));
  show(images[0]);
  const thumbnails = images.map((image, index) =>
    h(
      "button",
      { "aria-label": `${title} ${index + 1}`, onclick: () => show(image) },
      picture(title, image),
    ),
  );
  return h(
    "div",
    { class: "stack gallery" },
    frame,
    images.length > 1 && h("div", { class: "row" }, thumbnails),
  );
}

/** @param {Api.ProductView} product */
function variantPicker(product) {
  const { variants } = product;
  const first = variants.find((variant) => variant.in_stock) ?? variants[0];
  const details = h("div", {}, configurator(first, product));
  const chips = variants.map((variant) =>
    chip(Object.values(variant.attributes ?? {}).join(" / ") || variant.title, {
      name: "variant",
      checked: variant === first,
      onchange: () => fill(details, configurator(variant, product)),
    }),
  );
  const title = Object.keys(first.attributes ?? {}).join(" / ") || t("Variants");
  return [variants.length > 1 && chipGroup(title, chips), details];
}

/** @param {Api.ProductVariant} variant @param {Api.ProductView} product */
function configurator({ sku, sheet, in_stock }, { title, image }) {
  const options = { ...sheet.defaults };
  for (const name of sheet.required_options ?? [])
    options[name] ??= Object.keys(sheet.options?.[name] ?? {})[0];

  const step = sheet.quantity_step ?? 1;
  const least = Math.ceil((sheet.min_quantity ?? 1) / step) * step;
  const quantity = h("input", {
    name: "quantity",
    type: "number",
    required: true,
    min: least,
    max: sheet.max_quantity ?? 10_000_000,
    step,
    value: least,
    oninput: () => showPrice(),
  });
  const line = () => ({ sku, quantity: quantity.valueAsNumber, options });
  const live = h("output", { class: "live" });
  const showPrice = livePrice(live, quantity, line);

  async function submit() {
    await addLine(line());
    lookOf(sku).set({ title, image });
    toast(t("Added to your cart."), h("a", { href: "#/cart" }, t("View the cart")));
  }

  const tiers = (sheet.tiers ?? [])
    .filter(({ from }) => from > least)
    .map(({ from }) => {
      const onclick = () => {
        quantity.valueAsNumber = Math.ceil(from / step) * step;
        showPrice();
      };
      return h("button", { type: "button", class: "chip", onclick }, format.number(from));
    });

  showPrice();
  return form(
    { submit, explain },
    optionGroups(sheet, options, showPrice),
    h("div", { class: "row quantity" }, field(t("Quantity"), quantity), tiers),
    h(
      "div",
      { class: "card buy" },
      live,
      h(
        "button",
        { class: "primary large", disabled: !in_stock },
        t(in_stock ? "Add to cart" : "Sold out"),
      ),
    ),
  );
}

/**
 * Keeps `options` up to date, and greys out each value that the other choices forbid.
 * @param {Api.PriceSheet} sheet
 * @param {Record<string, string>} options
 * @param {() => void} changed
 */
function optionGroups(sheet, options, changed) {
  /** @param {Record<string, string>} chosen */
  const isForbidden = (chosen) =>
    (sheet.forbidden ?? []).some((rule) =>
      Object.entries(rule).every(([name, value]) => chosen[name] === value),
    );

  const groups = Object.entries(sheet.options ?? {}).map(([name, values]) => {
    const chips = cheapestFirst(values, sheet.price).map((value) => {
      function onchange() {
        options[name] = value;
        greyOut();
        changed();
      }
      return chip(label(value), { name, value, checked: options[name] === value, onchange });
    });
    return chipGroup(label(name), chips);
  });

  function greyOut() {
    for (const radio of groups.flatMap((group) => [...group.querySelectorAll("input")]))
      radio.disabled = isForbidden({ ...options, [radio.name]: radio.value });
  }
  greyOut();
  return h("div", { class: "options", hidden: groups.length === 0 }, groups);
}

/**
 * The API lists an option's values by name.
 * @param {Record<string, Api.OptionEffect>} values
 * @param {number} price
 */
function cheapestFirst(values, price) {
  /** @param {Api.OptionEffect} effect */
  const cost = ({ factor = 1, add = 0, setup = 0 }) => price * factor + add + setup;
  return Object.keys(values).sort((one, other) => cost(values[one]) - cost(values[other]));
}

/**
 * Gives the function that asks for the price. A newer question ends the older one, so a slow
 * answer never replaces a later one.
 *
 * @param {HTMLOutputElement} output
 * @param {HTMLInputElement} input
 * @param {() => Api.Line} line
 */
function livePrice(output, input, line) {
  let asking = new AbortController();
  return async () => {
    asking.abort();
    const { signal } = (asking = new AbortController());
    if (!input.validity.valid) return fill(output, h("small", {}, input.validationMessage));

    const { sku, quantity, options } = line();
    try {
      /** @type {Api.Quote} */
      const quote = await asBuyer("GET", "/v1/quote", {
        query: { ...options, sku, quantity },
        signal,
      });
      const [priced] = quote.lines;
      const each = t("{price} each", {
        price: format.money((priced.subtotal - priced.discount) / quantity),
      });
      const tax = t(shop.prices_include_tax ? "Tax included" : "Before tax");
      fill(output, linePrice(priced), h("small", {}, quantity > 1 && `${each} · `, tax));
    } catch (error) {
      if (!signal.aborted) fill(output, h("small", { class: "complaint" }, explain(error)));
    }
  };
}

/** @param {string} text @param {import("../../shared/dom.js").Attributes} attributes */
function chip(text, attributes) {
  return h("label", { class: "chip" }, h("input", { type: "radio", ...attributes }), text);
}

/** @param {string} title @param {HTMLElement[]} chips */
function chipGroup(title, chips) {
  return h("fieldset", {}, h("legend", {}, title), h("div", { class: "chips" }, chips));
}
