// The game against the engine. The server holds it; this shows it and sends what the player does.

import * as api from "./api.js";
import { drawBoard, drawTicker } from "./board.js";
import { withChips } from "./cards.js";
import { $, notify, sentence } from "./dom.js";
import { drawFairness } from "./fairness.js";
import { drawLog } from "./log.js";
import { pause } from "./motion.js";
import { offerButton } from "./offers.js";
import { Picker } from "./picker.js";

const STEP_MS = 750; // how long a move stays in sight before a forced one follows it
const DOUBLE_CLICK_MS = 400;
const STALE = 409;
const REFUSED = 400;

export let game = null;
export let picker = null;
let errand = 0; // counts what was asked of the server; only the latest answer is shown
let thinking = null; // aborts the wait for the engine's move
let lastClick = -Infinity;
let keyboardInUse = false;

addEventListener("keydown", () => (keyboardInUse = true), true);
addEventListener("pointerdown", () => (keyboardInUse = false), true);

function drawDock(state, prompt, ...buttons) {
  $("dock").dataset.state = state;
  $("prompt").replaceChildren(...withChips(prompt));
  $("offers").replaceChildren(...buttons);
}

function drawTable(table, log, outcome, pickable) {
  const opponent = game.level === null ? game.opponent : `${game.opponent}, level ${game.level}`;
  const names = game.seat === 1 ? ["You", opponent] : [opponent, "You"];
  drawBoard(table, { near: game.seat, names, pickable });
  drawTicker(log.slice(-3).map((entry) => entry.text), outcome);
  drawLog(log, game.seat);
}

function endButtons() {
  const save = () => location.assign(`/api/${api.recordPath(game.id)}`);
  return [
    offerButton({ title: "Review the game", effect: "Step through it, with mistakes marked and luck counted." },
      { id: "review-game", class: "offer exact", onclick: unlessDouble(() => (location.hash = `review=${game.id}`)) }),
    offerButton({ title: "New game", effect: "Choose the level, your seat and the rules." },
      { onclick: () => $("new").click() }),
    offerButton({ title: "Save the record", effect: "Download this game as a file." }, { id: "save", onclick: save }),
  ];
}

function settle() {
  drawTable(game.table, game.log, game.outcome, game.next === "you");
  drawDock(game.next, game.prompt, ...(game.next === "none" ? endButtons() : []));
  $("dock").dataset.revision = game.revision;
  $("undo").disabled = !game.can_undo;
  $("resign").disabled = game.next === "none";
  $("hint").disabled = $("odds").disabled = game.next !== "you";
  drawFairness(game);
  if (game.warning) notify(game.warning);
  if (game.next === "you") picker = new Picker(game, (move, event) => unlessDouble(() => play(move))(event));
  if (game.next === "engine") awaitEngine();
  else if (keyboardInUse && document.activeElement === document.body) $("offers").firstChild.focus();
}

/** Waits for a game from the server and shows it, a step at a time if several moves were played. */
export async function follow(answer, mayReload = true) {
  leave();
  const mine = errand;
  $("dock").dataset.state = "busy";
  try {
    const next = await answer;
    if (mine !== errand) return;
    game = next;
    const steps = game.steps.slice(0, -1);
    for (const [index, table] of steps.entries()) {
      drawDock("busy", "…");
      drawTable(table, game.log.slice(0, index - steps.length), null, false);
      await pause(STEP_MS);
      if (mine !== errand) return;
    }
    settle();
  } catch (error) {
    if (mine !== errand) return;
    if (!(error instanceof api.Refusal)) throw error;
    if (game && mayReload && [STALE, REFUSED].includes(error.status)) {
      notify(error.status === STALE ? "The game had moved on. This is how it stands." : error.message);
      return follow(api.get("game"), false);
    }
    const again = { title: "Try again", effect: "The game is saved, and goes on from where it was." };
    drawDock("failed", sentence(error.message), offerButton(again, { id: "retry", onclick: load }));
  }
}

function awaitEngine() {
  const controller = new AbortController();
  follow(api.post("game/advance", { revision: game.revision }, controller.signal));
  thinking = controller;
}

/** The second half of a double click would land on the next decision's button. */
function unlessDouble(action) {
  return (event) => {
    if (event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS) return;
    lastClick = event.timeStamp;
    action();
  };
}

export function send(path, body = {}) {
  return follow(api.post(path, { revision: game.revision, ...body }));
}

export const play = (move) => picker && send("game/move", { move });
export const undo = unlessDouble(() => send("game/undo"));
const load = () => follow(api.get("game"));

/** Drops the decision on show, and any answer still on its way. */
export function leave() {
  errand += 1;
  thinking?.abort();
  picker?.close();
  picker = null;
  $("offers").replaceChildren();
  $("hint").disabled = $("odds").disabled = true;
}

export async function toggleHint() {
  const asked = picker;
  if (asked.hinted) return asked.showHint(null);
  $("hint").disabled = true;
  $("prompt").textContent = "Weighing your moves…";
  const hint = await api.get("game/hint", { revision: game.revision }).catch((error) => notify(error.message));
  if (asked !== picker) return;
  $("hint").disabled = false;
  $("prompt").replaceChildren(...withChips(game.prompt));
  if (hint) asked.showHint(hint.moves);
}
