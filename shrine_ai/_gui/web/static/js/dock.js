// What all screens share around the felt: the prompt with its buttons, the banner, and the caption.

import { cardFace, withChips } from "./cards.js";
import { $, element, sentence } from "./dom.js";
import { offerButton } from "./offers.js";

const SHOWN_BUT_FOR = 6; // pixels of a move's button that may be cut off

let keyboardInUse = false;

addEventListener("keydown", () => (keyboardInUse = true), true);
addEventListener("pointerdown", () => (keyboardInUse = false), true);

export function drawDock(state, prompt, ...buttons) {
  $("dock").dataset.state = state;
  $("prompt").replaceChildren(...withChips(prompt));
  $("offers").replaceChildren(...buttons.filter(Boolean));
  for (const id of ["why", "palette", "hint-note", "left-out"]) $(id).replaceChildren();
}

/** The focus waits on the prompt, a Tab away from the moves, so that no stray key plays one. */
export function parkFocus() {
  if (keyboardInUse && document.activeElement === document.body) $("prompt").focus({ preventScroll: true });
}

/** After a click, so that Enter plays the picked move and does not press that button again. */
export function releaseFocus() {
  if (!keyboardInUse) $("prompt").focus({ preventScroll: true });
}

export function drawFailure(error, retry) {
  const again = { title: "Try again", effect: "Nothing is lost: it goes on from where it was." };
  drawDock("failed", sentence(error.message), offerButton(again, { id: "retry", onclick: retry }));
}

export const explain = (reasons) =>
  $("why").replaceChildren(...reasons.map((reason) => element("p", {}, withChips(reason))));

/** Says how many moves are out of sight, on a button that brings them in. */
function announceHidden() {
  const view = $("choices").getBoundingClientRect();
  const boxes = (selector) => [...$("choices").querySelectorAll(selector)].map((node) => node.getBoundingClientRect());
  const isBelow = (box) => box.bottom > view.bottom + SHOWN_BUT_FOR;
  const [next] = boxes(".offer, #reasons, [data-doubt]").filter(isBelow).sort((one, other) => one.top - other.top);
  const count = boxes(".offer").filter((box) => (next ? isBelow(box) : box.top < view.top - SHOWN_BUT_FOR)).length;
  $("scroll-moves").hidden = !next && !count;
  $("scroll-moves").textContent = `${count ? `${count} more` : "More"} ${next ? "↓" : "↑"}`;
  $("scroll-moves").onclick = () => {
    $("choices").scrollTop = next ? $("choices").scrollTop + Math.max(next.top - view.top - 4, 40) : 0;
  };
}

function fitChoices() {
  const choices = $("choices");
  const overflows = () => choices.scrollHeight > choices.clientHeight;
  choices.className = "";
  if (overflows()) choices.className = "tight";
  if (overflows()) choices.className = "tight narrow";
  if (overflows()) choices.className = "tight"; // a list that scrolls reads better in wide buttons
  announceHidden();
}

new MutationObserver(fitChoices).observe($("choices"), { subtree: true, childList: true, attributeFilter: ["hidden"] });
addEventListener("resize", fitChoices);
$("choices").addEventListener("scroll", announceHidden);

export function hideBanner(...kinds) {
  if (!kinds.length || kinds.includes($("banner").dataset.kind)) $("banner").hidden = true;
}

/** `choices` are [id, label, action]; the first is the main one, and each closes the banner. */
export function showBanner(kind, content, ...choices) {
  const buttons = choices.map(([id, label, action], index) => {
    const onclick = () => {
      hideBanner();
      action?.();
    };
    return element("button", { id, class: index ? null : "primary", onclick }, label);
  });
  $("banner").dataset.kind = kind;
  $("banner").replaceChildren(...content, element("div", { class: "buttons" }, buttons));
  $("banner").hidden = false;
}

export function showBalance(lines) {
  if (!lines.length) return;
  const [first, ...rest] = lines;
  showBanner("joker", [cardFace("X"), element("p", {}, element("b", {}, first), withChips(` ${rest.join(" ")}`))], ["close-joker", "OK"]);
}

export const drawCaption = (text) => ($("caption").textContent = text);
