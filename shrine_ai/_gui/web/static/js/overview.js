// What a review opens with: a player's costliest moments, their habits, and where the game went.

import { withChips } from "./cards.js";
import { $, element, points, signed } from "./dom.js";
import { ruleLink, showProgress } from "./progress.js";
import { POINTS } from "./verdict.js";

const MOST_HABITS = 3;
const TERMS = {
  start: "An even start",
  deal: "The deal",
  luck: "Luck of the cards",
  own_mistakes: "Own mistakes",
  their_mistakes: "The opponent's mistakes",
  other_mistakes: "Moves that others made",
  ending: "The early end",
  rest: "The rest",
  result: "The result",
};

const button = (onclick, attributes, ...children) => element("button", { onclick, ...attributes }, ...children);
const cost = (loss) => element("b", { class: "mistake" }, signed(-loss));
export const isOwnMistake = (move, seat) => move.mistake && move.player === seat && move.made_by === "player";
export const isOwnGoodMove = (move, seat) => move.good && move.player === seat && move.made_by === "player";

function accountTable({ account }) {
  const isNeeded = (term) => account[term] || !["other_mistakes", "ending"].includes(term);
  const figure = (term) => (["start", "result"].includes(term) ? `${points(account[term])}%` : signed(account[term]));
  return element("table", {}, Object.keys(TERMS).filter(isNeeded).map((term) =>
    element("tr", {}, element("th", { scope: "row" }, TERMS[term]), element("td", {}, figure(term)))));
}

/** `actions` are goTo(index), goToNext(test), practise(index) and takeSide(seat). */
export function drawOverview({ review: { moves, players, outcome }, human, reader, names }, seat, actions) {
  const player = players[seat - 1];
  const whose = seat === reader ? "Your" : `Player ${seat}'s`;
  const told = (index) => element("span", {}, `Turn ${moves[index].turn}. `, withChips(moves[index].text));
  const finest = player.finest.slice(0, 1).map((index) => element("li", {},
    button(() => actions.goTo(index), { class: "moment" }, element("b", { class: "good" }, signed(moves[index].good.gain)), told(index))));
  const moments = player.costliest.map((index) => element("li", {},
    button(() => actions.goTo(index), { class: "moment" },
      cost(moves[index].mistake.loss), told(index)),
    button(() => actions.practise(index), { class: "primary" }, "Try it again")));
  const habits = player.habits.slice(0, MOST_HABITS).map(({ habit, text, loss, rule }) => element("li", {},
    button(() => actions.goToNext((move) => isOwnMistake(move, seat) && move.mistake.habit === habit), { class: "moment" },
      cost(loss), element("span", {}, text)),
    ruleLink(rule, { class: "button" })));
  $("overview").replaceChildren(
    element("div", {},
      element("h2", {}, outcome),
      finest.length > 0 && [element("h3", {}, `${whose} best move`), element("ol", { id: "finest" }, finest)],
      moments.length > 0 && element("h3", {}, `${whose} costliest moment${moments.length > 1 ? "s" : ""}`),
      moments.length ? element("ol", { id: "costliest" }, moments)
        : element("p", {}, `No mistake of ${seat === reader ? "yours" : whose} was found.`),
      habits.length > 0 && [element("h3", {}, `${whose} habits in this game`), element("ul", { id: "habits" }, habits)]),
    element("div", {},
      element("h3", {}, `Where ${whose.replace("Y", "y")} chance went`),
      accountTable(player),
      element("p", { class: "quiet" }, `${POINTS} The rest is what the other hand hid, and losses too small to prove.`),
      element("div", { class: "buttons" },
        human && button(showProgress, {}, "How good am I?"),
        button(() => actions.takeSide(3 - seat), { id: "other-side", title: names[2 - seat] }, `Player ${3 - seat}'s side`))));
}

export function drawSummary({ review: { moves, players }, names }, seat, actions) {
  const luckiest = (side) => {
    const luck = moves.map((move) => Math.abs(move.player === side ? move.luck ?? 0 : 0));
    return luck.indexOf(Math.max(...luck));
  };
  const row = (title, cell) => element("tr", {}, element("th", { scope: "row" }, title),
    players.map((player, index) => element("td", {}, cell(player, index + 1))));
  const link = (text, title, action) => button(action, { title }, text);
  $("summary").replaceChildren(element("table", { "data-repeats": "" },
    element("tr", {}, element("td"), [1, 2].map((side) => element("th", { scope: "col" },
      button(() => actions.takeSide(side), { "aria-pressed": side === seat, title: "Review this side" },
        `Player ${side}`, element("span", { class: "quiet" }, names[side - 1]))))),
    row("Choices", (player) => player.choices),
    row("Good moves", ({ good_moves: count }, side) =>
      count && link(count, "Go to the next of them", () => actions.goToNext((move) => isOwnGoodMove(move, side)))),
    row("Mistakes", ({ mistakes }, side) =>
      mistakes && link(mistakes, "Go to the next of them", () => actions.goToNext((move) => isOwnMistake(move, side)))),
    row("Points lost", ({ loss, costliest: [worst] }) =>
      (loss ? link(points(loss), `Go to the costliest. ${POINTS}`, () => actions.goTo(worst)) : points(loss))),
    row("Luck", ({ luck }, side) => link(signed(luck), "Go to the card that mattered most", () => actions.goTo(luckiest(side))))));
}
