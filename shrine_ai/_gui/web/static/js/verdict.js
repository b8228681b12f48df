// What a review says of one move.

import { withChips } from "./cards.js";
import { element, percent, points, sentence, signed } from "./dom.js";
import { reasonLines } from "./line.js";

export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
export const POINTS = "A point is 1% of winning chance, with best play on both sides; against a weaker opponent the chance is higher."
  + " A game's losses can pass 100 points, as luck and the opponent's mistakes keep giving the chance back.";
const LOPSIDED = 0.8;
const MAKERS = { table: "the table", opening: "the opening", earlier: "an earlier player" };

const line = (...children) => element("p", {}, ...children);

/** Who chose a move, unless it was the player in its seat. */
export const stranger = (move) => (move.made_by === "player" || move.forced ? null : move.maker ?? MAKERS[move.made_by]);

/** Far ahead or behind, few points are a large part of what is left, and the grade goes by that. */
function oddsNote(winrate, better) {
  if (winrate > LOPSIDED && better < 0.999) return ` It makes a loss ${((1 - winrate) / (1 - better)).toFixed(1)} times as likely.`;
  return better < 1 - LOPSIDED && ` It gives up ${Math.round(100 * (1 - winrate / better))}% of the chance that was left.`;
}

function mistakeLine({ grade, loss, margin, better_text: better, winrate, better_winrate: betterWinrate }) {
  // A win that was missed, or a loss at once, may cost no points that a search can tell.
  const figures = loss > margin && [
    `: ${percent(betterWinrate)} against ${percent(winrate)}, with best play. `,
    element("span", { class: "quiet" }, `That is ${points(loss)} ± ${points(margin)} points.`, oddsNote(winrate, betterWinrate)),
  ];
  return line(
    element("span", { class: "mistake" }, `${MARKS[grade]} ${sentence(grade)} `),
    "Better: ", element("b", {}, withChips(better)), figures || ".");
}

function goodLine({ rival_text: rival, winrate, rival_winrate: rivalWinrate }) {
  return line(
    element("span", { class: "good" }, "! The only good move. "),
    `It gives ${percent(winrate)} with best play. The next best, `, element("b", {}, withChips(rival)), `, gives ${percent(rivalWinrate)}.`);
}

export function verdict(move, near, reader) {
  const { mistake, good } = move;
  // A marked move's own line tells what it did to the far side's chance too.
  const swings = move.swings.filter(({ cause, player }) => cause !== "mistake" && (player === near || !(mistake || good)))
    .sort((one, other) => (other.player === near) - (one.player === near));
  const notes = [
    !mistake && !good && `Winning chance with best play, by what ${move.player === reader ? "you" : `Player ${move.player}`} knew: ${percent(move.winrate)}.`,
    move.forced && "The only move.",
    move.luck && !swings.some(({ cause }) => cause === "luck") && `Luck of the cards that followed: ${signed(move.luck)}.`,
  ].filter(Boolean);
  return [
    line(element("b", {}, `Turn ${move.turn}. `), move.take_over && "The game was taken over here. ",
      withChips(move.text), stranger(move) && ` Chosen by ${stranger(move)}.`),
    ...(mistake ? [mistakeLine(mistake), ...reasonLines(mistake)] : []),
    ...(good ? [goodLine(good), ...reasonLines(good)] : []),
    ...swings.map(({ text }) => line(withChips(text))),
    element("p", { class: "quiet" }, notes.join(" ")),
  ];
}
