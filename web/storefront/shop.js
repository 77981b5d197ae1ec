// What is true of the whole shop: its profile, its language and its way of writing numbers.
import { request } from "../shared/api.js";
import { formats } from "../shared/format.js";
import { stored } from "../shared/stored.js";

/** @type {Api.ShopProfile} */
export let shop;
/** @type {ReturnType<typeof formats>} */
export let format;
/** @type {"en" | "tr"} */
export let language = "en";

const chosenLanguage = stored(localStorage, "language");

export async function loadShop() {
  shop = await request("GET", "/v1/shop");
  language = (chosenLanguage.get() ?? shop.language) === "tr" ? "tr" : "en";
  format = formats(language, shop);
  document.documentElement.lang = language;
}

export function switchLanguage() {
  chosenLanguage.set(language === "tr" ? "en" : "tr");
  location.reload();
}
