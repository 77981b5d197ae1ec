// One page: who, where, how, and "Pay". The buyer pays the total on the button, or nothing.
import { ApiError } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { form, valuesOf } from "../../shared/forms.js";
import { go, redraw } from "../../shared/router.js";
import { card, message, notice, toast } from "../../shared/widgets.js";
import { choose, refreshCart } from "../cart.js";
import { goToBank, newAttempt, openAttempt, orderLink, placeOrder } from "../payment.js";
import { lineList, totals } from "../quote.js";
import { asBuyer, isSignedIn } from "../session.js";
import { format, language } from "../shop.js";
import { explain, refusalText, t } from "../words.js";
import { emptyCart } from "./cart.js";
import {
  addressFields,
  addressOf,
  contactFields,
  couponForm,
  draft,
  homeCountry,
  paymentChoices,
  shippingChoices,
} from "./checkout_fields.js";

/** @import { Values } from "../../shared/forms.js" */
/** @import { Attempt } from "../payment.js" */

export async function checkoutPage() {
  const unfinished = openAttempt.get();
  if (unfinished) return unfinishedPayment(unfinished);

  const cart = await refreshCart();
  if (!cart?.lines.length) return emptyCart();
  /** @type {Api.Customer | null} */
  const me = isSignedIn() ? await asBuyer("GET", "/v1/me") : null;
  return checkoutForm(cart.country ? cart : await choose({ country: homeCountry() }), me);
}

/** @param {Api.Cart} cart @param {Api.Customer | null} me */
async function checkoutForm(cart, me) {
  const summary = h("div", { class: "stack" });
  const shipping = h("div");
  const payButton = h("button", { class: "primary large" });

  /** What the buyer sees is what `pay` sends. @param {Api.Cart} latest */
  async function show(latest) {
    cart = latest;
    fill(
      summary,
      lineList(cart.quote),
      couponForm(cart, change),
      totals(cart.quote),
      flagsOf(cart).map((flag) => notice("bad", refusalText(flag))),
      h("a", { href: "#/cart", class: "muted" }, t("Edit the cart")),
    );
    fill(payButton, t("Pay {total}", { total: format.money(cart.quote.total) }));
    payButton.disabled = !canPay(cart);
    const choices = await shippingChoices(cart, linesOf(cart), pick);
    if (cart === latest) fill(shipping, choices);
  }

  /** @param {Api.CartChoices} choices */
  async function change(choices) {
    payButton.disabled = true;
    try {
      await show(await choose(choices));
    } finally {
      payButton.disabled = !canPay(cart);
    }
  }

  /** A refused choice must not stay selected. @param {Api.CartChoices} choices */
  function pick(choices) {
    return change(choices).catch((error) => {
      toast(explain(error));
      return redraw();
    });
  }

  /** @param {Values} values */
  async function pay(values) {
    const attempt = newAttempt(orderOf(cart, values));
    try {
      await send(attempt, () => fill(payButton, t("Still trying…")));
    } catch (error) {
      if (openAttempt.get()) return redraw();
      await show(await cartAfter(error, cart));
      throw error;
    }
  }

  const details = form(
    { submit: pay, explain: explainRefusal },
    card(t("Contact"), contactFields(me)),
    card(t("Delivery"), addressFields(cart.country, pick), shipping),
    card(t("Payment"), paymentChoices(me)),
    payButton,
  );
  details.addEventListener("input", () => draft.set(valuesOf(details)));
  await show(cart);
  return h(
    "div",
    { class: "stack" },
    h("h1", {}, t("Checkout")),
    h("div", { class: "split checkout" }, details, card(t("Your order"), summary)),
  );
}

/** @param {Api.Cart} cart */
function flagsOf(cart) {
  return [...cart.lines.flatMap((line) => line.flag ?? []), ...cart.flags];
}

/**
 * Stock is left for checkout to judge: the cart may still count the buyer's own failed attempt.
 * @param {Api.Cart} cart
 */
function canPay(cart) {
  return cart.lines.length > 0 && flagsOf(cart).every(({ code }) => code === "out_of_stock");
}

/** @param {unknown} refusal @param {Api.Cart} cart @returns {Promise<Api.Cart>} */
async function cartAfter(refusal, cart) {
  if (!(refusal instanceof ApiError) || refusal.code === "payment_declined") return cart;
  // This quote is checkout's own, so it holds even while the cart's prices are behind.
  if (refusal.code === "price_changed") return { ...cart, quote: refusal.problem.quote };
  return (await refreshCart().catch(() => null)) ?? cart;
}

/** @param {Api.Cart} cart @returns {Api.Line[]} */
function linesOf(cart) {
  return cart.lines.map(({ sku, quantity, options, metadata }) => ({
    sku,
    quantity,
    options,
    metadata,
  }));
}

/** @param {Api.Cart} cart @param {Values} values @returns {Api.CheckoutRequest} */
function orderOf(cart, values) {
  return {
    email: values.email,
    lines: linesOf(cart),
    shipping_address: addressOf(values, cart.country),
    payment_method: values.payment_method,
    expected_total: cart.quote.total,
    coupon: cart.coupon,
    shipping_method: cart.shipping_method,
    // These two keep a second tab from ordering the same cart.
    cart_id: cart.id,
    cart_version: cart.version,
    language,
  };
}

/** @param {Attempt} attempt @param {() => void} onRetry */
async function send(attempt, onRetry) {
  const order = await placeOrder(attempt, onRetry);
  if (order.status === "requires_action") return goToBank(order, order.token);
  draft.set(null);
  go(orderLink(order.id, order.token));
}

/** @param {unknown} error */
function explainRefusal(error) {
  if (!(error instanceof ApiError && error.code === "price_changed")) return explain(error);
  const total = format.money(error.problem.quote.total);
  return t("The total has changed to {total}. Nothing was charged. Pay again to accept it.", {
    total,
  });
}

/** No ending came, so the order may exist. Only the same attempt can tell. @param {Attempt} attempt */
function unfinishedPayment(attempt) {
  async function resume() {
    try {
      await send(attempt, () => {});
    } catch (error) {
      if (openAttempt.get()) throw error;
      toast(explainRefusal(error));
      await redraw();
    }
  }

  function abandon() {
    openAttempt.set(null);
    go("#/cart");
  }

  const buttons = h(
    "div",
    { class: "row" },
    h("button", { type: "button", onclick: abandon }, t("Back to the cart")),
    h("button", { class: "primary" }, t("Try again")),
  );
  return message(
    t("We could not confirm your order"),
    h("p", { class: "muted" }, t("It is safe to try again: you will never be charged twice.")),
    form({ submit: resume, explain }, buttons),
  );
}
