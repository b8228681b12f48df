// A second click or key press lands on whatever has taken the first one's place. This drops it, on
// every screen. Controls that are meant to be pressed in a row stand inside a [data-repeats].

import { $, notify } from "./dom.js";
import { settings } from "./settings.js";

const CONTROLS = "button, a, summary";
const PLAYING_KEYS = /^(enter|[ dtpa])$/i;
const NOTICE_MS = 1500;

// The last click and the last key that were accepted. A dropped one does not restart the wait.
let click = { x: -1, y: -1, at: -Infinity };
let key = { name: null, at: -Infinity };
let isKeyDropped = false; // Space presses a button only as it comes up

const isRecent = ({ at }) => performance.now() - at < settings.hasteMs;

function isOnTheSpot(control) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return left <= click.x && click.x <= right && top <= click.y && click.y <= bottom;
}

function drop(event) {
  event.preventDefault();
  event.stopPropagation();
  notify("Taken as a double press. If you meant it, press again", "good", NOTICE_MS);
}

addEventListener("click", (event) => {
  const control = event.target.closest(CONTROLS);
  if (!control || !event.isTrusted) return;
  const isGuarded = !control.closest("[data-repeats]");
  if (!event.detail) {
    if (isGuarded && isKeyDropped && !control.closest("dialog")) drop(event);
  } else if (isGuarded && isRecent(click) && isOnTheSpot(control)) drop(event);
  else click = { x: event.clientX, y: event.clientY, at: performance.now() };
}, true);

addEventListener("keydown", (event) => {
  const isAgain = event.repeat || (event.key === key.name && isRecent(key));
  isKeyDropped = isAgain && PLAYING_KEYS.test(event.key) && !event.target.closest("dialog, input, textarea, [data-repeats]");
  if (isKeyDropped) drop(event);
  // While the cards move or the engine thinks, a key plays nothing, so it starts no wait either.
  else if (!["busy", "engine"].includes($("dock").dataset.state)) key = { name: event.key, at: performance.now() };
}, true);
