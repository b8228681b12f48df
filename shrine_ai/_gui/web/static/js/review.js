// Stepping through a reviewed game. The felt shows the table just before the move being judged.

import * as api from "./api.js";
import { drawBoard, drawTicker, handCards } from "./board.js";
import { placesOf, withChips } from "./cards.js";
import { $, element, percent, points, sentence, signed } from "./dom.js";
import { drawGraph } from "./graph.js";
import { logLine } from "./log.js";

const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

let shown = null; // { review, tables, seat } once the server is done
let at = 0;
let moveCursor = () => {};
let download = null;

const line = (...children) => element("p", {}, ...children);
const nameOf = (seat) => `Player ${seat} · ${shown.review.players[seat - 1].name}`;

function verdict(move) {
  if (!move) return [line(element("b", {}, shown.review.outcome))];
  const { mistake } = move;
  const lines = [line(element("b", {}, `Turn ${move.turn}. `), withChips(move.text))];
  if (mistake) {
    lines.push(line(
      element("span", { class: "mistake" }, `${MARKS[mistake.grade]} ${sentence(mistake.grade)} `),
      withChips(`Better by ${points(mistake.loss)} ± ${points(mistake.margin)} points: ${mistake.better_text}.`)));
  }
  const notes = [`Winning chance, by what Player ${move.player} knew: ${percent(move.winrate)}.`];
  if (move.forced) notes.push("The only move.");
  if (move.luck) notes.push(`Luck of the cards that followed: ${signed(move.luck)}.`);
  return [...lines, element("p", { class: "quiet" }, notes.join(" "))];
}

export function goTo(index) {
  if (!shown) return;
  const { review: { moves, outcome }, tables, seat } = shown;
  at = Math.max(0, Math.min(index, moves.length));
  const [move, table] = [moves[at], tables[at]];
  drawBoard(table, { near: seat, names: [nameOf(1), nameOf(2)] });
  drawTicker(moves.slice(0, at).slice(-2).map((earlier) => earlier.text), move ? null : outcome);
  if (move) {
    const cards = handCards(move.player === seat ? "near" : "far");
    for (const place of placesOf(move.cards, table.hands[move.player - 1])) cards[place].classList.add("marked");
  }
  $("verdict").replaceChildren(...verdict(move));
  $("step").value = at;
  moveCursor(at);
  $("review-log").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = $("review-log").children[at];
  current?.setAttribute("aria-current", true);
  $("scroll").scrollTop = current ? current.offsetTop - $("scroll").clientHeight / 2 : $("scroll").scrollHeight;
}

export const step = (by) => goTo(at + by);

export function nextMistake() {
  const mistakes = shown.review.moves.flatMap((move, index) => (move.mistake ? [index] : []));
  goTo(mistakes.find((index) => index > at) ?? mistakes[0]);
}

export function redrawGraph() {
  if (!shown) return;
  moveCursor = drawGraph(shown.review.moves, shown.seat, goTo);
  moveCursor(at);
}

function drawSummary({ players }) {
  const row = (title, cell) =>
    element("tr", {}, element("th", { scope: "row" }, title), players.map((player) => element("td", {}, cell(player))));
  $("summary").replaceChildren(
    element("table", {},
      element("tr", {}, element("td"),
        players.map(({ name }, index) => element("th", { scope: "col", title: name }, `${index + 1} · ${name}`))),
      row("Choices", (player) => player.choices),
      row("Mistakes", (player) => player.mistakes),
      row("Points lost", (player) => points(player.loss)),
      row("Luck", (player) => signed(player.luck))),
    element("p", { class: "quiet" }, "A point is 1% of winning chance."));
}

function present(answer) {
  shown = answer;
  $("felt").ariaBusy = false;
  const { review: { moves }, seat } = shown;
  $("review-log").replaceChildren(...moves.map(({ mistake }, index) => {
    const item = logLine(moves, index, seat);
    item.onclick = () => goTo(index);
    if (mistake) item.append(element("span", { class: "mistake" }, ` ${MARKS[mistake.grade]} ${mistake.grade}`));
    return item;
  }));
  drawSummary(shown.review);
  $("legend").textContent = `Player ${seat}'s chance: ━ as they saw it, ┅ as Player ${3 - seat} did. ▼▲ mistakes`;
  $("step").max = moves.length;
  $("next-mistake").disabled = !moves.some((move) => move.mistake);
  redrawGraph();
  goTo(0);
  $("timeline").dataset.state = "ready";
}

export function close() {
  download?.abort();
  shown = null;
  $("felt").ariaBusy = false;
  for (const id of ["graph", "legend", "summary", "review-log"]) $(id).replaceChildren();
  $("next-mistake").disabled = true;
  $("timeline").dataset.state = "busy";
}

/** Reviews game `number` of a record file, or of the promise of one. */
export async function open(file, number) {
  close();
  $("felt").ariaBusy = true;
  const { signal } = (download = new AbortController());
  const progress = element("progress", { max: 1, "aria-label": "Review" });
  $("verdict").replaceChildren(line("Judging each decision by what that player knew…"), progress);
  try {
    for await (const message of api.stream(`review?game=${number}`, await file, signal)) {
      if (message.review) present(message);
      else progress.value = message.progress;
    }
    if (!shown) throw new Error("The review broke off.");
  } catch (error) {
    if (!signal.aborted) $("verdict").replaceChildren(element("p", { class: "error" }, error.message));
  }
}

export const rules = () => shown?.review.rules;
