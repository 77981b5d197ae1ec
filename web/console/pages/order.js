// What happened to an order, or to whatever else an id leads to.
import { ApiError, path } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { inWords } from "../../shared/format.js";
import { link } from "../../shared/router.js";
import { card, facts, notice, table } from "../../shared/widgets.js";
import { orderActions } from "../order_actions.js";
import { duration, live, status, warnings } from "../parts.js";
import { asStaff, format } from "../staff.js";
import { timeline } from "../timeline.js";
import { letterTable } from "./dead_letters.js";

/** @import { Visit } from "../../shared/router.js" */
/** @typedef {{ order?: Api.StaffOrderView, trace?: Api.TraceReport, actions?: Api.StaffActed[] }} Case */

const INTERVAL = 1_000;

/** @param {Visit} visit */
export function orderPage({ id, query, signal }) {
  const reveal = query.has("reveal");
  const toggle = () =>
    h(
      "a",
      { href: link(path`/orders/${id}`, { reveal: reveal ? null : true }) },
      reveal ? "Mask personal data" : "Show personal data",
    );

  /** @returns {Promise<Case>} */
  async function load() {
    try {
      /** @type {Api.TraceReport} */
      const trace = await asStaff("GET", path`/traces/${id}`, {
        query: { reveal },
        signal,
        patience: 0,
      });
      const subject = trace.order?.id ?? id;
      const { items } = await asStaff("GET", "/staff-actions", { query: { subject }, signal });
      return { order: trace.order, trace, actions: items };
    } catch (error) {
      // Orders can be read, refunded and cancelled while the trace service is down.
      if (!(error instanceof ApiError && error.isInDoubt)) throw error;
      return { order: await asStaff("GET", path`/orders/${id}`, { signal }) };
    }
  }

  return live(signal, INTERVAL, load, ({ order, trace, actions = [] }) => [
    h(
      "div",
      { class: "row apart" },
      h(
        "div",
        { class: "row" },
        h("h1", {}, order ? `Order ${order.number}` : "Trace"),
        order && status(order.status),
      ),
      h("div", { class: "row" }, trace && toggle(), order && orderActions(order)),
    ),
    trace
      ? verdict(trace)
      : notice("warn", "The trace service does not answer, so this is only order's own record."),
    h(
      "div",
      { class: order && "split" },
      h(
        "div",
        { class: "stack" },
        trace && happenings(trace),
        order && goods(order),
        history(actions),
      ),
      order && h("div", { class: "stack" }, money(order), buyer(order)),
    ),
  ]);
}

/** @param {Api.TraceReport} trace */
function verdict({ summary, settled, dead_letters, lag, warnings: doubts }) {
  const tone = dead_letters.length > 0 ? "bad" : settled ? "good" : "warn";
  const behind = lag?.seconds > 1 ? [`The trace itself is ${duration(lag.seconds)} behind.`] : [];
  return [notice(tone, h("b", { id: "verdict" }, summary)), warnings([...doubts, ...behind])];
}

/** @param {Api.TraceReport} trace */
function happenings(trace) {
  const jobs = table(trace.jobs, [
    ["Service", ({ service }) => service],
    ["Job", ({ kind }) => kind],
    ["Runs", ({ running, run_at }) => (running ? "Now" : format.time(run_at))],
    ["Failures", ({ failures }) => failures, "number"],
  ]);
  return [
    trace.dead_letters.length > 0 && card("Dead letters", letterTable(trace.dead_letters)),
    card("Timeline", timeline(trace)),
    trace.jobs.length > 0 && card("Jobs", jobs),
  ];
}

/** @param {Api.StaffOrderView} order */
function goods({ lines, refunds }) {
  /** @param {Api.QuoteLine} line */
  const about = ({ sku, options, metadata }) =>
    [sku, ...Object.entries({ ...options, ...metadata }).map((pair) => pair.join(": "))].join(
      " · ",
    );
  const lineTable = table(lines, [
    ["Product", (line) => [h("div", {}, line.title), h("small", {}, about(line))]],
    ["Quantity", ({ quantity }) => format.number(quantity), "number"],
    ["Total", ({ total }) => format.money(total), "number"],
  ]);
  const refundTable = table(refunds, [
    ["Asked", ({ created_at }) => format.time(created_at)],
    ["Reason", ({ reason, error }) => [h("div", {}, reason), h("small", {}, error)]],
    ["State", (refund) => status(refund.status)],
    ["Amount", ({ amount }) => format.money(amount), "number"],
  ]);
  return [card("Lines", lineTable), refunds.length > 0 && card("Refunds", refundTable)];
}

/** @param {Api.StaffActed[]} actions */
function history(actions) {
  const rows = table(actions, [
    ["When", ({ at }) => format.time(at)],
    ["Who", ({ by }) => by],
    ["What", ({ action, detail }) => [inWords(action), " ", h("small", {}, detail)]],
    ["Why", ({ reason }) => reason],
  ]);
  return actions.length > 0 && card("Staff actions", rows);
}

/** @param {Api.StaffOrderView} order */
function money(order) {
  /** @param {number} amount */
  const unlessZero = (amount) => amount !== 0 && format.money(amount);
  const rows = [
    ["Subtotal", format.money(order.subtotal)],
    ["Coupon", order.coupon],
    ["Discount", unlessZero(-order.discount)],
    ["Shipping", format.money(order.shipping)],
    ["Tax", unlessZero(order.tax)],
    ["Refunded", unlessZero(order.refunded)],
    ["Total", format.money(order.total)],
  ];
  return card(
    order.payment_kind ? `Payment by ${order.payment_kind}` : "Payment",
    facts(rows, "totals"),
  );
}

/** @param {Api.StaffOrderView} order */
function buyer(order) {
  const { shipment, shipping_address: to } = order;
  const address = [
    to?.name,
    to?.line1,
    to?.line2,
    to?.district,
    to?.postal_code,
    to?.city,
    to?.country,
  ];
  const rows = [
    ["Created", format.time(order.created_at)],
    ["E-mail", order.email],
    ["Address", address.filter(Boolean).join(", ")],
    ["Method", order.shipping_method],
    ["Parcel", shipment && inWords(shipment.status)],
    [
      "Tracking",
      shipment?.tracking_code && h("a", { href: shipment.tracking_url }, shipment.tracking_code),
    ],
    ["Failure", order.failure?.detail],
    ["Cancelled by", [order.cancelled_by, order.cancel_reason].filter(Boolean).join(": ")],
    ["Id", h("code", {}, order.id)],
  ];
  return card("Details", facts(rows));
}
