// Placing an order exactly once, whatever the network does.
import { ApiError, newKey, path } from "../shared/api.js";
import { isWebAddress } from "../shared/dom.js";
import { link } from "../shared/router.js";
import { stored } from "../shared/stored.js";
import { asBuyer } from "./session.js";

/** @import { Stored } from "../shared/stored.js" */
/** @typedef {{ key: string, body: Api.CheckoutRequest }} Attempt */

const PATIENCE = 20_000;
const RETURN_MARK = "from-bank";

/**
 * The attempt whose ending is not known yet. It outlives a reload, so that it can be repeated.
 * @type {Stored<Attempt>}
 */
export const openAttempt = stored(sessionStorage, "attempt");

/** The page of the order whose buyer is away at the bank. @type {Stored<string>} */
const challenged = stored(sessionStorage, "challenged");

/**
 * One press of "Pay" makes one key.
 * @param {Api.CheckoutRequest} body
 * @returns {Attempt}
 */
export function newAttempt(body) {
  return { key: newKey(), body: { ...body, return_url: `${location.origin}/?${RETURN_MARK}=1` } };
}

/**
 * Sends the attempt until it has an ending. If it throws an error that `isInDoubt`, the attempt
 * is still open: send the same one again. Any other error means that nothing is held or charged.
 *
 * @param {Attempt} attempt
 * @param {() => void} onRetry
 * @returns {Promise<Api.OrderView>}
 */
export async function placeOrder(attempt, onRetry) {
  openAttempt.set(attempt);
  try {
    const order = await asBuyer("POST", "/v1/orders", { ...attempt, patience: PATIENCE, onRetry });
    openAttempt.set(null);
    return order;
  } catch (error) {
    if (error instanceof ApiError && !error.isInDoubt) openAttempt.set(null);
    throw error;
  }
}

/** @param {string} id @param {string | null} [token] */
export function orderLink(id, token) {
  return link(path`/orders/${id}`, { token });
}

/**
 * Leaves for the 3-D Secure challenge. There is nothing to confirm afterwards: the provider's
 * webhook completes the order, and its page shows that.
 *
 * @param {Api.OrderView} order
 * @param {string | null} token
 */
export function goToBank(order, token) {
  const page = orderLink(order.id, token);
  challenged.set(page);
  // So that the browser's Back button leads to the order too.
  history.replaceState(null, "", page);
  if (isWebAddress(order.next_action.url)) location.assign(order.next_action.url);
}

export function returnFromBank() {
  if (new URLSearchParams(location.search).has(RETURN_MARK))
    history.replaceState(null, "", `/${challenged.get() ?? ""}`);
}
