import { h } from "../../shared/dom.js";
import { redraw } from "../../shared/router.js";
import { card, message, notice, toast } from "../../shared/widgets.js";
import { refreshCart, removeLine, setQuantity } from "../cart.js";
import { lineItem, totals } from "../quote.js";
import { format } from "../shop.js";
import { explain, refusalText, t } from "../words.js";

export async function cartPage() {
  const cart = await refreshCart();
  if (!cart?.lines.length) return emptyCart();

  const items = cart.lines.map((line) =>
    lineItem(line, cart.quote.lines[line.quote_line], lineControls(line), lineFlag(line)),
  );
  // The coupon and the shipping method are mended at checkout; lines are mended here.
  const checkOut = cart.lines.some((line) => line.flag)
    ? notice("warn", t("Please change the marked lines before you check out."))
    : h("a", { class: "button primary", href: "#/checkout" }, t("Check out"));

  return h(
    "div",
    { class: "stack" },
    h("h1", {}, t("Cart")),
    h(
      "div",
      { class: "split" },
      card(null, h("ul", { class: "lines roomy" }, items)),
      card(t("Summary"), totals(cart.quote), checkOut),
    ),
  );
}

export function emptyCart() {
  const browse = h("a", { class: "button primary", href: "#/" }, t("Browse the products"));
  return message(t("Your cart is empty"), browse);
}

/** @param {Api.CartLine} line */
function lineControls(line) {
  /** @type {HTMLInputElement} */
  const quantity = h("input", {
    id: `quantity-${line.id}`,
    type: "number",
    min: 1,
    required: true,
    value: line.quantity,
    "aria-label": t("Quantity"),
    onchange: () => quantity.reportValidity() && show(setQuantity(line.id, quantity.valueAsNumber)),
  });
  const remove = h(
    "button",
    { class: "quiet", onclick: () => show(removeLine(line.id)) },
    t("Remove"),
  );
  return h("div", { class: "row" }, quantity, remove);
}

/** @param {Api.CartLine} line */
function lineFlag({ flag }) {
  if (!flag) return null;
  const left =
    flag.available > 0 && t("Only {count} left.", { count: format.number(flag.available) });
  return notice("bad", left || refusalText(flag));
}

/** @param {Promise<unknown>} edit */
async function show(edit) {
  await edit.catch((error) => toast(explain(error)));
  await redraw();
}
