// The parts of the checkout form.
import { ApiError, request } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { field, form, select } from "../../shared/forms.js";
import { link } from "../../shared/router.js";
import { stored } from "../../shared/stored.js";
import { badge, notice, toast } from "../../shared/widgets.js";
import { shippingPrice } from "../quote.js";
import { asBuyer } from "../session.js";
import { language, shop } from "../shop.js";
import { explain, t } from "../words.js";

/** @import { Attributes, Child } from "../../shared/dom.js" */
/** @import { Values } from "../../shared/forms.js" */
/** @import { Stored } from "../../shared/stored.js" */
/** @import { Sentence } from "../words.js" */
/** @typedef {(choices: Api.CartChoices) => Promise<unknown>} Choose */

/** Where the shop delivers. */
const COUNTRIES = `AE AT AU AZ BE BG BR CA CH CY CZ DE DK EE ES FI FR GB GE GR HR HU IE IN IT JP KR
  LT LU LV MT MX NL NO NZ PL PT QA RO RS SA SE SG SI SK TR UA US ZA`.split(/\s+/);

/** A live shop makes a PaymentMethod with Stripe.js instead. @type {[string, Sentence, string][]} */
const TEST_CARDS = [
  ["pm_card_visa", "A card that works", "4242"],
  ["pm_card_authenticationRequired", "A card that asks for 3-D Secure", "3184"],
  ["pm_card_visa_chargeDeclined", "A card that is declined", "0002"],
];

/** What has been typed, kept for the way back from the cart or the bank. @type {Stored<Values>} */
export const draft = stored(sessionStorage, "checkout");

/** A currency's code most often begins with its country's. */
export function homeCountry() {
  const guesses = [
    shop.currency.slice(0, 2),
    new Intl.Locale(navigator.language).maximize().region,
  ];
  return guesses.find((code) => code && COUNTRIES.includes(code)) ?? "TR";
}

/** @param {Sentence} label @param {string} name @param {Attributes} attributes */
function typed(label, name, attributes) {
  return field(t(label), {
    name,
    required: true,
    maxlength: 255,
    ...attributes,
    value: draft.get()?.[name] ?? attributes.value,
  });
}

/** @param {Api.Customer | null} me */
export function contactFields(me) {
  const signIn = link("/sign-in", { next: "checkout" });
  return [
    typed("E-mail", "email", { type: "email", autocomplete: "email", value: me?.email }),
    !me && h("a", { class: "muted", href: signIn }, t("Have an account? Sign in")),
  ];
}

/** @param {string} country @param {Choose} choose */
export function addressFields(country, choose) {
  const names = new Intl.DisplayNames(language, { type: "region" });
  const choices = COUNTRIES.map((code) => [code, names.of(code) ?? code]);
  choices.sort(([, one], [, other]) => one.localeCompare(other, language));
  const countries = select(
    { autocomplete: "country", onchange: () => choose({ country: countries.value }) },
    choices,
    country,
  );

  /** @param {Sentence} label @param {keyof Api.Address} name @param {string} autocomplete */
  const part = (label, name, autocomplete, required = true) =>
    typed(label, `shipping_address/${name}`, { autocomplete, required });
  return h(
    "div",
    { class: "fields" },
    part("Full name", "name", "name"),
    part("Phone (optional)", "phone", "tel", false),
    part("Address", "line1", "address-line1"),
    part("District or state (optional)", "district", "address-level1", false),
    part("City", "city", "address-level2"),
    part("Postal code", "postal_code", "postal-code"),
    field(t("Country"), countries),
  );
}

/** @param {Values} values @param {string} country */
export function addressOf(values, country) {
  const parts = Object.entries(values).flatMap(([name, value]) => {
    const [group, part] = name.split("/");
    return group === "shipping_address" && value.trim() ? [[part, value.trim()]] : [];
  });
  return /** @type {Api.Address} */ ({ ...Object.fromEntries(parts), country });
}

/** @param {Attributes} attributes @param {string} title @param {Child} aside */
function choice(attributes, title, aside) {
  const radio = h("input", { type: "radio", ...attributes });
  return h("label", { class: "choice" }, radio, h("span", {}, title), h("small", {}, aside));
}

/**
 * A method's price depends on the weight, the country and the coupon, so each is quoted.
 * @param {Api.Cart} cart
 * @param {Api.Line[]} lines
 * @param {Choose} choose
 */
export async function shippingChoices(cart, lines, choose) {
  /** @type {Api.ShippingMethodPage} */
  const methods = await request("GET", "/v1/shipping-methods");
  const choices = methods.items.map(async ({ id, title }) => {
    const body = { lines, country: cart.country, coupon: cart.quote.coupon, shipping_method: id };
    /** @type {Api.Quote | null} */
    const quote = await asBuyer("POST", "/v1/quotes", { body }).catch((error) => {
      if (!(error instanceof ApiError) || error.isInDoubt) throw error;
      return null;
    });
    const attributes = {
      name: "shipping_method",
      value: id,
      checked: id === (cart.shipping_method || cart.quote.shipping_method),
      disabled: !quote,
      onchange: () => choose({ shipping_method: id }),
    };
    return choice(attributes, title ?? id, quote ? shippingPrice(quote) : t("Not available"));
  });
  const legend = h("legend", {}, t("Shipping method"));
  return h("fieldset", { class: "choices" }, legend, await Promise.all(choices));
}

/** @param {Api.Customer | null} me */
export function paymentChoices(me) {
  const isTest = shop.public_key.startsWith("pk_test_");
  const cards = isTest
    ? TEST_CARDS.map(([id, title, ending]) => [id, t(title), `•••• ${ending}`])
    : [];
  const methods = me?.may_pay_by_invoice ? [...cards, ["invoice", t("Pay by invoice"), ""]] : cards;
  const choices = methods.map(([value, title, aside], index) =>
    choice({ name: "payment_method", value, checked: index === 0 }, title, aside),
  );
  return [
    isTest
      ? h("p", { class: "muted" }, t("This shop is in test mode: no real money moves."))
      : notice("warn", t("Card payments are not set up in this storefront.")),
    h("fieldset", { class: "choices", "aria-label": t("Payment") }, choices),
  ];
}

/** @param {Api.Cart} cart @param {Choose} choose */
export function couponForm(cart, choose) {
  if (cart.coupon) {
    const onclick = () => choose({ coupon: "" }).catch((error) => toast(explain(error)));
    const remove = h("button", { class: "quiet", onclick }, t("Remove"));
    return h("div", { class: "row apart" }, badge("good", cart.coupon), remove);
  }
  const name = t("Coupon code");
  const code = h("input", {
    name: "coupon",
    required: true,
    maxlength: 64,
    placeholder: name,
    "aria-label": name,
  });
  return form(
    { submit: ({ coupon }) => choose({ coupon }), explain },
    h("div", { class: "row coupon" }, code, h("button", {}, t("Apply"))),
  );
}
