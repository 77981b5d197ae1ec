// The one way to make nodes. Strings become text nodes and are never parsed as markup.

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {{ length: number, [index: number]: Child }} Children */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Value */
/** @typedef {Record<string, Value>} Attributes */

/**
 * h("a", { class: "button", href, onclick }, "Text"). False, null and undefined are left out,
 * as attributes and as children.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces all that the element holds.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const nodes = /** @type {any[]} */ (children).flat(Infinity).filter(isPresent);
  element.replaceChildren(...nodes);
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (isPresent(value) && (!["href", "src"].includes(name) || isWebAddress(String(value))))
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, children);
  return element;
}

/** @param {unknown} value */
function isPresent(value) {
  return value !== false && value !== null && value !== undefined;
}

/**
 * Keeps `javascript:` and the like out of links that came with the data.
 * @param {string} address
 */
export function isWebAddress(address) {
  const base = location.href;
  return URL.canParse(address, base) && /^https?:$/.test(new URL(address, base).protocol);
}

/**
 * An element that index.html has.
 * @param {string} id
 */
export function slot(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
