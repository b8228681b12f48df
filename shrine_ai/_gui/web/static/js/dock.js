// What all screens share around the felt: the prompt with its buttons, the banner, and the caption.

import { cardFace, withChips } from "./cards.js";
import { $, element, sentence } from "./dom.js";
import { offerButton } from "./offers.js";

const DOUBLE_CLICK_MS = 400;

let lastClick = -Infinity;
let keyboardInUse = false;

addEventListener("keydown", () => (keyboardInUse = true), true);
addEventListener("pointerdown", () => (keyboardInUse = false), true);

export function drawDock(state, prompt, ...buttons) {
  $("dock").dataset.state = state;
  $("prompt").replaceChildren(...withChips(prompt));
  $("offers").replaceChildren(...buttons.filter(Boolean));
  for (const id of ["why", "palette", "hint-note"]) $(id).replaceChildren();
}

/** The focus waits on the prompt, a Tab away from the moves, so that no stray key plays one. */
export function parkFocus() {
  if (keyboardInUse && document.activeElement === document.body) $("prompt").focus({ preventScroll: true });
}

export function drawFailure(error, retry) {
  const again = { title: "Try again", effect: "Nothing is lost: it goes on from where it was." };
  drawDock("failed", sentence(error.message), offerButton(again, { id: "retry", onclick: retry }));
}

export const explain = (reasons) =>
  $("why").replaceChildren(...reasons.map((reason) => element("p", {}, withChips(reason))));

/** The second half of a double click would land on the next decision's button. */
export function unlessDouble(action) {
  return (event) => {
    if (event?.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS) return;
    lastClick = event?.timeStamp ?? lastClick;
    action();
  };
}

export function hideBanner(...kinds) {
  if (!kinds.length || kinds.includes($("banner").dataset.kind)) $("banner").hidden = true;
}

/** `choices` are [id, label, action]; the first is the main one, and each closes the banner. */
export function showBanner(kind, content, ...choices) {
  const buttons = choices.map(([id, label, action], index) =>
    element("button", { id, class: index ? null : "primary", onclick: () => (hideBanner(), action?.()) }, label));
  $("banner").dataset.kind = kind;
  $("banner").replaceChildren(...content, element("div", { class: "buttons" }, buttons));
  $("banner").hidden = false;
}

export function showBalance(lines) {
  if (!lines.length) return;
  const list = element("ul", {}, lines.map((line) => element("li", {}, withChips(line))));
  showBanner("joker", [cardFace("X"), list], ["close-joker", "OK"]);
}

export const drawCaption = (text) => ($("caption").textContent = text);
