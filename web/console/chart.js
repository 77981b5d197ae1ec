// A line over the last few minutes.
import { h, svg } from "../shared/dom.js";

/** @typedef {{ at: number, value: number | null }} Point */

export const WINDOW = 3 * 60_000;

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {Point[]} chart.points Oldest first. The line breaks at a null.
 * @param {(value: number) => string} chart.spell
 * @param {number} chart.leastTop The scale reaches at least this, so that noise looks small.
 */
export function lineChart({ title, points, spell, leastTop }) {
  const latest = points.at(-1);
  const top = roundUp(Math.max(leastTop, ...points.map(({ value }) => value ?? 0)));
  /** @type {(point: Point) => number[]} */
  const place = ({ at, value }) => [
    100 - (100 * ((latest?.at ?? at) - at)) / WINDOW,
    100 - (100 * (value ?? 0)) / top,
  ];
  const lines = unbroken(points).map((run) => {
    const places = run.map(place);
    const trace = places.join("L");
    return [
      svg("path", { class: "area", d: `M${places[0][0]},100L${trace}V100z` }),
      // The empty last stroke makes a lone point show as a dot.
      svg("path", { class: "curve", d: `M${trace}h0` }),
    ];
  });
  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { class: "grid", d: "M0 0h100M0 50h100M0 100h100" }),
    lines,
  );
  const labels = (/** @type {string[]} */ texts) => texts.map((text) => h("small", {}, text));
  const now = latest?.value ?? null;

  return h(
    "figure",
    { class: "card chart", "aria-label": title },
    h("figcaption", {}, h("h2", {}, title), h("strong", {}, now === null ? "–" : spell(now))),
    h("div", { class: "scale" }, labels([top, top / 2, 0].map(spell))),
    plot,
    h("div", { class: "row apart times" }, labels([`${WINDOW / 60_000} min ago`, "now"])),
  );
}

/** @param {Point[]} points */
function unbroken(points) {
  /** @type {Point[][]} */
  const runs = [[]];
  for (const point of points) {
    if (point.value === null) runs.push([]);
    else runs.at(-1)?.push(point);
  }
  return runs.filter((run) => run.length > 0);
}

/** To 1, 2 or 5 times a power of ten. @param {number} value */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10);
}
