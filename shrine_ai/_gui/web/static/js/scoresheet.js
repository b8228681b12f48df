// The analysis board's log, in which every card of the set-up and every entry can be tapped.

import { cardName, rankSign, withChips } from "./cards.js";
import { $, element } from "./dom.js";
import { runsOf, ZONES, zonesOf } from "./zones.js";

const OTHERS = { "?": "unseen", X: "Joker", none: "none" };

export const cardText = (card) => OTHERS[card] ?? rankSign(card[0]) + (card[1] === "r" ? "♥" : "♠");

function setupLines({ setup, seat }, correct) {
  const rows = Object.entries(zonesOf(setup, seat)).filter(([name, pile]) => pile.length || name === "grave");
  return element("li", { id: "setup-lines" }, rows.map(([name, pile]) => element("div", { "data-row": name },
    element("button", { class: "words", onclick: () => correct(name) }, ZONES[name].title),
    element("div", {}, runsOf(pile).map(({ card, place, count }) => card === "?"
      ? element("button", { class: "unseen", onclick: () => correct(name) }, `${count} ${name === "grave" ? "forgotten" : "unseen"}`)
      : element("button", { "data-card": card, title: `Change the ${cardName(card)}`, onclick: () => correct(name, place) },
        withChips(cardText(card))))))));
}

function entryLine(board, line, index, change) {
  const { entry, text, turn, player, unfit, cards = [] } = line;
  const current = (at) => (board.waiting && at === board.entry ? "step" : null);
  // The opponent's draws are unseen as a rule, and only a Joker could have been overlooked.
  const mayDiffer = ({ card }) => card !== "?" || player === board.seat || board.is_open || board.rules.Balance !== "off";
  const tapped = ({ target }) => {
    const chip = target.closest(".chip")?.textContent;
    change(cards.find(({ card }) => chip?.startsWith(cardText(card)))?.entry ?? entry, line.sort);
  };
  const isOutOfReach = unfit && board.lines[index - 1]?.unfit;
  const before = board.lines.slice(0, index).findLast((each) => each.turn);
  const marks = [player && player !== board.seat && "far", entry >= board.entry && "later", unfit && !isOutOfReach && "unfit"];
  return element("li", { class: marks.filter(Boolean).join(" "), "data-turn": turn === before?.turn ? null : turn },
    element("button", { class: "words", "data-entry": entry, "aria-current": current(entry), disabled: isOutOfReach ? "" : null, onclick: tapped },
      withChips(text)),
    cards.filter(mayDiffer).map(({ card, entry: at }) =>
      element("button", { class: "change", "data-entry": at, "aria-current": current(at), title: "Change this card", onclick: () => change(at) },
        withChips(cardText(card)))));
}

/** `correct(row, place)` opens the set-up, `change(entry, sort)` goes to an entry, and `drop()` gives up the later ones. */
export function drawScoresheet(board, { correct, change, drop }) {
  const log = $("board-log");
  if (!board) return log.replaceChildren();
  const waiting = board.notes.later.length;
  log.replaceChildren(
    setupLines(board, correct),
    ...board.lines.map((line, index) => entryLine(board, line, index, change)));
  if (waiting) {
    const label = waiting > 1 ? `Drop the ${waiting} entries that wait` : "Drop the entry that waits";
    log.append(element("li", { id: "sheet-end" }, element("button", { id: "drop", onclick: drop }, label)));
  }
  const here = log.querySelector("[aria-current], .later");
  $("scroll").scrollTop = here ? here.closest("li").offsetTop - $("scroll").clientHeight / 2 : $("scroll").scrollHeight;
}
