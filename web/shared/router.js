// Pages live in the address's fragment, which no server or Referer header ever sees.
import { ApiError, queryString, sleep } from "./api.js";
import { fill, slot } from "./dom.js";

/** @import { Query } from "./api.js" */
/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Visit
 * @property {string} id What `*` stood for in the route.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the visitor moves on.
 */
/** @typedef {(visit: Visit) => Child | Promise<Child>} Page */

/** @type {{ routes: Record<string, Page>, failed: (error: unknown) => Child, name: string }} */
let site;
let leaving = new AbortController();
/** @type {string | undefined} */
let shownPath;

/** @param {typeof site} described */
export function startRouter(described) {
  site = described;
  addEventListener("hashchange", redraw);
  return redraw();
}

/**
 * @param {string} path
 * @param {Query} [query]
 */
export function link(path, query) {
  return `#${path}${queryString(query)}`;
}

/** @param {string} fragment */
export function go(fragment) {
  if (location.hash === fragment) redraw();
  else location.hash = fragment;
}

export function here() {
  const [path, ...query] = location.hash.slice(1).split("?");
  return { path: path || "/", query: new URLSearchParams(query.join("?")) };
}

/** Loads the current page again. The old one stays until the new one is ready. */
export async function redraw() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const { path, query } = here();
  const main = slot("page");
  main.ariaBusy = "true";
  const content = await draw(path, query, signal).catch((error) =>
    signal.aborted ? null : site.failed(error),
  );
  if (signal.aborted) return;

  const focused = document.activeElement?.id;
  fill(main, content);
  main.ariaBusy = "false";
  document.title = [main.querySelector("h1")?.textContent, site.name].filter(Boolean).join(" · ");
  if (path !== shownPath) scrollTo(0, 0);
  const next = focused ? document.getElementById(focused) : null;
  if (shownPath) (next ?? main).focus({ preventScroll: true });
  shownPath = path;
  dispatchEvent(new Event("pageshown"));
}

/**
 * @param {string} path
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
async function draw(path, query, signal) {
  for (const [route, page] of Object.entries(site.routes)) {
    const found = path.match(`^${route.replace("*", "([^/]+)")}$`);
    if (found) return page({ id: decodeURIComponent(found[1] ?? ""), query, signal });
  }
  throw new ApiError(404, { code: "not_found", detail: "There is no such page." });
}

/**
 * Runs `look` again and again until the page is left. A hidden tab asks nothing of the server,
 * and a failed look is tried again at the next turn.
 *
 * @param {AbortSignal} signal
 * @param {(turn: number) => number} interval In milliseconds.
 * @param {() => Promise<unknown>} look
 */
export async function poll(signal, interval, look) {
  for (let turn = 0; ; turn++) {
    await sleep(interval(turn));
    if (signal.aborted) return;
    try {
      if (!document.hidden) await look();
    } catch (error) {
      if (!signal.aborted && !(error instanceof ApiError)) throw error;
    }
  }
}
