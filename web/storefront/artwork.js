// A picture for a product that has none: a drawing chosen by its title's words, in its own colours.
import { h, svg } from "../shared/dom.js";
import { stored } from "../shared/stored.js";
import { DRAWINGS, PARCEL } from "./drawings.js";

/** The backdrop, the main colour, the accent and a dark one. */
const PALETTES = [
  ["#f6dfcf", "#d9552f", "#f2b441", "#3a2a26"],
  ["#d9e8df", "#2f7561", "#f0a04b", "#1d3a33"],
  ["#dbe4f3", "#31539e", "#f08a6c", "#1c2947"],
  ["#f7e9bf", "#e2a019", "#d9552f", "#40331a"],
  ["#f3dce0", "#b93b5c", "#f5b86b", "#45202c"],
  ["#e3def0", "#63509e", "#f2b441", "#2b2447"],
  ["#d6e9ec", "#1f7a8c", "#f4c95d", "#15373f"],
];

/** The product's image, or artwork if it has none that loads. @param {string} title @param {string} [src] */
export function picture(title, src) {
  if (!src) return artwork(title);
  const onerror = () => image.replaceWith(artwork(title));
  /** @type {HTMLImageElement} */
  const image = h("img", { class: "picture", alt: "", loading: "lazy", onerror, src });
  return image;
}

/**
 * A line does not name its product, so this browser remembers how each SKU that it added looked.
 * @param {string} sku
 * @returns {import("../shared/stored.js").Stored<{ title: string, image?: string }>}
 */
export function lookOf(sku) {
  return stored(localStorage, `look.${sku}`);
}

/** @param {string} title */
export function artwork(title) {
  const plain = title.toLowerCase().replaceAll("ı", "i").normalize("NFD").replace(/\p{M}/gu, "");
  const hash = [...title].reduce((sum, letter) => (sum * 33 + letter.charCodeAt(0)) % 65_521, 7);
  const [backdrop, main, accent, dark] = PALETTES[hash % PALETTES.length];
  const colours = { main, accent, dark, paper: "#fffdf9", shade: "#0002", kraft: "#d6a972" };
  const { layers } = DRAWINGS.find(({ words }) => words.test(plain)) ?? PARCEL;

  return svg(
    "svg",
    { class: "picture", viewBox: "0 0 200 200", "aria-hidden": "true" },
    svg("rect", { width: 200, height: 200, fill: backdrop }),
    svg("circle", { cx: 60 + (hash % 80), cy: 78, r: 66, fill: "#fff6" }),
    svg("rect", { y: 150, width: 200, height: 50, fill: main, opacity: 0.12 }),
    svg(
      "g",
      { class: "subject" },
      layers.map(([colour, d, transform]) => svg("path", { d, transform, fill: colours[colour] })),
    ),
  );
}
