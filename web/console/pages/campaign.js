// What to watch during a rush: the database should stay flat while the caches take the traffic.
import { h } from "../../shared/dom.js";
import { badge, card, notice, table } from "../../shared/widgets.js";
import { lineChart, WINDOW } from "../chart.js";
import { duration, live } from "../parts.js";
import { ratesBetween } from "../rates.js";
import { asStaff, explain, format } from "../staff.js";

/** @import { Visit } from "../../shared/router.js" */
/** @import { Rates } from "../rates.js" */

const INTERVAL = 2_000;

/** @type {{ rate: keyof Rates, title: string, spell: (value: number) => string, leastTop: number }[]} */
const CHARTS = [
  {
    rate: "statements",
    title: "Database statements per second",
    spell: (value) => format.number(value),
    leastTop: 50,
  },
  {
    rate: "hitRate",
    title: "Cache hit rate",
    spell: (value) => `${format.number(value * 100)}%`,
    leastTop: 1,
  },
  { rate: "p95", title: "p95 latency", spell: duration, leastTop: 0.01 },
];

/** They outlive a visit to another page. @type {Api.Overview[]} */
let readings = [];

/** @param {Visit} visit */
export async function campaignPage({ signal }) {
  async function read() {
    /** @type {Api.Overview} */
    const latest = await asStaff("GET", "/overview", { signal });
    readings = [...readings, latest].filter(
      ({ at }) => Date.parse(latest.at) - Date.parse(at) <= WINDOW,
    );
    return latest.at;
  }
  const [charts, campaigns] = await Promise.all([
    live(signal, INTERVAL, read, drawCharts),
    campaignTable(),
  ]);
  return h(
    "div",
    { class: "stack" },
    h("h1", {}, "Campaign"),
    charts,
    card("Running and coming campaigns", campaigns),
  );
}

function drawCharts() {
  const spans = readings
    .slice(1)
    .map((after, index) => ({
      at: Date.parse(after.at),
      rates: ratesBetween(readings[index], after),
    }));
  const charts = CHARTS.map(({ rate, ...chart }) =>
    lineChart({ ...chart, points: spans.map(({ at, rates }) => ({ at, value: rates[rate] })) }),
  );
  return h("div", { class: "charts" }, charts);
}

async function campaignTable() {
  /** @type {Api.CampaignView[]} */
  const campaigns = [];
  try {
    let cursor = "";
    do {
      /** @type {Api.CampaignPage} */
      const page = await asStaff("GET", "/campaigns", { query: { cursor }, patience: 0 });
      campaigns.push(...page.items.filter(({ ends_at }) => Date.parse(ends_at) > Date.now()));
      cursor = page.next_cursor ?? "";
    } while (cursor);
  } catch (error) {
    return notice("warn", explain(error));
  }

  if (campaigns.length === 0) return h("p", { class: "muted" }, "There are none.");
  campaigns.sort((one, other) => Date.parse(one.starts_at) - Date.parse(other.starts_at));
  return table(campaigns, [
    ["Campaign", ({ id, major }) => [h("b", {}, id), " ", major && badge("warn", "Major")]],
    [
      "State",
      ({ starts_at }) =>
        Date.parse(starts_at) > Date.now() ? badge("plain", "Coming") : badge("good", "Running"),
    ],
    ["Starts", ({ starts_at }) => format.time(starts_at)],
    ["Ends", ({ ends_at }) => format.time(ends_at)],
    ["Discount", ({ percent }) => `${percent}%`, "number"],
    ["SKUs", ({ skus }) => format.number(skus.length), "number"],
  ]);
}
