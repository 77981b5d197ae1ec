// Signing in, opening an account and resetting a password.
import { request } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { field, form } from "../../shared/forms.js";
import { go, link } from "../../shared/router.js";
import { notice, toast } from "../../shared/widgets.js";
import { refreshCart } from "../cart.js";
import { setSession, signIn } from "../session.js";
import { language } from "../shop.js";
import { explain, t } from "../words.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Values } from "../../shared/forms.js" */
/** @import { Visit } from "../../shared/router.js" */

/** @param {Visit} visit */
export function signInPage({ query }) {
  const next = query.get("next");
  return panel(
    t("Sign in"),
    (values) => enter(values, next),
    [emailField(), passwordField("current-password")],
    h("a", { href: link("/sign-up", { next }) }, t("Create an account")),
    h("a", { href: "#/reset" }, t("Forgot your password?")),
  );
}

/** @param {Visit} visit */
export function signUpPage({ query }) {
  const next = query.get("next");
  /** @param {Values} values */
  async function submit(values) {
    await request("POST", "/v1/customers", { body: { ...values, language } });
    await enter(values, next);
  }
  return panel(
    t("Create an account"),
    submit,
    [emailField(), passwordField("new-password")],
    h("a", { href: link("/sign-in", { next }) }, t("Have an account? Sign in")),
  );
}

/** @param {Visit} visit */
export function resetPage({ query }) {
  const token = query.get("token");
  return token ? choosePassword(token) : askForLink();
}

function askForLink() {
  const sent = notice("good", t("If this address has an account, a link is on its way."));
  sent.hidden = true;
  /** @param {Values} body */
  async function submit(body) {
    await request("POST", "/v1/password-resets", { body });
    sent.hidden = false;
  }
  return panel(t("Reset your password"), submit, [emailField(), sent]);
}

/** @param {string} token */
function choosePassword(token) {
  /** @param {Values} values */
  async function submit({ password }) {
    await request("POST", "/v1/password-resets/confirm", { body: { token, password } });
    setSession(null);
    toast(t("Your password is set. Please sign in."));
    location.replace("#/sign-in");
  }
  const newLink = h("a", { href: "#/reset" }, t("Ask for a new link"));
  return panel(t("Set your password"), submit, passwordField("new-password"), newLink);
}

/** @param {Values} values @param {string | null} next */
async function enter({ email, password }, next) {
  await signIn({ email, password });
  // This merges the guest's cart. Signing in has worked even if carts are down.
  await refreshCart().catch(() => {});
  go(next === "checkout" ? "#/checkout" : "#/account");
}

function emailField() {
  return field(t("E-mail"), {
    name: "email",
    type: "email",
    autocomplete: "username",
    required: true,
  });
}

/** @param {"current-password" | "new-password"} autocomplete */
function passwordField(autocomplete) {
  const isNew = autocomplete === "new-password";
  return field(t(isNew ? "Password (8 characters or more)" : "Password"), {
    name: "password",
    type: "password",
    autocomplete,
    required: true,
    minlength: isNew && 8,
  });
}

/**
 * @param {string} title
 * @param {(values: Values) => unknown} submit
 * @param {Child} fields
 * @param {Child[]} links
 */
function panel(title, submit, fields, ...links) {
  return h(
    "div",
    { class: "card stack panel" },
    h("h1", {}, title),
    form({ submit, explain }, fields, h("button", { class: "primary" }, title)),
    links.length > 0 && h("div", { class: "row apart muted" }, links),
  );
}
