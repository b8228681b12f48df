// Practice: a position in which the player went wrong, as they saw it, with the answer hidden.

import { address, go, rewrite } from "./address.js";
import * as api from "./api.js";
import { drawBoard, drawTicker } from "./board.js";
import { withChips } from "./cards.js";
import { drawCaption, drawDock, drawFailure, parkFocus } from "./dock.js";
import { $, element, notify, percent } from "./dom.js";
import { reasonLines, showLine } from "./line.js";
import { logLine } from "./log.js";
import { offerButton } from "./offers.js";
import { Picker } from "./picker.js";
import { afterJudging, counted, returning } from "./progress.js";

export let picker = null;
let exercise = null; // its position and rules
let state = null;
let fromReview = false;
let counts = true; // only the first answer does, and none after a review has shown it
let asking = null;
let stepInLine = null;

const choice = (id, title, onclick) => offerButton({ title, effect: "" }, { id, class: "offer brief", onclick });

function drawTable(table, pickable) {
  const near = state.table.mover;
  drawBoard(table, { near, names: near === 1 ? ["You", "Opponent"] : ["Opponent", "You"], pickable });
}

function drawPosition(pickable) {
  stepInLine = null;
  drawTable(state.table, pickable);
  drawTicker(state.log.slice(-2).map((entry) => entry.text));
}

function endQuestion() {
  picker?.close();
  picker = null;
  $("give-up").hidden = true;
}

function ask() {
  const { mover, hands } = state.table;
  drawPosition(mover);
  drawDock("you", state.prompt.text);
  $("give-up").hidden = false;
  picker = new Picker({
    moves: state.moves,
    hand: hands[mover - 1],
    play: answer,
    why: (cards) => api.post("practice/why", { ...exercise, cards }),
  });
}

function drawResult(result, gaveUp, revealed = gaveUp) {
  const { right, move, best, best_text: title, winrate, best_winrate: bestWinrate, comparison } = result;
  const isOver = right || revealed;
  const heading = right && move === best ? `✓ Right. That is the best move: ${percent(winrate)} with best play.`
    : right ? `✓ Right. It is a tie with another best move: ${title}.`
      : revealed ? `The best move is: ${title}. It gives ${percent(bestWinrate)} with best play.`
        : `Not that one. With best play it gives ${percent(winrate)}, and the best move ${percent(bestWinrate)}.`;
  drawPosition();
  drawDock("none", heading,
    !isOver && choice("again", "Try again", ask),
    comparison && choice("follow", "What follows", () => follow(comparison, () => drawResult(result, gaveUp, revealed), isOver)),
    !isOver && choice("reveal", "The answer", () => drawResult(result, gaveUp, true)),
    isOver && fromReview && choice("back-to-review", "The review", () => history.back()),
    isOver && choice("onward", "Next position", () => go({ practice: "next" })));
  if (comparison) {
    const offer = state.moves.find((each) => each.move === move);
    $("why").replaceChildren(element("p", {}, gaveUp ? "For comparison: " : "Your move: ", element("b", {}, withChips(offer.title)), "."),
      ...(isOver ? reasonLines(comparison) : [])); // they name the answer
  }
  $("choices").scrollTop = 0;
  parkFocus();
}

function follow(comparison, back, withAnswer) {
  const root = element("div", { class: "line" });
  drawDock("none", "What may follow");
  $("why").replaceChildren(root);
  stepInLine = showLine(root, comparison, drawTable, back);
  root.querySelector('[data-line="better_line"]').hidden = !withAnswer;
}

async function answer(move) {
  const { signal } = asking;
  endQuestion();
  drawDock("busy", "…");
  try {
    const result = await api.post("practice/answer", { ...exercise, move, counts }, signal);
    counts = false;
    rewrite({ ...address(), tried: 1 });
    if (result.warning) notify(result.warning);
    drawResult(result, !move);
  } catch (error) {
    if (!signal.aborted) drawFailure(error, ask);
  }
}

function drawNothingLeft({ games, returns_in: wait }) {
  const nothing = games ? "Nothing is left to practise today." : "There is nothing to practise yet.";
  drawDock("none", wait ? `That is all for now. ${returning(wait)}` : nothing,
    wait && choice("look-again", "Look again", () => go({ practice: "next" })),
    choice("to-table", "Play a game", () => go({})));
}

export async function open({ practice: position, from, tried, ...rules }) {
  asking = new AbortController();
  const { signal } = asking;
  [exercise, fromReview, counts] = [{ position, rules }, from === "review", !from && !tried];
  drawCaption(`Practice · Find the best move${counts ? "" : " · This try does not count"}`);
  $("felt").ariaBusy = true;
  try {
    if (position === "next") {
      const next = await afterJudging("practice/next", $("why"), signal);
      if (!next.exercise) return drawNothingLeft(next);
      exercise = next.exercise;
      rewrite({ practice: exercise.position, ...exercise.rules });
      drawCaption(`Practice · Find the best move${next.again ? " again" : ""} · ${counted(next.left, "position")} to go`);
    }
    state = await api.post("practice/position", exercise, signal);
    $("felt").ariaBusy = false;
    $("practice-log").replaceChildren(...state.log.map((_, index) => logLine(state.log, index, state.table.mover)));
    $("practice-scroll").scrollTop = $("practice-scroll").scrollHeight;
    ask();
  } catch (error) {
    if (!signal.aborted) drawFailure(error, () => go({ practice: "next" }));
  }
}

export function leave() {
  asking?.abort();
  endQuestion();
  state = stepInLine = null;
  $("practice-log").replaceChildren();
}

export const step = (by) => stepInLine?.(by);
export const rules = () => state?.rules;

$("give-up").onclick = () => answer(null);
