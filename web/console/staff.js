// Who uses the console, and calls in their name.
import { ApiError, request } from "../shared/api.js";
import { formats } from "../shared/format.js";
import { stored } from "../shared/stored.js";

/** @import { Stored } from "../shared/stored.js" */

/** @type {Stored<{ token: string, name?: string }>} */
export const staff = stored(sessionStorage, "staff");

/** Without the shop's profile, amounts are shown as they are stored: in minor units. */
export let format = formats("en-GB", { currency: "XXX", currency_digits: 0 });

/** The console must open during an outage, so a failure here is not the page's. */
export async function loadFormats() {
  const shop = await request("GET", "/v1/shop", { patience: 0 }).catch(() => null);
  if (shop) format = formats("en-GB", shop);
}

/** @type {typeof request} */
export async function asStaff(method, route, call) {
  try {
    return await request(method, `/admin/v1${route}`, { token: staff.get()?.token, ...call });
  } catch (error) {
    // The token has been revoked.
    if (error instanceof ApiError && error.status === 401) signOut();
    throw error;
  }
}

/** While trace is down nobody can name the token, but each service still checks it. @param {string} token */
export async function signIn(token) {
  /** @type {Api.StaffView | null} */
  const me = await request("GET", "/admin/v1/me", { token, patience: 0 }).catch((error) => {
    if (!(error instanceof ApiError && error.isInDoubt)) throw error;
    return null;
  });
  staff.set({ token, name: me?.name });
}

export function signOut() {
  staff.set(null);
  location.reload();
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) {
    reportError(error);
    return String(error);
  }
  if (error.status === 401) return "This token is not valid.";
  const fields = error.problem.errors?.map(({ pointer, detail }) => `${pointer}: ${detail}`);
  return fields?.join(" ") || error.message;
}
