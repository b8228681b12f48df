// The pack as a keyboard, for entering cards by touch.

import { cardName, RANKS, rankSign } from "./cards.js";
import { element, symbol } from "./dom.js";

export const PACK = [..."br"].flatMap((colour) => [...RANKS].map((rank) => rank + colour));
const OTHERS = { "?": "I did not see it", X: "The Joker", none: "There was none" };

/**
 * `allowed` cards can be pressed, and `picked` ones stand out. The pack is left out if none of it
 * can be, unless it `stays`.
 */
export function palette(allowed, press, picked = [], stays = false) {
  const key = (card) => {
    const count = picked.filter((each) => each === card).length;
    return element("button", {
      class: `key ${card[1]}`,
      "data-key": card,
      "aria-label": cardName(card) + (count > 1 ? ", twice" : ""),
      "aria-pressed": picked.length ? count > 0 : null,
      disabled: allowed.includes(card) || count ? null : "",
      onclick: () => press(card),
    }, rankSign(card[0]), symbol(card[1]), count > 1 && element("i", {}, "×2"));
  };
  const wide = Object.keys(OTHERS).filter((name) => allowed.includes(name)).map((name) =>
    element("button", { class: "key wide", "data-key": name, onclick: () => press(name) }, OTHERS[name]));
  const hasCards = stays || picked.length || allowed.some((card) => PACK.includes(card));
  return [...(hasCards ? PACK.map(key) : []), ...wide];
}

/** Redraws a palette, and leaves the focus on the key that had it. */
export function drawPalette(root, keys) {
  const focused = root.contains(document.activeElement) && document.activeElement.dataset.key;
  root.replaceChildren(...keys);
  keys.find((key) => key.dataset.key === focused)?.focus();
}
