// Small parts that the storefront and the console both show.
import { fill, h, slot, svg } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @typedef {"good" | "warn" | "bad" | "plain"} Tone */

const TOAST_TIME = 5_000;

/** @type {Record<string, Tone>} */
const STATUS_TONES = {
  paid: "good",
  shipped: "good",
  delivered: "good",
  succeeded: "good",
  pending: "warn",
  requires_action: "warn",
  cancelling: "warn",
  failed: "bad",
};

const ICONS = {
  bag: "M5 8h14l1 13H4zM9 11V6a3 3 0 0 1 6 0v5",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21c0-8 16-8 16 0",
  search: "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l5 5",
  check: "M5 13l4 4L19 7",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/** @param {Tone} tone @param {Child[]} children */
export function notice(tone, ...children) {
  return h("div", { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" }, children);
}

/** @param {Tone} tone @param {Child} text */
export function badge(tone, text) {
  return h("span", { class: `badge ${tone}` }, text);
}

/** @param {string} status @param {string} label */
export function statusBadge(status, label) {
  return badge(STATUS_TONES[status] ?? "plain", label);
}

/** @param {Child[]} children */
export function toast(...children) {
  const message = h("div", { class: "toast" }, children);
  fill(slot("toasts"), message);
  setTimeout(() => message.remove(), TOAST_TIME);
}

/** @param {Child} title @param {Child[]} children */
export function card(title, ...children) {
  return h("section", { class: "card stack" }, title && h("h2", {}, title), children);
}

/** A page that has only one thing to say. @param {string} title @param {Child[]} children */
export function message(title, ...children) {
  return h("div", { class: "message stack" }, h("h1", {}, title), children);
}

/**
 * Names with their values. Rows without a value are left out.
 * @param {Child[][]} rows
 * @param {string} [kind]
 */
export function facts(rows, kind = "") {
  const shown = rows.filter(([, value]) => value);
  return h(
    "dl",
    { class: `facts ${kind}` },
    shown.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {[string, (item: Item) => Child, "number"?][]} columns
 */
export function table(items, columns) {
  const headings = columns.map(([heading, , kind]) => h("th", { class: kind }, heading));
  const rows = items.map((item) =>
    h(
      "tr",
      {},
      columns.map(([, cell, kind]) => h("td", { class: kind }, cell(item))),
    ),
  );
  const content = h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
  return h("div", { class: "scrolls" }, content);
}

/**
 * A list of the API, which grows by a page when the button is pressed.
 *
 * @template Item
 * @param {object} list
 * @param {{ items: Item[], next_cursor: string | null }} list.first
 * @param {(cursor: string) => Promise<{ items: Item[], next_cursor: string | null }>} list.load
 * @param {(items: Item[]) => Child} list.draw
 * @param {string} list.more The button's label.
 * @param {(error: unknown) => string} list.explain
 */
export function pagedList({ first, load, draw, more, explain }) {
  let { items, next_cursor: cursor } = first;
  const shown = h("div", {}, draw(items));
  const button = h("button", { class: "more", hidden: !cursor, onclick }, more);

  async function onclick() {
    button.disabled = true;
    try {
      const page = await load(cursor ?? "");
      [items, cursor] = [[...items, ...page.items], page.next_cursor];
      fill(shown, draw(items));
      button.hidden = !cursor;
    } catch (error) {
      toast(explain(error));
    }
    button.disabled = false;
  }
  return h("div", { class: "stack" }, shown, button);
}
