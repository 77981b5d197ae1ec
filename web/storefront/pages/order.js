// An order's own page. E-mails link here, with the token that opens this one order.
import { path } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { ask } from "../../shared/forms.js";
import { poll, redraw } from "../../shared/router.js";
import { card, facts, icon, notice, statusBadge } from "../../shared/widgets.js";
import { cart, refreshCart } from "../cart.js";
import { goToBank } from "../payment.js";
import { lineList, totals } from "../quote.js";
import { asBuyer } from "../session.js";
import { format } from "../shop.js";
import { explain, refusalText, statusText, t } from "../words.js";

/** @import { Visit } from "../../shared/router.js" */

const JOURNEY = ["placed", "paid", "shipped", "delivered"];

/** Most changes come within a second or two. @param {number} turn */
const slowingDown = (turn) => Math.min(300 * 1.3 ** turn, 30_000);

/** @param {Visit} visit */
export async function orderPage({ id, query, signal }) {
  const token = query.get("token");
  const access = token ? { token } : {};
  const route = path`/v1/orders/${id}`;
  const page = h("div", { class: "stack" });
  let shown = "";

  async function look() {
    /** @type {Api.OrderView} */
    const order = await asBuyer("GET", route, { ...access, signal });
    if (JSON.stringify(order) === shown) return;
    shown = JSON.stringify(order);
    fill(page, orderView(order, token, cancel));
  }

  function cancel() {
    const submit = () => asBuyer("POST", `${route}/cancel`, access).then(redraw);
    ask(
      {
        title: t("Cancel this order?"),
        yes: t("Yes, cancel it"),
        no: t("Keep it"),
        submit,
        explain,
      },
      h("p", {}, t("All that you have paid will be returned.")),
    );
  }

  await look();
  // What was ordered leaves the cart by event, a moment after the order is placed.
  poll(signal, slowingDown, () => Promise.all([look(), cart?.lines.length && refreshCart()]));
  return page;
}

/** @param {Api.OrderView} order @param {string | null} token @param {() => void} cancel */
function orderView(order, token, cancel) {
  const isNew = ["placed", "paid"].includes(order.status);
  const { shipment } = order;
  const tracking = shipment?.status !== "voided" && shipment?.tracking_code;
  const details = facts([
    [t("Order number"), order.number],
    [t("Date"), format.time(order.created_at)],
    [t("Carrier"), tracking && shipment.carrier],
    [
      t("Tracking code"),
      tracking && h("a", { href: shipment.tracking_url }, h("code", {}, tracking)),
    ],
    [t("Refunded"), order.refunded > 0 && format.money(order.refunded)],
  ]);
  const cancelButton = order.cancellable && h("button", { onclick: cancel }, t("Cancel the order"));

  return [
    h(
      "div",
      { class: "row" },
      h("h1", {}, t(isNew ? "Thank you for your order" : "Your order")),
      statusBadge(order.status, statusText(order.status)),
    ),
    news(order, token),
    JOURNEY.includes(order.status) && journey(order.status),
    h(
      "div",
      { class: "split" },
      card(null, lineList(order), totals(order)),
      card(t("Details"), details, cancelButton),
    ),
  ];
}

/** @param {Api.OrderView} order @param {string | null} token */
function news(order, token) {
  if (order.status === "requires_action") {
    const onclick = () => goToBank(order, token);
    const toBank = order.next_action?.url && h("button", { onclick }, t("Go to your bank"));
    const waiting = t("We are waiting for your bank to confirm the payment.");
    return notice("warn", h("div", { class: "row apart" }, waiting, toBank));
  }
  if (order.status === "failed") {
    const again = h("a", { class: "button", href: "#/checkout" }, t("Try again"));
    const failure = t("The payment was not completed, and nothing was charged.");
    return notice("bad", h("div", { class: "row apart" }, failure, again));
  }
  if (order.status === "cancelled")
    return notice("plain", t("All that you have paid will be returned."));
  return Boolean(order.cancel_refused) && notice("warn", refusalText({ code: "too_late" }));
}

/** @param {string} status */
function journey(status) {
  const steps = JOURNEY.map((step, index) =>
    h(
      "li",
      { class: index <= JOURNEY.indexOf(status) && "done" },
      h("span", {}, icon("check")),
      statusText(step),
    ),
  );
  return h("ol", { class: "card journey" }, steps);
}
