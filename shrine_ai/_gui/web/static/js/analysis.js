// The analysis board: the player enters every move and card, and the server says which are possible.

import { rewrite } from "./address.js";
import * as api from "./api.js";
import { drawBoard, drawTicker } from "./board.js";
import { drawCaption, drawDock, hideBanner, parkFocus, showBalance, unlessDouble } from "./dock.js";
import { $, notify, sentence } from "./dom.js";
import { drawLog } from "./log.js";
import { badgeFor, KEYS, offerButton } from "./offers.js";
import { drawPalette, palette } from "./palette.js";
import { Picker } from "./picker.js";
import { replay } from "./replay.js";

export let board = null;
export let picker = null;
let errand = 0;

const ask = (path, more = {}) => {
  const { position, rules, seat, id } = board;
  return api.post(`board/${path}`, { position, rules, seat, id, ...more });
};

function drawTable(table, log, events, ms, settled = false) {
  const names = board.seat === 1 ? ["You", "Opponent"] : ["Opponent", "You"];
  drawBoard(table, { near: board.seat, names, pickable: settled && board.next === "move" && table.mover, events, ms });
  drawTicker(log.slice(-3).map((entry) => entry.text), settled && board.outcome);
  drawLog(log, board.seat);
}

function enter(item) {
  hideBanner();
  follow(ask("enter", { item }));
}

/** The cards that the opponent showed are picked first, and then the move that they made. */
function askHiddenMove(picked, { moves, cards }) {
  const mine = (errand += 1);
  const pick = async (now) => {
    const asked = (errand += 1);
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
    onclick: unlessDouble(() => enter(move.move)),
  }));
  if (picked.length) buttons.push(offerButton({ title: "Put the cards back", effect: "" }, { id: "put-back", onclick: () => pick([]) }));
  $("offers").replaceChildren(...buttons);
  drawPalette($("palette"), palette(cards, press, picked));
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
  if (hint) picker.showHint(hint.moves);
}

async function settle() {
  drawTable(board.table, board.log, [], undefined, true);
  drawCaption(`Analysis board · ${board.id ? "Saved under Games" : "Saved once you enter a move"} · ${board.setting}`);
  $("undo").disabled = !board.can_undo;
  $("copy").disabled = $("felt").ariaBusy = false;
  $("position").textContent = board.position;
  showBalance(board.balance);
  if (board.warning) notify(board.warning);
  if (board.next === "move") await askOwnMove();
  else drawDock(board.next, board.prompt);
  if (board.next === "hidden") askHiddenMove([], board.picks);
  if (board.cards.length) {
    const spell = (card) => (board.next === "name" ? card : `+${card}`);
    drawPalette($("palette"), palette(board.cards, (card, event) => unlessDouble(() => enter(spell(card)))(event)));
  }
  $("dock").dataset.revision = board.position;
  parkFocus();
}

async function follow(answer) {
  leave();
  const mine = errand;
  const wanted = () => mine === errand;
  drawDock("busy", "…");
  try {
    const [before, next] = [board, await answer];
    if (!wanted()) return;
    board = next;
    rewrite(board.id ? { board: board.id } : addressOf(board));
    if (board.events.length && before) await replay(before.table, board.events, board.log, drawTable, wanted);
  } catch (error) {
    if (!wanted()) return;
    if (!board) {
      const anew = { title: "Set a table up", effect: "By touch, or from a pasted position." };
      return drawDock("failed", sentence(error.message), offerButton(anew, { onclick: () => $("analyse").click() }));
    }
    notify(error.message);
  }
  if (wanted()) await settle();
}

export const addressOf = ({ position, rules, seat }) => ({ position, ...(seat && { seat }), ...rules });

export function open({ board: id, position, seat, ...rules }) {
  board = null;
  $("undo").disabled = $("copy").disabled = $("felt").ariaBusy = true;
  drawLog([]);
  drawCaption("Analysis board");
  return follow(id
    ? api.get(`board/saved/${encodeURIComponent(id)}`)
    : api.post("board", { position, rules, seat: seat && Number(seat) }));
}

export function leave() {
  errand += 1;
  picker?.close();
  picker = null;
  $("odds").disabled = true;
}

export const undo = unlessDouble(() => (hideBanner(), follow(ask("undo"))));
export const odds = () => ask("odds");
export const rules = () => board?.rules;

export async function copy() {
  await navigator.clipboard.writeText(board.position);
  notify("The position is copied. Paste it under Analyse, or give it to shrine-ai analyse.", "good");
}
