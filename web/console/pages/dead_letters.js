// Events and jobs that cannot succeed, by cause and one by one.
import { path } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { ask } from "../../shared/forms.js";
import { link, redraw } from "../../shared/router.js";
import { card, message, pagedList, table, toast } from "../../shared/widgets.js";
import { payload, reasonField, shortType, traceLink, warnings } from "../parts.js";
import { asStaff, explain, format } from "../staff.js";

/** @import { Values } from "../../shared/forms.js" */
/** @import { Visit } from "../../shared/router.js" */

const VERDICTS = [
  {
    verb: "replay",
    title: "Replay",
    done: "Replayed",
    effect:
      "Only the service that failed runs it again. Events that were held behind it follow in order.",
  },
  {
    verb: "discard",
    title: "Discard",
    done: "Discarded",
    effect:
      "It will never be handled, and this cannot be undone. Events that were held behind it go ahead.",
  },
];

/** @param {Visit} visit */
export async function deadLettersPage({ query, signal }) {
  const filters = { service: query.get("service"), cause: query.get("cause") };
  /** @type {(cursor?: string) => Promise<Api.DeadLetterList>} */
  const load = (cursor) =>
    asStaff("GET", "/dead-letters", { query: { ...filters, cursor }, signal });
  const first = await load();
  const showAll =
    (filters.service || filters.cause) && h("a", { href: "#/dead-letters" }, "Show all");

  if (first.items.length === 0)
    return message("No dead letters", warnings(first.warnings), showAll);
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "row apart" }, h("h1", {}, "Dead letters"), showAll),
    warnings(first.warnings),
    card("By cause", causeTable(first.causes)),
    card("Oldest first", pagedList({ first, load, draw: letterTable, more: "Show more", explain })),
  );
}

/** @param {Api.DeadLetterCause[]} causes */
function causeTable(causes) {
  return table(causes, [
    ["Service", ({ service }) => h("b", {}, service)],
    ["Error", ({ cause, error }) => h("a", { href: link("/dead-letters", { cause }) }, error)],
    ["Latest", ({ last_parked_at }) => format.time(last_parked_at)],
    ["Letters", ({ count }) => format.number(count), "number"],
    [
      "",
      ({ cause, count }) => verdicts(path`/dead-letter-causes/${cause}`, ` all ${count}`),
      "number",
    ],
  ]);
}

/** @param {Api.DeadLetterView[]} letters */
export function letterTable(letters) {
  return table(letters, [
    ["Service", ({ service }) => h("b", {}, service)],
    ["What failed", whatFailed],
    [
      "Key",
      ({ key, event_id }) => h("a", { href: traceLink(event_id || key) }, h("code", {}, key)),
    ],
    [
      "Parked",
      ({ parked_at, failures }) => [
        format.time(parked_at),
        failures > 1 && `, failed ${failures} times`,
      ],
    ],
    ["", ({ id }) => verdicts(path`/dead-letters/${id}`, ""), "number"],
  ]);
}

/** Lists leave payloads out, so one is fetched when it is opened. @param {Api.DeadLetterView} letter */
function whatFailed({ id, kind, type, error }) {
  const content = h("div");
  const details = h(
    "details",
    { id: `letter-${id}` },
    h("summary", {}, `${shortType(type)} (${kind})`),
    content,
  );
  const show = () => asStaff("GET", path`/dead-letters/${id}`).then(payload, explain);
  details.addEventListener("toggle", async () => fill(content, await show()), { once: true });
  return [details, h("small", {}, error)];
}

/** @param {string} route Of a letter or a cause. @param {string} scope */
function verdicts(route, scope) {
  return VERDICTS.map(({ verb, title, done, effect }) => {
    /** @param {Values} body */
    async function submit(body) {
      /** @type {Api.ResolveOutcome | null} */
      const outcome = await asStaff("POST", `${route}/${verb}`, { body });
      toast(done, outcome ? outcomeText(outcome) : ".");
      redraw();
    }
    const question = { title: title + scope, yes: title, no: "Back", submit, explain };
    const onclick = () => ask(question, h("p", {}, effect), reasonField(verb === "discard"));
    return h("button", { onclick }, title + scope);
  });
}

/** @param {Api.ResolveOutcome} outcome */
function outcomeText({ resolved, failed, error, remaining }) {
  const again = failed > 0 ? ` ${failed} stay parked. ${error}` : "";
  return ` ${resolved}.${again}${remaining > 0 ? ` ${remaining} were not reached: ask again.` : ""}`;
}
