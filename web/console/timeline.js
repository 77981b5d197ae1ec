// A trace as a timeline: the checkout's steps, then each event under the one that caused it.
import { h } from "../shared/dom.js";

import { badge, facts } from "../shared/widgets.js";
import { duration, payload, shortType } from "./parts.js";
import { format } from "./staff.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Tone } from "../shared/widgets.js" */

/** @type {Record<Api.HandlingState, Tone>} */
const TONES = {
  handled: "good",
  behind: "warn",
  held: "warn",
  parked: "bad",
  discarded: "plain",
  unknown: "plain",
};

/** Any other outcome is a problem's code. @type {Record<string, Tone>} */
const STEP_TONES = { reserved: "good", authorized: "good", requires_action: "warn" };

/** @param {Api.TraceReport} trace */
export function timeline({ events, order }) {
  const start = Date.parse(order?.created_at ?? events[0]?.occurred_at);
  /** @param {string} time */
  const since = (time) =>
    time ? `+${duration(Math.max(Date.parse(time) - start, 0) / 1000)}` : "";
  const entries = [
    ...(order?.steps ?? []).map((step) =>
      entry(since(step.started_at), 0, stepTone(step), stepView(step)),
    ),
    ...events.map((event) =>
      entry(since(event.occurred_at), event.depth, eventTone(event), eventView(event)),
    ),
  ];
  if (entries.length === 0) return h("p", { class: "muted" }, "There are no events yet.");
  const hint = "Beside each event are its consumers. Open an event for its payload.";
  return [h("ol", { class: "timeline" }, entries), h("small", {}, hint)];
}

/** @param {string} offset @param {number} depth @param {Tone} tone @param {Child} content */
function entry(offset, depth, tone, content) {
  const item = h("li", { class: tone }, h("small", {}, offset), h("div", {}, content));
  item.style.setProperty("--depth", String(Math.min(depth, 6)));
  return item;
}

/** @param {Api.CheckoutStep} step @returns {Tone} */
function stepTone(step) {
  return STEP_TONES[step.outcome] ?? "bad";
}

/** @param {Api.CheckoutStep} step */
function stepView(step) {
  return h(
    "div",
    { class: "row" },
    `Checkout called ${step.service}`,
    h("small", {}, duration(step.milliseconds / 1000)),
    h("span", { class: "consumers" }, badge(stepTone(step), step.outcome)),
  );
}

/** The worst of its consumers'. @param {Api.TracedEvent} event @returns {Tone} */
function eventTone({ consumers, unsent_in }) {
  const tones = consumers.map(({ state }) => TONES[state]);
  return tones.includes("bad") ? "bad" : tones.includes("warn") || unsent_in ? "warn" : "good";
}

/** @param {Api.TracedEvent} event */
function eventView(event) {
  const { event_id, topic, partition, offset, unsent_in } = event;
  const consumers = event.consumers.map(({ service, state }) =>
    badge(TONES[state], state === "handled" ? service : `${service}: ${state}`),
  );
  const summary = h(
    "summary",
    { class: "row" },
    h("b", {}, shortType(event.event_type)),
    unsent_in && badge("warn", `unsent in ${unsent_in}`),
    h("span", { class: "consumers" }, consumers),
  );
  const about = facts([
    ["Time", format.time(event.occurred_at)],
    ["Record", unsent_in ? topic : `${topic}, partition ${partition}, offset ${offset}`],
    ["Event id", h("code", {}, event_id)],
    ["Correlation id", h("code", {}, event.correlation_id)],
    ...event.consumers.map(({ service, error }) => [service, error]),
  ]);
  return h(
    "details",
    { id: `event-${event_id}` },
    summary,
    h("div", { class: "stack" }, about, payload(event)),
  );
}
