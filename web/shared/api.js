// A client for Pazar's HTTP API. It has no imports: copy it into your own storefront.

/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Query */

/**
 * @typedef {object} Call
 * @property {Query} [query] Empty values are left out, and a list repeats its name.
 * @property {unknown} [body] Sent as JSON.
 * @property {string | null} [token] A session's, an order's or a staff token.
 * @property {string} [key] The Idempotency-Key. It makes a write safe to repeat.
 * @property {number} [patience] For how many milliseconds to go on retrying.
 * @property {(error: ApiError) => void} [onRetry] Called before each wait.
 * @property {AbortSignal} [signal]
 */

const ATTEMPT_TIMEOUT = 30_000;
const FIRST_BACKOFF = 250;
const LONGEST_BACKOFF = 4_000;

/** An RFC 9457 problem. Switch on `code`, which is stable; `message` is for people. */
export class ApiError extends Error {
  /**
   * @param {number} status 0 when no answer came.
   * @param {Partial<Api.Problem> & Record<string, any>} problem
   * @param {Headers} [headers]
   */
  constructor(status, problem, headers) {
    super(problem.detail ?? `The server answered ${status}.`);
    this.status = status;
    this.code = problem.code ?? "unknown";
    this.problem = problem;
    /** `pazar trace` takes it, so show it to whoever may ask for help. */
    this.correlationId = headers?.get("Correlation-Id");
    this.retryAfter = Number(headers?.get("Retry-After")) * 1000 || 0;
  }

  /** The request, or an earlier copy, may have taken effect. Only repeating it can tell. */
  get isInDoubt() {
    if (this.status === 0 || this.status >= 500) return true;
    return this.code === "request_in_progress" || this.code === "too_many_requests";
  }
}

/**
 * Gives the answer's JSON or throws an ApiError. Reads, and writes that have a key, are repeated
 * while they are in doubt. Other writes are sent once: adding a line twice would double it.
 *
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} route
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function request(method, route, call = {}) {
  const mayRepeat = method === "GET" || call.key !== undefined;
  const giveUpAt = Date.now() + (call.patience ?? 4_000);
  for (let backoff = FIRST_BACKOFF; ; backoff = Math.min(backoff * 2, LONGEST_BACKOFF)) {
    try {
      return await send(method, route, call);
    } catch (error) {
      if (!(error instanceof ApiError && error.isInDoubt && mayRepeat)) throw error;
      // The random part keeps buyers who were refused together from returning together.
      const wait = error.retryAfter + backoff * Math.random();
      if (Date.now() + wait > giveUpAt) throw error;
      call.onRetry?.(error);
      await sleep(wait);
    }
  }
}

/** @type {typeof request} */
async function send(method, route, { query, body, token, key, signal } = {}) {
  const headers = new Headers();
  if (body !== undefined) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  const timeout = AbortSignal.timeout(ATTEMPT_TIMEOUT);

  let response, answer;
  try {
    response = await fetch(route + queryString(query), {
      method,
      headers,
      body: JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    // A proxy's error page is not JSON.
    const isJson = response.headers.get("Content-Type")?.includes("json");
    answer = isJson ? await response.json() : null;
  } catch {
    signal?.throwIfAborted();
    throw new ApiError(0, { code: "no_answer", detail: "The server cannot be reached." });
  }
  if (!response.ok) throw new ApiError(response.status, answer ?? {}, response.headers);
  return answer;
}

/**
 * Escapes what it is given: path`/v1/prices/${sku}`.
 * @param {TemplateStringsArray} parts
 * @param {string[]} values
 */
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** @param {Query} [query] */
export function queryString(query = {}) {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values ?? ""].flat().flatMap((value) => (value === "" ? [] : [[name, String(value)]])),
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : "";
}

/** 128 random bits. Unlike crypto.randomUUID, this works on pages without TLS too. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
