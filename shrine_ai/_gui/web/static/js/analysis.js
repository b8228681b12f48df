// The analysis board: the player enters every move and card, and the server says which are possible.

import { rewrite } from "./address.js";
import * as api from "./api.js";
import { drawBoard, drawTicker } from "./board.js";
import { askTop, drawMending, drawNote, drawTopNote } from "./board_notes.js";
import { copyText } from "./clipboard.js";
import { drawCaption, drawDock, hideBanner, parkFocus, showBalance } from "./dock.js";
import { $, notify, sentence } from "./dom.js";
import { badgeFor, KEYS, offerButton } from "./offers.js";
import { drawPalette, palette } from "./palette.js";
import { Picker } from "./picker.js";
import { replay } from "./replay.js";
import { drawScoresheet } from "./scoresheet.js";
import { askCorrection, resumeCorrection, shelveCorrection, startSetup } from "./setup.js";

export let board = null;
export let picker = null;
let errand = 0; // counts what is put on show, so that a late answer is dropped
let visit = 0; // counts the boards that are opened and left
let requests = Promise.resolve();
let names = null; // by seat, as a saved board has them
let isInserting = false;

const sent = ({ position, rules, seat, notes, id }) => ({ position, rules, seat, notes, id });
const ask = (path, more = {}) => api.post(`board/${path}`, { ...sent(board), ...more });
const complain = (error) => notify(error.message);

/** Each request waits for the last, so that it starts from the board which that one saved. */
function request(path, more) {
  const mine = visit;
  const answer = requests.then(async () => {
    if (mine !== visit) return null;
    const before = board;
    const next = await ask(path, more);
    if (mine !== visit) return null;
    isInserting &&= path === "enter" && Boolean(next.waiting);
    board = next;
    return before;
  });
  requests = answer.catch(() => {});
  return answer;
}

const act = (path, more) => follow(request(path, more));
const enter = (item) => act("enter", { item, insert: isInserting });

async function change(entry, sort) {
  scrollTo({ top: 0 }); // on a phone the log lies below the table
  await act("at", { entry });
  if (sort === "top" && board?.entry === entry) askTop(board, enter);
}

function drawTable(table, log, events, ms, settled = false) {
  drawBoard(table, { near: board.seat, names, pickable: settled && board.next === "move" && table.mover, events, ms });
  drawTicker(log.slice(-3).map((entry) => entry.text), settled && board.outcome);
  if (!settled) return;
  // Here a look through the graveyard also lets the player say which card is on top.
  const label = $("grave").querySelector("button.label");
  label.replaceWith(Object.assign(label.cloneNode(true), { onclick: () => askTop(board, enter) }));
}

function drawNotes() {
  const insert = () => {
    isInserting = true;
    drawNotes();
  };
  if (board.waiting) drawMending(board, isInserting, act, insert);
  else if (board.next === "hidden" && board.table.mover === board.seat) {
    drawNote("mending", "There is no advice while a card of your hand is unseen. Tap its draw in the log to name it.");
  } else if (board.table.phase === "start" && board.tops.length) drawTopNote(board, enter);
}

/** The cards that the opponent showed are picked first, and then the move that they made. */
function askHiddenMove(picked, { moves, cards }) {
  const mine = ++errand;
  const pick = async (now) => {
    const asked = ++errand;
    picked = now;
    const picks = await ask("picks", { cards: now.join(",") }).catch((error) => notify(error.message));
    if (picks && asked === errand) askHiddenMove(now, picks);
  };
  const press = (card) => {
    const again = cards.includes(card) || (mine !== errand && !picked.includes(card));
    pick(again ? [...picked, card] : picked.filter((each) => each !== card));
  };
  const buttons = moves.map((move) => offerButton({ ...move, badge: badgeFor(move) }, {
    class: picked.length ? "offer exact" : "offer",
    "data-move": move.move,
    onclick: () => enter(move.move),
  }));
  if (picked.length) buttons.push(offerButton({ title: "Put the cards back", effect: "" }, { id: "put-back", onclick: () => pick([]) }));
  $("offers").replaceChildren(...buttons);
  drawPalette($("palette"), palette(cards, press, picked));
  $("palette").toggleAttribute("data-repeats", true); // a pair is two taps on one key, and plays nothing
  $("palette").dataset.picked = picked;
  picker = {
    close() {},
    press(key) {
      const keyed = moves.find(({ move }) => KEYS[move] === key);
      if (keyed) enter(keyed.move);
      else if (key === "ESCAPE") pick([]);
    },
  };
}

