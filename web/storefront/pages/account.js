import { h } from "../../shared/dom.js";
import { go } from "../../shared/router.js";
import { card, facts, pagedList, statusBadge, table } from "../../shared/widgets.js";
import { refreshCart } from "../cart.js";
import { orderLink } from "../payment.js";
import { asBuyer, isSignedIn, signOut } from "../session.js";
import { format } from "../shop.js";
import { explain, statusText, t } from "../words.js";
import { draft } from "./checkout_fields.js";
import { signInPage } from "./sign_in.js";

/** @import { Visit } from "../../shared/router.js" */

/** @param {Visit} visit */
export async function accountPage(visit) {
  if (!isSignedIn()) return signInPage(visit);

  /** @type {(cursor?: string) => Promise<Api.CustomerOrderList>} */
  const load = (cursor) => asBuyer("GET", "/v1/me/orders", { query: { cursor, limit: 20 } });
  /** @type {[Api.Customer, Api.CustomerOrderList]} */
  const [me, first] = await Promise.all([asBuyer("GET", "/v1/me"), load()]);
  const orders = pagedList({ first, load, draw: orderTable, more: t("Show more"), explain });
  const details = facts([
    [t("E-mail"), me.email],
    [t("Points"), format.number(me.points)],
  ]);

  return h(
    "div",
    { class: "stack" },
    h("h1", {}, t("My account")),
    h(
      "div",
      { class: "split" },
      card(t("My orders"), orders),
      card(t("Details"), details, h("button", { onclick: leave }, t("Sign out"))),
    ),
  );
}

/** @param {Api.CustomerOrder[]} orders */
function orderTable(orders) {
  if (orders.length === 0) return h("p", { class: "muted" }, t("You have no orders yet."));
  return table(orders, [
    [t("Order number"), (order) => h("a", { href: orderLink(order.id) }, order.number)],
    [t("Date"), (order) => format.time(order.placed_at)],
    [t("Status"), (order) => statusBadge(order.status, statusText(order.status))],
    [t("Total"), (order) => format.money(order.total), "number"],
  ]);
}

async function leave() {
  await signOut();
  draft.set(null);
  go("#/");
  await refreshCart();
}
