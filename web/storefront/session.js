// Who the buyer is. With a session, quotes, carts and orders have the account's prices.
import { ApiError, request } from "../shared/api.js";
import { stored } from "../shared/stored.js";

/** @import { Stored } from "../shared/stored.js" */

/** @type {Stored<string>} */
const token = stored(localStorage, "session");

export function isSignedIn() {
  return token.get() !== null;
}

/**
 * A request with the session, if there is one. A session that has ended is forgotten, but the
 * request is not repeated as a guest's: its prices could differ.
 * @type {typeof request}
 */
export async function asBuyer(method, route, call) {
  try {
    return await request(method, route, { token: token.get(), ...call });
  } catch (error) {
    if (error instanceof ApiError && error.code === "invalid_session") setSession(null);
    throw error;
  }
}

/** @param {Api.Credentials} credentials */
export async function signIn(credentials) {
  /** @type {Api.NewSession} */
  const session = await request("POST", "/v1/sessions", { body: credentials });
  setSession(session.token);
}

/** The browser forgets the buyer even if the server cannot be told. */
export async function signOut() {
  await asBuyer("DELETE", "/v1/sessions/current").catch(() => {});
  setSession(null);
}

/** @param {string | null} value */
export function setSession(value) {
  token.set(value);
  dispatchEvent(new Event("buyerchange"));
}
