// Stepping through a reviewed game. The felt shows the table just before the move being judged.

import { address, go, rewrite } from "./address.js";
import * as api from "./api.js";
import { drawBoard, drawTicker, handCards } from "./board.js";
import { placesOf } from "./cards.js";
import { drawCaption } from "./dock.js";
import { $, element, notify } from "./dom.js";
import { drawGraph } from "./graph.js";
import { showLine } from "./line.js";
import { logLine } from "./log.js";
import { drawOverview, drawSummary, isOwnGoodMove, isOwnMistake } from "./overview.js";
import { ownGame } from "./own_game.js";
import { replay } from "./replay.js";
import { MARKS, stranger, verdict } from "./verdict.js";

let shown = null; // the last message of the server, once it is done
let record = null;
let seat = 1; // whose side is reviewed
let at = 0;
let errand = 0;
let moveCursor = () => {};
let stepInLine = null; // set while a typical line is on the felt
let download = null;

const nameOf = (player) => `Player ${player} · ${shown.names[player - 1]}`;
const drawTable = (table, _, events, ms) => drawBoard(table, { near: seat, names: [nameOf(1), nameOf(2)], events, ms });

async function drawPosition(from) {
  const { review: { moves, outcome }, tables, items, events } = shown;
  errand += 1;
  const [move, table, mine] = [moves[at], tables[at], errand];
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

/** `view` is "overview", "move" or "line". */
function setView(view) {
  document.body.dataset.review = view;
  $("show-overview").ariaPressed = view === "overview";
  $("review-line").hidden = view !== "line";
  if (view !== "line") stepInLine = null;
}

function note(step) {
  const { step: _, side: __, ...source } = address();
  rewrite({ ...source, ...(seat !== shown.seat && { side: seat }), ...(step !== undefined && { step }) });
}

function goTo(index) {
  if (!shown) return;
  const { moves, outcome } = shown.review;
  const from = at;
  at = Math.max(0, Math.min(index, moves.length));
  const move = moves[at];
  setView("move");
  drawPosition(from);
  note(at);
  $("try-line").disabled = $("take-over").disabled = !shown.tables[at].mover;
  $("practise").hidden = !move?.mistake;
  $("show-line").hidden = !move?.mistake && !move?.good;
  $("verdict").replaceChildren(...(move ? verdict(move, seat, shown.reader) : [element("p", {}, element("b", {}, outcome))]));
  $("verdict").scrollTop = 0;
  $("step").value = at;
  moveCursor(at);
  $("review-log").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = $("review-log").children[at];
  current?.setAttribute("aria-current", true);
  $("scroll").scrollTop = current ? current.offsetTop - $("scroll").clientHeight / 2 : $("scroll").scrollHeight;
}

const inOverview = () => document.body.dataset.review === "overview";

function showOverview() {
  if (!shown) return;
  goTo(0);
  setView("overview");
  note();
}

/** The next move that passes the test, or after the last the first again. */
function goToNext(test) {
  const found = shown.review.moves.flatMap((move, index) => (test(move) ? [index] : []));
  goTo(found.find((index) => index > at || inOverview()) ?? found[0]);
}

export const step = (by) => (stepInLine ? stepInLine(by) : goTo(at + by));

function practise(index) {
  go({ practice: shown.review.moves[index].mistake.position, ...shown.review.rules, from: "review" });
}

async function openLine() {
  const { move, mistake, good } = shown.review.moves[at];
  const pair = good ? { position: good.position, move: good.rival, better: move } : { position: mistake.position, move, better: mistake.better };
  errand += 1;
  const mine = errand;
  const comparison = await api.post("compare", { ...pair, rules: shown.review.rules, reader: shown.reader });
  if (mine !== errand) return;
  setView("line");
  stepInLine = showLine($("review-line"), comparison, drawTable, () => {
    goTo(at);
    $("show-line").focus();
  }, Boolean(good));
}

function tryLine() {
  const { mover } = shown.tables[at];
  const { start, items } = shown.views[mover - 1];
  go({ position: [start, "moves", ...items.slice(0, shown.items[at])].join(" "), seat: mover, ...shown.review.rules });
}

async function askPlayOn() {
  const [game, form, item] = [await ownGame(), $("play-on-form"), shown.items[at]];
  const { level, seat: chosen, shown: output } = form.elements;
  chosen.value = shown.human ?? shown.tables[at].mover;
  output.value = level.value = shown.levels[2 - chosen.value] ?? game.level ?? level.max;
  level.oninput = () => (output.value = level.value);
  $("play-on-level").hidden = !game.has_levels;
  form.onsubmit = () => go({}, api.upload(`game/take-over?item=${item}&seat=${chosen.value}&level=${level.value}`, record));
  $("play-on-dialog").showModal();
}

function redrawGraph() {
  if (!shown) return;
  moveCursor = drawGraph(shown.review.moves, seat, goTo);
  moveCursor(at);
}

function drawLog({ moves }) {
  $("review-log").replaceChildren(...moves.map((move, index) => {
    const item = logLine(moves, index, seat);
    item.onclick = () => goTo(index);
    if (move.take_over) item.prepend(element("b", { class: "taken-over" }, "Taken over from here"));
    if (move.mistake) item.append(element("span", { class: "mistake" }, ` ${MARKS[move.mistake.grade]} ${move.mistake.grade}`));
    if (move.good) item.append(element("span", { class: "good" }, " ! good move"));
    if (stranger(move) && (move.mistake || move.made_by === "table")) item.append(element("span", { class: "quiet" }, ` (${stranger(move)})`));
    return item;
  }));
}

function takeSide(side, first = inOverview() ? undefined : at) {
  const actions = { goTo, goToNext, practise, takeSide: (other) => takeSide(other) };
  const { moves } = shown.review;
  seat = side;
  drawLog(shown.review);
  drawOverview(shown, seat, actions);
  drawSummary(shown, seat, actions);
  $("legend").textContent = (seat === shown.reader ? "Your chance with best play: ━ as you saw it, ┅ as they did." : `Player ${seat}'s chance with best play: ━ as they saw it, ┅ as Player ${3 - seat} did.`)
    + " ●○\u00a0Mistakes."
    + (moves.some((move) => isOwnGoodMove(move, seat)) ? " ▲\u00a0Good moves." : "")
    + (moves.some((move) => move.take_over) ? " ┆ Taken over." : "");
  $("next-mistake").disabled = !moves.some((move) => isOwnMistake(move, seat));
  at = first ?? 0;
  if (first === undefined) showOverview();
  else goTo(first);
  redrawGraph();
}

function present(answer, source, { step: first, side }) {
  shown = answer;
  const title = !shown.name ? source : address().review ? shown.name : `${shown.name} · ${source}`;
  drawCaption(`${title} · Player 1: ${shown.names[0]} · Player 2: ${shown.names[1]} · ${shown.setting}`);
  $("felt").ariaBusy = false;
  $("step").max = shown.review.moves.length;
  $("timeline").dataset.state = "ready";
  setView("overview");
  takeSide({ 1: 1, 2: 2 }[side] ?? shown.seat, first && (Math.trunc(first) || 0));
}

export function leave() {
  download?.abort();
  errand += 1;
  shown = null;
  setView("move");
  $("felt").ariaBusy = false;
  for (const id of ["graph", "legend", "summary", "overview", "review-log"]) $(id).replaceChildren();
  for (const id of ["next-mistake", "try-line", "take-over"]) $(id).disabled = true;
  $("practise").hidden = $("show-line").hidden = true;
  $("timeline").dataset.state = "busy";
}

/** Reviews the saved game or the opened file that the address names. */
export async function open(parts) {
  const { review: id, opened, file, game } = parts;
  const source = id ? `Saved game ${id}` : `Game ${game} in ${file}`;
  leave();
  drawCaption(source);
  $("felt").ariaBusy = true;
  download = new AbortController();
  const { signal } = download;
  const progress = element("progress", { max: 1, "aria-label": "Review" });
  $("verdict").replaceChildren(element("p", {}, "Judging each decision by what that player knew…"), progress);
  try {
    record = await api.file(id ? api.recordPath(id) : `opened/${encodeURIComponent(opened)}`, signal);
    for await (const message of api.stream("review", record, signal)) {
      if (signal.aborted) return;
      if (message.review) present(message, source, parts);
      else progress.value = message.progress;
    }
    if (!shown) throw new Error("The review broke off.");
  } catch (error) {
    if (!signal.aborted) $("verdict").replaceChildren(element("p", { class: "error" }, error.message));
  }
}

export const rules = () => shown?.review.rules;

const CLICKS = {
  "show-overview": showOverview,
  "step-back": () => goTo(at - 1),
  "step-on": () => goTo(at + 1),
  "next-mistake": () => goToNext((move) => isOwnMistake(move, seat)),
  practise: () => practise(at),
  "show-line": openLine,
  "try-line": tryLine,
  "take-over": askPlayOn,
};
for (const [id, action] of Object.entries(CLICKS)) {
  $(id).onclick = () => Promise.resolve(action()).catch((error) => notify(error.message));
}
$("step").oninput = () => goTo(Number($("step").value));
new ResizeObserver(redrawGraph).observe($("chart"));
