// What staff can do to an order. Each asks first, and the service has the last word.
import { ApiError, newKey, path } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { ask, field } from "../shared/forms.js";
import { redraw } from "../shared/router.js";
import { toast } from "../shared/widgets.js";
import { reasonField } from "./parts.js";
import { asStaff, explain, format } from "./staff.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Values } from "../shared/forms.js" */

/** @type {[string, string[], (order: Api.StaffOrderView) => void][]} */
const ACTIONS = [
  ["Refund", ["paid", "shipped", "delivered"], refund],
  ["Cancel", ["requires_action", "placed", "paid"], cancel],
  ["Dispatch", ["paid"], dispatch],
];

/** @param {Api.StaffOrderView} order */
export function orderActions(order) {
  return ACTIONS.filter(([, statuses]) => statuses.includes(order.status)).map(([title, , act]) =>
    h(
      "button",
      { disabled: act === refund && order.refundable === 0, onclick: () => act(order) },
      title,
    ),
  );
}

/** @param {Api.StaffOrderView} order */
function refund(order) {
  // One key for the dialog: pressing the button again after a lost answer refunds only once.
  const key = newKey();
  /** @param {Values} values */
  const send = (values) =>
    asStaff("POST", path`/orders/${order.id}/refunds`, { key, body: refundOf(order, values) });

  const lines = order.lines.map(({ title, quantity }, line) =>
    h(
      "label",
      { class: "units" },
      `${title} (of ${format.number(quantity)})`,
      h("input", { name: `line-${line}`, type: "number", min: 0, max: quantity, placeholder: 0 }),
    ),
  );
  const restock = h("input", { name: "restock", type: "checkbox" });
  confirm(
    {
      title: `Refund order ${order.number}`,
      yes: "Refund",
      done: "The refund is on its way.",
      send,
    },
    field(`Amount, up to ${format.money(order.refundable)}`, {
      name: "amount",
      inputmode: "decimal",
      autocomplete: "off",
    }),
    h("fieldset", { class: "stack" }, h("legend", {}, "Or units"), lines),
    order.status !== "paid" && h("label", { class: "row" }, restock, "Put the units back in stock"),
    reasonField(true),
  );
}

/** @param {Api.StaffOrderView} order @param {Values} values @returns {Api.OrderRefundRequest} */
function refundOf(order, values) {
  const lines = order.lines
    .map((_, line) => ({ line, quantity: Number(values[`line-${line}`]) }))
    .filter(({ quantity }) => quantity > 0);
  if (lines.length > 0 && !values.amount)
    return { lines, restock: "restock" in values, reason: values.reason };

  const amount = format.parseMoney(values.amount);
  if (amount && lines.length === 0) return { amount, reason: values.reason };
  const detail = "Give either an amount, such as 12.50, or units.";
  throw new ApiError(422, { errors: [{ pointer: "/amount", detail }] });
}

/** @param {Api.StaffOrderView} order */
function cancel(order) {
  /** @param {Values} body */
  const send = (body) => asStaff("POST", path`/orders/${order.id}/cancel`, { body });
  confirm(
    {
      title: `Cancel order ${order.number}`,
      yes: "Cancel the order",
      done: "The cancel is on its way.",
      send,
    },
    h(
      "p",
      {},
      "What is left of the payment goes back, the label is voided and the stock is freed.",
    ),
    reasonField(true),
  );
}

/** @param {Api.StaffOrderView} order */
function dispatch(order) {
  /** @param {Values} body */
  const send = (body) => asStaff("POST", path`/shipments/${order.id}/dispatch`, { body });
  confirm(
    {
      title: `Dispatch order ${order.number}`,
      yes: "Dispatch",
      done: "The parcel is dispatched.",
      send,
    },
    h("p", {}, "It cannot be cancelled afterwards. Leave these empty to use the label's."),
    field("Tracking code", { name: "tracking_code", maxlength: 128 }),
    field("Carrier", { name: "carrier", maxlength: 128 }),
  );
}

/**
 * @param {{ title: string, yes: string, done: string, send: (values: Values) => Promise<unknown> }} action
 * @param {Child[]} fields
 */
function confirm({ title, yes, done, send }, ...fields) {
  /** @param {Values} values */
  async function submit(values) {
    await send(values);
    toast(done);
    redraw();
  }
  ask({ title, yes, no: "Back", submit, explain }, fields);
}
