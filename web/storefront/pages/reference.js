// The API reference, drawn from /openapi.json.
import { request } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { inWords } from "../../shared/format.js";
import { badge } from "../../shared/widgets.js";

/** @import { Child } from "../../shared/dom.js" */
/** @typedef {Record<string, any>} Part Any object of an OpenAPI document. */

const LIMITS = ["format", "minimum", "maximum", "maxLength", "maxItems", "maxProperties"];

/** @type {Part} */
let reference;

export async function referencePage() {
  reference ??= await request("GET", "/openapi.json");
  const operations = Object.entries(reference.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
  const list = h("div", { class: "stack" }, groups(operations));
  const filter = h("input", {
    type: "search",
    placeholder: "Filter the routes",
    "aria-label": "Filter the routes",
    oninput() {
      const wanted = filter.value.trim().toLowerCase();
      /** @param {Part} each */
      const fits = (each) =>
        `${each.method} ${each.path} ${each.summary}`.toLowerCase().includes(wanted);
      fill(list, groups(operations.filter(fits)));
    },
  });

  return h(
    "div",
    { class: "stack reference", lang: "en" },
    h(
      "div",
      { class: "row apart" },
      h("h1", {}, "API reference"),
      h("a", { href: "/openapi.yaml" }, "openapi.yaml"),
    ),
    reference.info.description.trim().split(/\n+/).map(paragraph),
    filter,
    list,
  );
}

/** @param {Part[]} operations */
function groups(operations) {
  const titleOf = (/** @type {Part} */ { path, tags }) =>
    `${path.startsWith("/v1/") ? "Storefronts" : path.startsWith("/admin/") ? "Staff" : "Providers"}: ${tags[0]}`;
  return [...new Set(operations.map(titleOf))].map((title) =>
    h(
      "section",
      { class: "card" },
      h("h2", {}, title),
      operations.filter((each) => titleOf(each) === title).map(operationView),
    ),
  );
}

/** @param {Part} operation */
function operationView(operation) {
  const { method, path, summary, description, parameters = [], requestBody, responses } = operation;
  const heading = [
    badge(method === "get" ? "good" : method === "delete" ? "bad" : "warn", method.toUpperCase()),
    h("code", {}, path),
    h("small", {}, prose(summary)),
  ];
  const tokens = operation.security.map((/** @type {Part} */ way) => Object.keys(way)[0] ?? "none");

  return unfolding("operation", heading, () => [
    paragraph(description),
    paragraph(`Bearer token: ${tokens.join(" or ") || "none"}.`),
    parameters.length > 0 && h("h3", {}, "Parameters"),
    parameters
      .map(resolved)
      .map((/** @type {Part} */ each) =>
        member(
          `${each.name} (${each.in})`,
          { description: each.description, ...each.schema },
          each.required,
        ),
      ),
    requestBody && [h("h3", {}, "Body"), members(schemaOf(requestBody))],
    h("h3", {}, "Answers"),
    Object.entries(responses).map(([status, each]) => {
      const answer = resolved(each);
      return member(inWords(status), { ...schemaOf(answer), description: answer.description });
    }),
  ]);
}

/** @param {Part} schema @returns {Child} */
function members(schema) {
  const { properties = {}, required = [] } = resolved(schema);
  return Object.entries(properties).map(([name, each]) =>
    member(name, each, required.includes(name)),
  );
}

/** @param {string} name @param {Part} schema @param {boolean} [isRequired] */
function member(name, schema, isRequired = false) {
  const limits = LIMITS.filter((limit) => limit in schema).map(
    (limit) => `${limit} ${schema[limit]}`,
  );
  const traits = [typeName(schema), isRequired && "required", ...limits].filter(Boolean);
  const inner = innermost(schema);
  const heading = [
    h("code", {}, name),
    h("small", {}, traits.join(", ")),
    paragraph(schema.description ?? inner.description),
    inner.enum && paragraph(`One of \`${inner.enum.join("`, `")}\`.`),
  ];
  return inner.properties
    ? unfolding("member", heading, () => members(inner))
    : h("div", { class: "member" }, heading);
}

/** @param {Part} schema @returns {string} */
function typeName(schema) {
  if (schema.$ref) return schema.$ref.split("/").pop();
  if (schema.anyOf) return schema.anyOf.map(typeName).join(" or ");
  if (schema.items) return `list of ${typeName(schema.items)}`;
  if (schema.additionalProperties) return `map of ${typeName(schema.additionalProperties)}`;
  return [schema.type ?? []].flat().join(" or ");
}

/** What a list, a map or a nullable holds. @param {Part} schema @returns {Part} */
function innermost(schema) {
  const own = resolved(schema);
  const held = own.items ?? own.anyOf?.[0] ?? own.additionalProperties;
  return held && !own.properties ? innermost(held) : own;
}

/** @param {Part} part @returns {Part} */
function resolved(part) {
  const [, , kind, name] = part.$ref?.split("/") ?? [];
  return kind ? reference.components[kind][name] : part;
}

/** @param {Part} body */
function schemaOf(body) {
  return Object.values(body.content ?? {})[0]?.schema ?? {};
}

/**
 * The content is drawn when it is first opened, because a schema may hold itself.
 * @param {string} kind
 * @param {Child} heading
 * @param {() => Child} content
 */
function unfolding(kind, heading, content) {
  const details = h("details", { class: kind }, h("summary", {}, heading));
  details.addEventListener("toggle", () => details.append(h("div", {}, content())), { once: true });
  return details;
}

/** @param {string} [text] */
function paragraph(text) {
  return text ? h("p", {}, prose(text)) : null;
}

/** Of Markdown, the reference uses only `code`. @param {string} text */
function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}
