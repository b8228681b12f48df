// The game in plain words.

import { withChips } from "./cards.js";
import { $, element } from "./dom.js";

export function logLine(entries, index, near) {
  const { player, turn, text } = entries[index];
  return element("li", {
    class: player === near ? "near" : "far",
    "data-turn": turn === entries[index - 1]?.turn ? null : turn,
  }, withChips(text));
}

let shown = [];

/** Redraws only from the first line that differs, as a long game has a thousand. */
export function drawLog(entries, near) {
  const keys = entries.map(({ turn, text }) => `${turn} ${text}`);
  let kept = 0;
  while (kept < shown.length && shown[kept] === keys[kept]) kept += 1;
  for (const line of [...$("log").children].slice(kept)) line.remove();
  $("log").append(...entries.slice(kept).map((_, index) => logLine(entries, kept + index, near)));
  shown = keys;
  $("scroll").scrollTop = $("scroll").scrollHeight;
}