async function askOwnMove() {
  const mine = errand;
  const { table, moves, prompt } = board;
  // The moves wait for their ranks, or they would change places under the player's finger.
  drawDock("busy", "Weighing the moves…");
  const hint = await ask("hint").catch((error) => notify(error.message));
  if (mine !== errand) return;
  drawDock("move", prompt);
  $("odds").disabled = false;
  const side = table.mover === board.seat ? "near" : "far";
  picker = new Picker({ moves, hand: table.hands[table.mover - 1], play: enter, why: (cards) => ask("why", { cards }), side });
  if (hint) picker.showHint(hint.moves, side === "near" ? "your" : "the opponent’s");
}

async function settle() {
  const shown = board;
  drawTable(board.table, board.log, [], undefined, true);
  drawScoresheet(board, { correct: (row, place) => askCorrection(board, row, place).catch(complain), change, drop: () => act("drop") });
  drawCaption(`Analysis board · ${board.id ? "Saved under Games" : "Saved once you enter a move"} · ${board.setting}`);
  $("undo").disabled = !board.can_undo;
  $("redo").disabled = !board.can_redo;
  $("copy").disabled = $("correct").disabled = $("felt").ariaBusy = false;
  $("position").textContent = board.text;
  showBalance(board.balance);
  if (board.warning) notify(board.warning);
  drawNotes();
  if (board.next === "move") await askOwnMove();
  else drawDock(board.next, board.prompt);
  if (board !== shown) return;
  if (board.next === "hidden") askHiddenMove([], board.picks);
  if (board.cards.length) {
    $("palette").removeAttribute("data-repeats");
    drawPalette($("palette"), palette(board.cards, (card) => enter(board.next === "name" ? `name:${card}` : `+${card}`)));
  }
  $("dock").dataset.revision = board.position;
  parkFocus();
}

/** Shows the board once `answer` has changed it. That gives the board before, if there was one. */
async function follow(answer) {
  clearDock();
  hideBanner();
  const mine = errand;
  const wanted = () => mine === errand;
  drawDock("busy", "…");
  try {
    const before = await answer;
    if (!wanted()) return;
    rewrite(board.id ? { board: board.id } : addressOf(board));
    if (board.events.length && before) await replay(before.table, board.events, board.log, drawTable, wanted);
  } catch (error) {
    if (!wanted()) return;
    if (!board) {
      const anew = { title: "Set a table up", effect: "By touch, or from a pasted position." };
      return drawDock("failed", sentence(error.message), offerButton(anew, { onclick: () => $("analyse").click() }));
    }
    complain(error);
  }
  if (wanted()) await settle();
}

export function addressOf({ position, rules, seat, notes }) {
  const hasNotes = ["named", "later", "undo", "redo"].some((key) => notes?.[key]?.length);
  const side = seat ?? notes?.seat;
  return { position, ...(side && { seat: side }), ...rules, ...(hasNotes && { notes: JSON.stringify(notes) }) };
}

async function load({ board: id, position, seat, notes, ...rules }) {
  const mine = visit;
  const first = await (id
    ? api.get(`board/saved/${encodeURIComponent(id)}`)
    : api.post("board", { position, rules, seat: seat && Number(seat), notes: notes && JSON.parse(notes) }));
  if (mine !== visit) return;
  board = first;
  names = first.names ?? (first.seat === 1 ? ["You", "Opponent"] : ["Opponent", "You"]);
  resumeCorrection(board);
}

export function open(parts) {
  [board, isInserting] = [null, false];
  for (const id of ["undo", "redo", "correct", "copy"]) $(id).disabled = true;
  $("felt").ariaBusy = true;
  drawScoresheet(null, {});
  drawCaption("Analysis board");
  const loading = load(parts);
  requests = loading.catch(() => {});
  return follow(loading);
}

function clearDock() {
  errand += 1;
  picker?.close();
  picker = null;
  drawNote("");
  $("odds").disabled = true;
}

export function leave() {
  visit += 1;
  shelveCorrection();
  $("top-dialog").close();
  clearDock();
}

export const undo = () => act("undo");
export const odds = () => ask("odds");
export const rules = () => board?.rules;

export function copy() {
  copyText(board.text);
  notify("The position is copied, with its rules. Paste it under Analyse, or give it to shrine-ai analyse.", "good");
}

$("redo").onclick = () => act("redo");
$("correct").onclick = () => {
  $("sheet-guide").scrollIntoView({ block: "end" });
  $("scroll").focus({ preventScroll: true });
};

// A refusal stays in the form, so the board is touched only once the new set-up is taken.
startSetup(async (to) => {
  if (!(await request("setup", { to }))) return; // the board has been left meanwhile
  scrollTo({ top: 0 });
  follow(null);
});
