// The header and the footer.
import { fill, h, slot } from "../shared/dom.js";
import { go, here, link } from "../shared/router.js";
import { icon } from "../shared/widgets.js";
import { cart } from "./cart.js";
import { isSignedIn } from "./session.js";
import { language, shop, switchLanguage } from "./shop.js";
import { t } from "./words.js";

export function drawFrame() {
  const links = h("nav", { class: "buyer" }, buyerLinks());
  addEventListener("buyerchange", () => fill(links, buyerLinks()));
  const logo = h("img", { src: "/shared/icon.svg", alt: "" });
  fill(slot("header"), h("a", { class: "brand", href: "#/" }, logo, shop.name), search(), links);

  fill(
    slot("footer"),
    h("strong", {}, shop.name),
    h("span", {}, t(shop.prices_include_tax ? "Prices include tax." : "Tax is added to prices.")),
    h("a", { href: "#/api" }, t("API reference")),
    h(
      "button",
      { class: "quiet", onclick: switchLanguage },
      language === "tr" ? "English" : "Türkçe",
    ),
  );
}

function search() {
  const prompt = t("Search the products");
  const input = h("input", {
    type: "search",
    placeholder: prompt,
    "aria-label": prompt,
    maxlength: 100,
  });
  addEventListener("pageshown", () => {
    if (document.activeElement !== input) input.value = here().query.get("q") ?? "";
  });

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    go(link("/", { q: input.value.trim() }));
  }
  return h("form", { class: "search", role: "search", onsubmit }, icon("search"), input);
}

function buyerLinks() {
  const count = cart?.lines.length ?? 0;
  const [href, name] = isSignedIn() ? ["#/account", t("My account")] : ["#/sign-in", t("Sign in")];
  return [
    h("a", { href, "aria-label": name }, icon("person"), h("span", {}, name)),
    h(
      "a",
      { href: "#/cart", "aria-label": t("Cart") },
      icon("bag"),
      h("span", {}, t("Cart")),
      count > 0 && h("b", { id: "cart-count" }, count),
    ),
  ];
}
