// Order search. An id goes straight to its trace, which also finds checkouts that failed.
import { h } from "../../shared/dom.js";
import { inWords } from "../../shared/format.js";
import { field, form, select } from "../../shared/forms.js";
import { go, link } from "../../shared/router.js";
import { card, notice, pagedList, table } from "../../shared/widgets.js";
import { status, traceLink } from "../parts.js";
import { asStaff, explain, format } from "../staff.js";

/** @import { Values } from "../../shared/forms.js" */
/** @import { Visit } from "../../shared/router.js" */

/** @type {Api.SaleStatus[]} */
const STATUSES = ["placed", "paid", "shipped", "delivered", "cancelled"];

/** @param {Visit} visit */
export async function ordersPage({ query, signal }) {
  const { q = "", status, from, to } = Object.fromEntries(query);
  const filters = { [q.includes("@") ? "email" : "number"]: q, status, from, to };
  /** @type {(cursor?: string) => Promise<Api.FoundOrders>} */
  const load = (cursor) => asStaff("GET", "/orders", { query: { ...filters, cursor }, signal });

  // The form stays usable while report is down, because traces do not depend on it.
  const results = await load().then(
    (first) =>
      first.items.length > 0
        ? pagedList({ first, load, draw: orderTable, more: "Show more", explain })
        : nothingFound(q),
    (error) => !signal.aborted && notice("bad", explain(error)),
  );
  return h(
    "div",
    { class: "stack" },
    h("h1", {}, "Orders"),
    searchForm(query),
    card(null, results),
  );
}

/** @param {URLSearchParams} query */
function searchForm(query) {
  /** @param {Values} values */
  function submit(values) {
    const q = values.q.trim();
    const isId = q !== "" && !q.includes("@") && !/^#?\d+$/.test(q);
    go(isId ? traceLink(q) : link("/", { ...values, q }));
  }
  const statuses = [["", "Any"], ...STATUSES.map((each) => [each, inWords(each)])];
  const placeholder = "Number, e-mail, or an order, correlation or event id";
  return form(
    { submit, explain, kind: "filters" },
    field("Find", { id: "find", name: "q", type: "search", value: query.get("q"), placeholder }),
    field("Status", select({ name: "status" }, statuses, query.get("status"))),
    field("From", { name: "from", type: "date", value: query.get("from") }),
    field("To", { name: "to", type: "date", value: query.get("to") }),
    h("button", { class: "primary" }, "Search"),
  );
}

/** @param {Api.FoundOrder[]} orders */
function orderTable(orders) {
  return table(orders, [
    ["Order", ({ id, number }) => h("a", { href: traceLink(id) }, h("b", {}, number))],
    ["Placed", ({ placed_at }) => format.time(placed_at)],
    ["Buyer", ({ name, email }) => [name, " ", h("small", {}, email)]],
    ["Status", (order) => status(order.status)],
    ["Refunded", ({ refunded }) => refunded > 0 && format.money(refunded), "number"],
    ["Total", ({ total }) => format.money(total), "number"],
  ]);
}

/** @param {string} q */
function nothingFound(q) {
  const trace = /^#?\d+$/.test(q) && h("a", { href: traceLink(q.replace("#", "")) }, `Trace ${q}`);
  return h("p", { class: "muted" }, "No placed order matches. ", trace);
}
