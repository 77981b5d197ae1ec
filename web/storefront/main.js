// The storefront's table of contents.
import { fill, h, slot } from "../shared/dom.js";
import { redraw, startRouter } from "../shared/router.js";
import { message } from "../shared/widgets.js";
import { refreshCart } from "./cart.js";
import { drawFrame } from "./frame.js";
import { accountPage } from "./pages/account.js";
import { browsePage } from "./pages/browse.js";
import { cartPage } from "./pages/cart.js";
import { checkoutPage } from "./pages/checkout.js";
import { orderPage } from "./pages/order.js";
import { productPage } from "./pages/product.js";
import { referencePage } from "./pages/reference.js";
import { resetPage, signInPage, signUpPage } from "./pages/sign_in.js";
import { returnFromBank } from "./payment.js";
import { loadShop, shop } from "./shop.js";
import { explain, t } from "./words.js";

const routes = {
  "/": browsePage,
  "/products/*": productPage,
  "/cart": cartPage,
  "/checkout": checkoutPage,
  "/orders/*": orderPage,
  "/account": accountPage,
  "/sign-in": signInPage,
  "/sign-up": signUpPage,
  "/reset": resetPage,
  "/api": referencePage,
};

/** @param {unknown} error @param {() => unknown} retry */
function failed(error, retry = redraw) {
  return message(
    t("We cannot show this page"),
    h("p", { class: "muted" }, explain(error)),
    h(
      "div",
      { class: "row" },
      h("button", { onclick: retry }, t("Try again")),
      h("a", { class: "button primary", href: "#/" }, t("Browse the products")),
    ),
  );
}

try {
  await loadShop();
  returnFromBank();
  drawFrame();
  startRouter({ routes, failed, name: shop.name });
  // Only the header's count depends on this, and browsing works while carts are down.
  refreshCart().catch(() => {});
} catch (error) {
  fill(
    slot("page"),
    failed(error, () => location.reload()),
  );
}
