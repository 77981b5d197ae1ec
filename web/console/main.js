// The console's table of contents.
import { fill, h, slot } from "../shared/dom.js";
import { field, form } from "../shared/forms.js";
import { here, redraw, startRouter } from "../shared/router.js";
import { message } from "../shared/widgets.js";
import { campaignPage } from "./pages/campaign.js";
import { deadLettersPage } from "./pages/dead_letters.js";
import { healthPage } from "./pages/health.js";
import { orderPage } from "./pages/order.js";
import { ordersPage } from "./pages/orders.js";
import { explain, loadFormats, signIn, signOut, staff } from "./staff.js";

const routes = {
  "/": ordersPage,
  "/orders/*": orderPage,
  "/dead-letters": deadLettersPage,
  "/health": healthPage,
  "/campaign": campaignPage,
};

const SECTIONS = [
  ["/", "Orders"],
  ["/dead-letters", "Dead letters"],
  ["/health", "Health"],
  ["/campaign", "Campaign"],
];

function drawHeader() {
  const current = here().path.replace(/^\/orders\/.*/, "/");
  const links = SECTIONS.map(([path, title]) =>
    h("a", { href: `#${path}`, "aria-current": path === current && "page" }, title),
  );
  const logo = h("img", { src: "/shared/icon.svg", alt: "" });
  fill(
    slot("header"),
    h("strong", { class: "row" }, logo, "Pazar console"),
    h("nav", {}, links),
    h(
      "div",
      { class: "row" },
      staff.get()?.name,
      h("button", { class: "quiet", onclick: signOut }, "Sign out"),
    ),
  );
}

function signInForm() {
  const submit = (/** @type {Record<string, string>} */ { token }) =>
    signIn(token.trim()).then(start);
  const token = {
    name: "token",
    type: "password",
    required: true,
    pattern: "[ -~]+",
    autocomplete: "off",
  };
  return h(
    "div",
    { class: "card stack sign-in" },
    h("h1", {}, "Pazar console"),
    h(
      "p",
      { class: "muted" },
      "Use your staff token, or the admin token that ",
      h("code", {}, "pazar env"),
      " prints. It is kept only until this tab closes.",
    ),
    form({ submit, explain }, field("Token", token), h("button", { class: "primary" }, "Sign in")),
  );
}

/** @param {unknown} error */
function failed(error) {
  const retry = h("button", { onclick: redraw }, "Try again");
  return message("This page cannot be shown", h("p", { class: "muted" }, explain(error)), retry);
}

async function start() {
  await loadFormats();
  drawHeader();
  addEventListener("hashchange", drawHeader);
  await startRouter({ routes, failed, name: "Pazar console" });
}

if (staff.get()) await start();
else fill(slot("page"), signInForm());
