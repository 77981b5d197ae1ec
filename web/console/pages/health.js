import { h } from "../../shared/dom.js";
import { link } from "../../shared/router.js";
import { badge, card, notice, table } from "../../shared/widgets.js";
import { duration, live } from "../parts.js";
import { asStaff, format } from "../staff.js";

/** @import { Visit } from "../../shared/router.js" */

const INTERVAL = 2_000;

/** A change should show within a second, so a queue this old is in trouble. */
const LATE_SECONDS = 5;

/** @param {Visit} visit */
export async function healthPage({ signal }) {
  const overview = await live(
    signal,
    INTERVAL,
    () => asStaff("GET", "/overview", { signal }),
    draw,
  );
  return h("div", { class: "stack" }, h("h1", {}, "Health"), overview);
}

/** @param {Api.Overview} overview */
function draw({ kafka_up, services, lags }) {
  const behind = lags.filter(({ events }) => events > 0);
  return [
    !kafka_up &&
      notice("bad", "Kafka does not answer. Events wait in the outboxes, and lag is not known."),
    card("Services", serviceTable(services)),
    kafka_up &&
      card(
        "Consumer lag",
        behind.length > 0 ? lagTable(behind) : h("p", { class: "muted" }, "No consumer is behind."),
      ),
  ];
}

/** @param {Api.ServiceHealth[]} services */
function serviceTable(services) {
  return table(services, [
    ["Service", ({ name }) => h("b", {}, name)],
    [
      "State",
      ({ ready, error }) =>
        ready ? badge("good", "Ready") : [badge("bad", "Not ready"), " ", h("small", {}, error)],
    ],
    ["Version", ({ version }) => version],
    ["Lag", ({ lag }) => queue(lag?.events, lag?.seconds), "number"],
    ["Outbox", (service) => queue(service.outbox_events, service.outbox_age_seconds), "number"],
    ["Jobs", jobs, "number"],
    ["Dead letters", deadLetters, "number"],
  ]);
}

/** @param {Api.ConsumerLag[]} lags */
function lagTable(lags) {
  return table(lags, [
    ["Group", ({ group }) => group],
    ["Topic", ({ topic }) => topic],
    ["Events, and the oldest's age", ({ events, seconds }) => queue(events, seconds), "number"],
  ]);
}

/** @param {number | undefined} length @param {number} [seconds] */
function queue(length, seconds = 0) {
  if (length === undefined) return "–";
  if (seconds < LATE_SECONDS) return format.number(length);
  return badge("warn", `${format.number(length)}, ${duration(seconds)} old`);
}

/** @param {Api.ServiceHealth} service */
function jobs({ jobs, failing_jobs }) {
  return failing_jobs > 0
    ? badge("warn", `${format.number(failing_jobs)} of ${format.number(jobs)} failing`)
    : queue(jobs);
}

/** @param {Api.ServiceHealth} service */
function deadLetters({ name, dead_letters: count }) {
  if (!count) return queue(count);
  return h(
    "a",
    { href: link("/dead-letters", { service: name }) },
    badge("bad", format.number(count)),
  );
}
