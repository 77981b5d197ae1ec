// Small parts that several of the console's pages show.
import { path } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { inWords } from "../shared/format.js";
import { field } from "../shared/forms.js";
import { link, poll } from "../shared/router.js";
import { notice, statusBadge } from "../shared/widgets.js";
import { explain, format } from "./staff.js";

/** @import { Child } from "../shared/dom.js" */

/**
 * A region that is loaded again and again, and drawn again when its data have changed. Old data
 * must not pass for current, so a failed load is said above them.
 *
 * @template Data
 * @param {AbortSignal} signal
 * @param {number} interval In milliseconds.
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => Child} draw
 */
export async function live(signal, interval, load, draw) {
  const trouble = h("div", { class: "trouble" });
  const content = h("div", { class: "stack" });
  let shown = "";

  async function look() {
    const data = await load();
    fill(trouble);
    if (JSON.stringify(data) === shown) return;
    shown = JSON.stringify(data);
    const open = new Set([...content.querySelectorAll("details[open]")].map((each) => each.id));
    fill(content, draw(data));
    for (const details of content.querySelectorAll("details")) details.open = open.has(details.id);
  }

  await look();
  poll(
    signal,
    () => interval,
    () =>
      look().catch(
        (error) =>
          signal.aborted || fill(trouble, notice("bad", `This is not current: ${explain(error)}`)),
      ),
  );
  return h("div", { class: "stack" }, trouble, content);
}

/** @param {string} id An order's id or number, a correlation id or an event id. */
export function traceLink(id) {
  return link(path`/orders/${id}`);
}

/** @param {string} status */
export function status(status) {
  return statusBadge(status, inWords(status));
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1) return `${format.number(seconds * 1000)} ms`;
  if (seconds < 120) return `${format.number(seconds)} s`;
  return seconds < 7200
    ? `${format.number(seconds / 60)} min`
    : `${format.number(seconds / 3600)} h`;
}

/** @param {string} type */
export function shortType(type) {
  return type.replace(/^pazar\./, "") || "(no type)";
}

/** @param {{ payload?: unknown, payload_error?: string }} carrier */
export function payload({ payload, payload_error }) {
  if (payload_error) return notice("warn", payload_error);
  return h("pre", {}, JSON.stringify(payload ?? {}, null, 2));
}

/** @param {string[]} sentences */
export function warnings(sentences) {
  return sentences.map((sentence) => notice("warn", sentence));
}

/** It is kept with the name of whoever acted. @param {boolean} required */
export function reasonField(required) {
  const label = required ? "Reason" : "Reason (optional)";
  return field(label, { name: "reason", required, maxlength: 500, autocomplete: "off" });
}
