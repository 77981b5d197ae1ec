// Forms that send once at a time, and put the API's complaints beside the fields that they name.
import { ApiError } from "./api.js";
import { fill, h } from "./dom.js";
import { notice } from "./widgets.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {Record<string, string>} Values */

/**
 * Name a field by its JSON pointer without the first slash, such as "shipping_address/city".
 * @param {string} label
 * @param {Attributes | HTMLElement} control An input's attributes, or any other control.
 */
export function field(label, control) {
  const input = control instanceof HTMLElement ? control : h("input", control);
  return h("label", { class: "field" }, h("span", {}, label), input);
}

/**
 * @param {Attributes} attributes
 * @param {string[][]} choices Values with their labels.
 * @param {string | null} [chosen]
 */
export function select(attributes, choices, chosen) {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", attributes, options);
}

/** @param {HTMLFormElement} element */
export function valuesOf(element) {
  return /** @type {Values} */ (Object.fromEntries(new FormData(element)));
}

/**
 * What `submit` throws is shown above the last child, which should hold the form's button.
 *
 * @param {object} how
 * @param {(values: Values) => unknown} how.submit
 * @param {(error: unknown) => string} how.explain
 * @param {string} [how.kind] Its class.
 * @param {Child[]} children
 */
export function form({ submit, explain, kind = "stack" }, ...children) {
  const trouble = h("div", { class: "trouble" });
  const parts = [children.slice(0, -1), trouble, children.at(-1)];
  const element = h("form", { class: kind, onsubmit }, parts);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    fill(trouble);
    unmarkFields(element);
    try {
      await submit(valuesOf(element));
    } catch (error) {
      if (!markFields(element, error)) fill(trouble, notice("bad", explain(error)));
    } finally {
      element.ariaBusy = "false";
    }
  }
  return element;
}

/**
 * Says whether every complaint found its field.
 * @param {HTMLFormElement} element
 * @param {unknown} error
 */
function markFields(element, error) {
  const complaints = (error instanceof ApiError && error.problem.errors) || [];
  const marked = complaints.flatMap(({ pointer, detail }) => {
    const input = element.elements.namedItem(pointer.slice(1));
    if (!(input instanceof HTMLElement) || !input.closest(".field")) return [];
    input.ariaInvalid = "true";
    input.after(h("small", { class: "complaint", role: "alert" }, detail));
    return [input];
  });
  marked[0]?.focus();
  return marked.length > 0 && marked.length === complaints.length;
}

/** @param {HTMLFormElement} element */
function unmarkFields(element) {
  for (const complaint of element.querySelectorAll(".complaint")) complaint.remove();
  for (const input of element.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
}

/**
 * Asks in a dialog, which stays open until `submit` has succeeded or the question is dismissed.
 *
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.yes
 * @param {string} question.no
 * @param {(values: Values) => unknown} question.submit
 * @param {(error: unknown) => string} question.explain
 * @param {Child[]} children
 */
export function ask({ title, yes, no, submit, explain }, ...children) {
  const close = () => dialog.close();
  const buttons = h(
    "div",
    { class: "row end" },
    h("button", { type: "button", onclick: close }, no),
    h("button", { class: "primary" }, yes),
  );
  /** @param {Values} values */
  const answer = async (values) => {
    await submit(values);
    close();
  };
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    form({ submit: answer, explain }, h("h2", {}, title), children, buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  addEventListener("hashchange", close, { once: true });
}
