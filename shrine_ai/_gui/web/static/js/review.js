// Stepping through a reviewed game. The felt shows the table just before the move being judged.

import { address, go, rewrite } from "./address.js";
import * as api from "./api.js";
import { drawBoard, drawTicker, handCards } from "./board.js";
import { placesOf, withChips } from "./cards.js";
import { drawCaption } from "./dock.js";
import { $, element, percent, points, sentence, signed } from "./dom.js";
import { drawGraph } from "./graph.js";
import { logLine } from "./log.js";
import { replay } from "./replay.js";

const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

let shown = null; // the last message of the server, once it is done
let record = null;
let errand = 0;
let noting = null;
let at = 0;
let moveCursor = () => {};
let download = null;

const line = (...children) => element("p", {}, ...children);
const nameOf = (seat) => `Player ${seat} · ${shown.names[seat - 1]}`;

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

const drawTable = (table, _, events, ms) =>
  drawBoard(table, { near: shown.seat, names: [nameOf(1), nameOf(2)], events, ms });

/** The side that the player would take: their own, or in a game of engines the mover's. */
const ownSeat = () => shown.human ?? shown.tables[at].mover;

async function drawPosition(from) {
  const { review: { moves, outcome }, tables, items, events, seat } = shown;
  const [move, table, mine] = [moves[at], tables[at], (errand += 1)];
  drawTicker(moves.slice(0, at).slice(-2).map((earlier) => earlier.text), move ? null : outcome);
  if (at === from + 1) {
    const moved = events.filter(({ item }) => items[from] <= item && item < items[at]);
    drawTable(tables[from]);
    await replay(tables[from], moved, [], drawTable, () => mine === errand);
    if (mine !== errand) return;
  }
  drawTable(table);
  const cards = handCards(move?.player === seat ? "near" : "far");
  for (const place of move ? placesOf(move.cards, table.hands[move.player - 1]) : []) cards[place].classList.add("marked");
}

export function goTo(index) {
  if (!shown) return;
  const { moves } = shown.review;
  const from = at;
  at = Math.max(0, Math.min(index, moves.length));
  const move = moves[at];
  drawPosition(from);
  noteStep();
  $("try-line").disabled = $("take-over").disabled = !shown.tables[at].mover;
  $("take-over").textContent = `Play on as Player ${ownSeat() ?? shown.seat}`;
  $("verdict").replaceChildren(...verdict(move));
  $("step").value = at;
  moveCursor(at);
  $("review-log").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = $("review-log").children[at];
  current?.setAttribute("aria-current", true);
  $("scroll").scrollTop = current ? current.offsetTop - $("scroll").clientHeight / 2 : $("scroll").scrollHeight;
}

/** Browsers refuse an address that changes too often, as it would under a dragged slider. */
function noteStep() {
  if (noting) return;
  rewrite({ ...address(), step: at });
  noting = setTimeout(() => {
    noting = null;
    if (Number(address().step) !== at) noteStep();
  }, 100);
}

export function tryLine() {
  const seat = shown.tables[at].mover;
  const [fields, items = ""] = shown.views[seat - 1].split(" moves ");
  rewrite({ ...address(), step: at });
  go({ position: `${fields} moves ${items.split(" ").slice(0, shown.items[at]).join(" ")}`, seat, ...shown.review.rules });
}

export async function takeOver() {
  rewrite({ ...address(), step: at });
  go({}, await api.upload(`game/take-over?item=${shown.items[at]}&seat=${ownSeat()}`, record));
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
        players.map(({ name }, index) => element("th", { scope: "col", title: name }, `Player ${index + 1}`, element("div", { class: "quiet" }, name)))),
      row("Choices", (player) => player.choices),
      row("Mistakes", (player) => player.mistakes),
      row("Points lost", (player) => points(player.loss)),
      row("Luck", (player) => signed(player.luck))),
    element("p", { class: "quiet" }, "A point is 1% of winning chance."));
}

function present(answer, source, first) {
  shown = answer;
  drawCaption(`${source} · Player 1: ${shown.names[0]} · Player 2: ${shown.names[1]} · ${shown.setting}`);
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
  at = first;
  goTo(first);
  $("timeline").dataset.state = "ready";
}

export function leave() {
  download?.abort();
  clearTimeout(noting);
  errand += 1;
  noting = null;
  shown = null;
  $("felt").ariaBusy = false;
  for (const id of ["graph", "legend", "summary", "review-log"]) $(id).replaceChildren();
  for (const id of ["next-mistake", "try-line", "take-over"]) $(id).disabled = true;
  $("timeline").dataset.state = "busy";
}

/** Reviews the saved game or the opened file that the address names. */
export async function open({ review: id, opened, file, game, of, step: first }) {
  const source = id ? `Saved game ${id}` : `Game ${game} of ${of} in ${file}`;
  leave();
  drawCaption(source);
  $("felt").ariaBusy = true;
  const { signal } = (download = new AbortController());
  const progress = element("progress", { max: 1, "aria-label": "Review" });
  $("verdict").replaceChildren(line("Judging each decision by what that player knew…"), progress);
  try {
    record = await api.file(id ? api.recordPath(id) : `opened/${encodeURIComponent(opened)}`, signal);
    for await (const message of api.stream("review", record, signal)) {
      if (message.review) present(message, source, Math.trunc(first) || 0);
      else progress.value = message.progress;
    }
    if (!shown) throw new Error("The review broke off.");
  } catch (error) {
    if (!signal.aborted) $("verdict").replaceChildren(element("p", { class: "error" }, error.message));
  }
}

export const rules = () => shown?.review.rules;
