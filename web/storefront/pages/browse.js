// The front page, categories and search: one list, whose filters are in the address.
import { request } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { select } from "../../shared/forms.js";
import { go, link } from "../../shared/router.js";
import { message, notice, pagedList } from "../../shared/widgets.js";
import { artwork } from "../artwork.js";
import { productCard } from "../product_card.js";
import { asBuyer } from "../session.js";
import { format, shop } from "../shop.js";
import { explain, label, t } from "../words.js";

/** @import { Visit } from "../../shared/router.js" */
/** @typedef {Record<string, string[]>} Filters */

const FILTERS = ["q", "category", "brand", "tag", "attribute", "in_stock", "on_sale", "sort"];

/** @param {Visit} visit */
export async function browsePage({ query, signal }) {
  /** @type {Filters} */
  const filters = Object.fromEntries(FILTERS.map((name) => [name, query.getAll(name)]));
  /** @type {(cursor?: string) => Promise<Api.ProductPage>} */
  const load = (cursor) =>
    asBuyer("GET", "/v1/products", { query: { ...filters, cursor }, signal });
  /** @type {[Api.CategoryPage, Api.ProductPage]} */
  const [categories, first] = await Promise.all([
    request("GET", "/v1/categories", { signal }),
    load(),
  ]);

  const [[q], [category]] = [filters.q, filters.category];
  const title = q ? t("Results for “{q}”", { q }) : category ? label(category) : t("All products");
  const isFront = !q && !category;
  const count = t(first.total === 1 ? "1 product" : "{count} products", {
    count: format.number(first.total),
  });
  const heading = h(
    "div",
    { class: "row" },
    h(isFront ? "h2" : "h1", {}, title),
    h("small", {}, count),
  );

  return h(
    "div",
    { class: "stack browse" },
    isFront && hero(),
    categoryLinks(categories.items, category, q),
    h(
      "div",
      { class: "row apart" },
      heading,
      h("div", { class: "row" }, facets(first.facets, filters), sorting(filters)),
    ),
    first.approximate && notice("plain", t("Nothing matches exactly. These come close.")),
    first.items.length > 0
      ? pagedList({ first, load, draw: grid, more: t("Show more"), explain })
      : message(t("Nothing matches"), h("a", { href: "#/" }, t("Browse the products"))),
  );
}

/** @param {Api.ProductCard[]} products */
function grid(products) {
  return h("ul", { class: "products" }, products.map(productCard));
}

function hero() {
  const words = h(
    "div",
    { class: "stack" },
    h("h1", {}, t("Make it yours at {shop}", { shop: shop.name })),
    h("p", {}, t("Choose the details, and see the price as you go.")),
    h("a", { class: "button", href: link("/", { on_sale: true }) }, t("See the offers")),
  );
  return h(
    "section",
    { class: "hero" },
    words,
    h("div", { class: "fan" }, ["tote bag", "posters", "a mug"].map(artwork)),
  );
}

/** @param {Api.Category[]} categories @param {string} [current] @param {string} [q] */
function categoryLinks(categories, current = "", q = "") {
  const links = ["", ...categories.map(({ name }) => name)].map((category) =>
    h(
      "a",
      {
        class: "chip",
        href: link("/", { q, category }),
        "aria-current": category === current && "page",
      },
      category ? label(category) : t("All"),
    ),
  );
  return h("nav", { class: "categories", "aria-label": t("Categories") }, links);
}

/** @param {Filters} filters */
function sorting(filters) {
  const orders = [
    ["", t(filters.q.length > 0 ? "Best match" : "By name")],
    ["price_asc", t("Lowest price")],
    ["price_desc", t("Highest price")],
    ["newest", t("Newest")],
  ];
  const onchange = () => go(link("/", { ...filters, sort: menu.value }));
  const menu = select({ id: "sort", "aria-label": t("Sort"), onchange }, orders, filters.sort[0]);
  return menu;
}

/** @param {Api.ProductFacets} counted @param {Filters} filters */
function facets(counted, filters) {
  /** @param {string} name @param {string} value @param {string} text @param {number} [count] */
  function tick(name, value, text, count) {
    const checked = filters[name].includes(value);
    const others = filters[name].filter((each) => each !== value);
    const onchange = () =>
      go(link("/", { ...filters, [name]: checked ? others : [...others, value] }));
    const box = h("input", { id: `${name}-${value}`, type: "checkbox", checked, onchange });
    return h("label", { class: "tick" }, box, text, count && h("small", {}, format.number(count)));
  }

  /** @param {"brand" | "tag" | "attribute"} name @param {string} title */
  function menu(name, title) {
    // A ticked value stays, to be unticked, even when nothing has it any more.
    const counts = new Map(
      filters[name].map((value) => [value, /** @type {number | undefined} */ (undefined)]),
    );
    for (const { value, count } of counted[name]) counts.set(value, count);
    const ticks = [...counts].map(([value, count]) =>
      tick(name, value, value.replace(":", ": "), count),
    );
    const chosen = filters[name].length;
    const summary = h("summary", { class: "button" }, title, chosen > 0 && ` (${chosen})`);
    return (
      ticks.length > 0 &&
      h("details", { class: "facet", name: "facet" }, summary, h("div", { class: "card" }, ticks))
    );
  }

  return [
    tick("on_sale", "true", t("On offer")),
    tick("in_stock", "true", t("In stock")),
    menu("brand", t("Brand")),
    menu("tag", t("Tags")),
    menu("attribute", t("Variants")),
  ];
}
