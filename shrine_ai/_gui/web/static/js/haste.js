// A second click or key press lands on whatever has taken the first one's place. This drops it, on
// every screen. Controls that are meant to be pressed in a row stand inside a [data-repeats].

import { $ } from "./dom.js";
import { settings } from "./settings.js";

const CONTROLS = "button, a, summary";
const PLAYING_KEYS = /^(enter|[ dtpa])$/i;

const pointer = { x: -1, y: -1, over: null, since: -Infinity, clicked: -Infinity };
const key = { name: null, since: -Infinity, hasty: false };

const isRecent = (time) => performance.now() - time < settings.hasteMs;
const underPointer = () => document.elementFromPoint(pointer.x, pointer.y)?.closest(CONTROLS);

/** Notes a control that has come to the pointer, as against one that the pointer has come to. */
function watch() {
  const over = underPointer();
  if (over !== pointer.over) Object.assign(pointer, { over, since: performance.now() });
}

function follow({ clientX: x, clientY: y }) {
  watch();
  Object.assign(pointer, { x, y });
  const over = underPointer();
  if (over !== pointer.over) Object.assign(pointer, { over, since: -Infinity, clicked: -Infinity });
}

function isHasty({ detail, isTrusted, target }) {
  if (!detail) return isTrusted && key.hasty && !target.closest("dialog");
  watch();
  return isRecent(pointer.since) || (detail > 1 && isRecent(pointer.clicked));
}

function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("pointermove", follow, true);
addEventListener("pointerdown", follow, true);

addEventListener("click", (event) => {
  if (!event.target.closest(CONTROLS) || event.target.closest("[data-repeats]")) return;
  if (isHasty(event)) drop(event);
  else pointer.clicked = performance.now();
}, true);

addEventListener("keydown", (event) => {
  const again = event.repeat || (event.key === key.name && isRecent(key.since));
  key.hasty = again && PLAYING_KEYS.test(event.key);
  Object.assign(key, { name: event.key, since: performance.now() });
  if (key.hasty && !event.target.closest("dialog, input, textarea, [data-repeats]")) drop(event);
}, true);

let frame = 0;
new MutationObserver(() => {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(watch);
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["open", "hidden", "data-mode"] });
new MutationObserver(() => (key.since = performance.now())).observe($("offers"), { childList: true });
