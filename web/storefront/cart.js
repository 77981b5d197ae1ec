// The buyer's cart. The server holds and prices it; the browser keeps only a guest cart's id.
import { ApiError, path } from "../shared/api.js";
import { stored } from "../shared/stored.js";
import { asBuyer, isSignedIn } from "./session.js";

/** @import { Stored } from "../shared/stored.js" */

/** As the server last gave it. @type {Api.Cart | null} */
export let cart = null;

/** @type {Stored<string>} */
const guestCartId = stored(localStorage, "cart");

/**
 * Gives null for a guest who has no cart: just looking around makes none.
 * @returns {Promise<Api.Cart | null>}
 */
export async function refreshCart() {
  const id = guestCartId.get();
  if (!isSignedIn())
    return keep(id ? await unlessGone(asBuyer("GET", path`/v1/carts/${id}`)) : null);

  // Merging is safe to repeat, so one that fails at sign-in is done at the next refresh.
  const merged = id ? await unlessGone(asBuyer("POST", path`/v1/carts/${id}/merge`)) : null;
  guestCartId.set(null);
  return keep(merged ?? (await asBuyer("POST", "/v1/carts")));
}

/** @param {Api.Line} line */
export async function addLine(line) {
  if (!(await refreshCart())) {
    const started = await asBuyer("POST", "/v1/carts");
    guestCartId.set(started.id);
    keep(started);
  }
  return edit("POST", "/lines", line);
}

/** @param {string} lineId @param {number} quantity */
export function setQuantity(lineId, quantity) {
  return edit("PATCH", path`/lines/${lineId}`, { quantity });
}

/** @param {string} lineId */
export function removeLine(lineId) {
  return edit("DELETE", path`/lines/${lineId}`);
}

/** @param {Api.CartChoices} choices */
export function choose(choices) {
  return edit("PATCH", "", choices);
}

/**
 * @param {"POST" | "PATCH" | "DELETE"} method
 * @param {string} part
 * @param {unknown} [body]
 * @returns {Promise<Api.Cart>}
 */
async function edit(method, part, body) {
  return keep(await asBuyer(method, path`/v1/carts/${cart?.id ?? ""}` + part, { body }));
}

/** A guest's cart expires. @param {Promise<Api.Cart>} answer */
async function unlessGone(answer) {
  try {
    return await answer;
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 404)) throw error;
    guestCartId.set(null);
    return null;
  }
}

/**
 * @template {Api.Cart | null} Latest
 * @param {Latest} latest
 */
function keep(latest) {
  cart = latest;
  dispatchEvent(new Event("buyerchange"));
  return latest;
}
