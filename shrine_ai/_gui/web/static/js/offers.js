// Which of the legal moves to offer for the cards picked, and their buttons.

import { placesOf, withChips } from "./cards.js";
import { element, percent, sentence } from "./dom.js";

export const KEYS = { draw: "D", take: "T", pass: "P", allow: "A" };
const MOST_OFFERS = 8;
const ENDINGS = { win: "Wins", loss: "Loses the game", draw: "Draws" };

const uses = (move, picked) => placesOf(picked, move.cards).length === picked.length;

/** A move for each purpose. Other ways to pay follow in a short list, so that they hide no purpose. */
function thinned(moves) {
  const seen = new Set();
  const leaders = moves.filter(({ purpose }) => !seen.has(purpose) && seen.add(purpose));
  return moves.length <= MOST_OFFERS ? [...new Set([...leaders, ...moves])] : leaders;
}

/** `exact` moves use just the picked cards; `others` need more. With a hint, all are listed, best first. */
export function choose(moves, picked, hint) {
  const fitting = moves.filter((move) => uses(move, picked));
  if (hint) {
    const ranks = new Map([...hint.keys()].map((move, rank) => [move, rank]));
    fitting.sort((one, other) => ranks.get(one.move) - ranks.get(other.move));
  }
  const exact = fitting.filter((move) => picked.length && move.cards.length === picked.length);
  const longer = fitting.filter((move) => !exact.includes(move));
  const others = hint ? longer : thinned(longer);
  return { exact, others, leftOut: longer.length - others.length };
}

export function offerButton({ title, effect, badge, ends, threatens_win: threatens }, attributes) {
  const flag = (ends || threatens) && element("span", { class: `ending ${ends ?? "threat"}` }, ENDINGS[ends] ?? "Wins unless stopped");
  return element("button", { class: "offer", "data-ends": ends, ...attributes },
    element("strong", {}, withChips(title), flag && " ", flag), badge, element("small", {}, withChips(effect)));
}

export const bestLine = (hint) => hint.values().next().value;
export const keyBadge = (key) => key && element("kbd", { "aria-hidden": true }, key);

/** `whose` is "your" or "the opponent's". */
export function badgeFor(move, hint, whose = "your") {
  const line = hint?.get(move.move);
  if (!line) return keyBadge(KEYS[move.move]);
  const isBest = line === bestLine(hint);
  return element("span", { class: "chance", title: sentence(`${whose} winning chance after this move, with best play on both sides`) },
    percent(line.winrate),
    !line.worse && element("span", { class: "best" }, isBest ? " best" : " ≈ best"));
}

export function hintNote(hint, whose = "your") {
  const close = [...hint.values()].filter((line) => !line.worse).length > 1;
  return `% is ${whose} winning chance after the move, with best play on both sides.${close ? " ≈ best: too close to the best to tell apart." : ""}`;
}
