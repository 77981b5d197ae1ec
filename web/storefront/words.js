// Every sentence of the storefront passes through here.
import { ApiError } from "../shared/api.js";
import { inWords } from "../shared/format.js";
import { LABELS } from "./labels.js";
import { language } from "./shop.js";
import { TURKISH } from "./turkish.js";

/** @typedef {keyof typeof TURKISH} Sentence */

/** @type {Record<string, Sentence>} */
const REFUSALS = {
  cart_already_ordered: "This cart has already been ordered. Look for our e-mail.",
  checkout_paused: "We are not taking orders just now. Please try again soon.",
  coupon_unavailable: "This coupon cannot be used.",
  email_taken: "There is already an account with this address.",
  idempotency_key_reused: "This cart has already been ordered. Look for our e-mail.",
  invalid_credentials: "The e-mail address or the password is wrong.",
  invalid_options: "These options are no longer offered.",
  invalid_quantity: "This quantity is no longer offered.",
  invalid_session: "You have been signed out. Please sign in again.",
  no_answer: "We cannot reach the shop. Please check your connection.",
  not_for_sale: "This product is no longer for sale.",
  not_found: "We could not find what you were looking for.",
  out_of_stock: "There is not enough in stock.",
  payment_declined: "Your card was declined, and nothing was charged. Please try another.",
  shipping_unavailable: "This shipping method cannot take this order.",
  sku_paused: "This product is no longer for sale.",
  too_late: "It is too late to cancel: the order is already being made or sent.",
  too_many_attempts: "There have been too many attempts. Please try again later.",
};

/** @type {Record<string, Sentence>} */
const STATUSES = {
  requires_action: "Waiting for your bank",
  placed: "Placed",
  paid: "Paid",
  shipped: "Shipped",
  delivered: "Delivered",
  cancelling: "Cancelling",
  cancelled: "Cancelled",
  failed: "Not completed",
};

/**
 * The type check refuses a sentence that turkish.js lacks.
 * @param {Sentence} english
 * @param {Record<string, string | number>} [values] For each {name} in it.
 */
export function t(english, values = {}) {
  const sentence = language === "tr" ? TURKISH[english] : english;
  return sentence.replace(/{(\w+)}/g, (_, name) => String(values[name]));
}

/** A problem's or a cart flag's meaning. @param {{ code: string, detail?: string }} refusal */
export function refusalText({ code, detail }) {
  return code in REFUSALS ? t(REFUSALS[code]) : (detail ?? code);
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) {
    reportError(error);
    return t("Something went wrong. Please try again.");
  }
  if (error.status >= 500 && !(error.code in REFUSALS))
    return t("The shop is busy just now. Please try again.");
  const detail = error.problem.errors?.map((each) => each.detail).join(" ") || error.message;
  return refusalText({ code: error.code, detail });
}

/** @param {string} status */
export function statusText(status) {
  return status in STATUSES ? t(STATUSES[status]) : inWords(status);
}

/** The name of a category, an option or an option's value. @param {string} key */
export function label(key) {
  if (Object.hasOwn(LABELS, key)) return LABELS[key][language === "tr" ? 1 : 0];
  return /^[a-z][a-z_-]*$/.test(key) ? inWords(key) : key.replace(/(?<=\d)x(?=\d)/g, "×");
}
