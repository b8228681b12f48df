// The game against the engine. The server holds it; this shows it and sends what the player does.

import { go } from "./address.js";
import * as api from "./api.js";
import { drawBoard, drawTicker } from "./board.js";
import { withChips } from "./cards.js";
import { drawCaption, drawDock, drawFailure, hideBanner, parkFocus, releaseFocus, showBalance, showBanner } from "./dock.js";
import { $, element, notify } from "./dom.js";
import { drawFairness } from "./fairness.js";
import { drawLog } from "./log.js";
import { offerButton } from "./offers.js";
import { keepGame, ownGame } from "./own_game.js";
import { Picker } from "./picker.js";
import { showProgress } from "./progress.js";
import { replay } from "./replay.js";
import { atSpeed, remember, settings } from "./settings.js";

export let game = null;
export let picker = null;
let errand = 0; // counts what was asked of the server; only the latest answer is shown
let ranking = null; // the promise of this decision's hint, so that all its figures come from one search
let thinking = null; // aborts the wait for the engine's move

const quoted = () => ({ id: game.id, revision: game.revision });

function drawTable(table, log, events, ms, settled = false) {
  const opponent = game.level === null ? game.opponent : `Level ${game.level}`;
  const names = game.seat === 1 ? ["You", opponent] : [opponent, "You"];
  drawBoard(table, { near: game.seat, names, pickable: settled && game.next === "you" && game.seat, events, ms });
  drawTicker(log.slice(-3).map((entry) => entry.text), settled && game.outcome);
  drawLog(log, game.seat);
}

function endButtons() {
  const save = () => api.download(game.id, game.name).catch((error) => notify(error.message));
  return [
    offerButton({ title: "Review the game", effect: "Its mistakes and its luck." },
      { id: "review-game", class: "offer exact", onclick: () => go({ review: game.id }) }),
    offerButton({ title: "New game", effect: "Level, seat and rules." },
      { onclick: () => $("new").click() }),
    offerButton({ title: "How good am I?", effect: "Your level so far." }, { onclick: showProgress }),
    offerButton({ title: "Save the record", effect: "As a file." }, { id: "save", onclick: save }),
    offerButton({ title: "Check the seal", effect: "The deal and its seed." },
      { id: "check-seal", onclick: () => $("seal-dialog").showModal() }),
  ];
}

function drawBanner() {
  const text = (title, rest) => [element("p", {}, element("b", {}, title), ` ${rest}`)];
  if (!game.engine_resigns) hideBanner("resignation");
  if (!$("banner").hidden || game.next !== "you") return;
  if (game.engine_resigns) {
    const answer = (accept) => () => send("game/resignation", { accept });
    showBanner("resignation", text("The engine offers to resign.", "It thinks that its game is lost."),
      ["accept-resignation", "Accept, and win", answer(true)], ["play-on", "Play on", answer(false)]);
  } else if (!settings.welcomed) {
    showBanner("welcome", text("New to Shrine?", "Learn it by playing, in a few minutes."),
      ["start-lesson", "Start the lesson", () => go({ lesson: 1 })],
      ["skip-lesson", "I know the rules", () => remember({ welcomed: true })]);
  }
}

function askMove() {
  const why = (cards) => api.get("game/why", { ...quoted(), cards });
  const compare = (move, better) => api.get("game/compare", { ...quoted(), move, better });
  picker = new Picker({ moves: game.moves, hand: game.table.hands[game.seat - 1], play: consider, why, compare });
}

function settle() {
  drawTable(game.table, game.log, [], undefined, true);
  drawDock(game.next, game.prompt, ...(game.next === "none" ? endButtons() : []));
  $("dock").dataset.revision = game.revision;
  $("undo").disabled = !game.can_undo;
  $("resign").disabled = game.next === "none";
  $("hint").disabled = $("odds").disabled = game.next !== "you";
  drawFairness(game);
  showBalance(game.steps.findLast((step) => step.balance.length)?.balance ?? []);
  drawBanner();
  if (game.warning) notify(game.warning);
  if (game.next === "you") askMove();
  parkFocus();
}

const routine = () => ({ auto_draw: settings.autoDraw, auto_allow: settings.autoAllow });

function askEngine() {
  thinking = new AbortController();
  const asked = { ...quoted(), beat: atSpeed(game.pace), ...routine() };
  const answer = api.post("game/advance", asked, thinking.signal);
  answer.catch(() => {}); // it is awaited once the cards have landed, if at all
  return answer;
}

/** Shows a game from the server, and then the engine's moves until the player is to decide. */
export async function follow(answer, mayReload = true) {
  leave();
  const mine = errand;
  const wanted = () => mine === errand;
  let asked = null;
  $("dock").dataset.state = "busy";
  try {
    while (answer) {
      const [before, next] = [game, await answer];
      if (!wanted()) return;
      game = next;
      keepGame(game.id);
      if (game.id !== before?.id) hideBanner();
      drawCaption(game.setting);
      answer = asked = game.next === "engine" && askEngine(); // it thinks while the cards move
      const events = game.steps.flatMap((step) => step.events);
      if (events.length) {
        drawDock("busy", "…");
        await replay(before.table, events, game.log, drawTable, wanted);
        if (!wanted()) return;
      }
      settle();
    }
  } catch (error) {
    if (!wanted()) return;
    if (!(error instanceof api.Refusal)) throw error;
    // After a reload the engine may still be playing for the page that was here before.
    if (asked && error.code === "stale") return follow(ownGame());
    if (mayReload && [400, 409].includes(error.status)) {
      notify(error.code === "stale" ? "The game had moved on. This is how it stands." : error.message);
      return follow(ownGame(), false);
    }
    drawFailure(error, () => open());
  }
}

/** While the engine plays, the revision moves on by itself, which must not cost the player a click. */
async function post(path, body) {
  const { id, next } = game;
  let { revision } = game;
  for (let tries = next === "engine" ? 3 : 0; ; tries -= 1) {
    try {
      return await api.post(path, { id, revision, ...body });
    } catch (error) {
      const now = error.code === "stale" && tries && (await ownGame());
      if (now?.id !== id) throw error;
      revision = now.revision;
    }
  }
}

export function send(path, body = {}) {
  hideBanner("joker");
  return follow(post(path, body));
}

function play(move) {
  remember({ welcomed: true });
  hideBanner("welcome");
  send("game/move", { move, ...routine() });
}

/** The moves, best first; none if the server refuses. */
function rank() {
  ranking ??= api.get("game/hint", quoted()).then(({ moves }) => moves, (error) => {
    ranking = null;
    notify(error.message);
  });
  return ranking;
}

/** Plays a move, unless it is a blunder and the player has asked to be warned. */
async function consider(move) {
  if (!settings.warnOfBlunders) return play(move);
  const mine = errand;
  picker.close();
  picker = null;
  $("hint").disabled = true;
  $("dock").dataset.state = "busy";
  const lines = await rank();
  if (mine !== errand) return;
  const line = lines?.find((each) => each.move === move);
  if (!line?.blunder) return play(move);
  const showWhy = () => {
    settle();
    picker.showHint(lines);
    picker.pick(game.moves.find((each) => each.move === move).cards, move);
  };
  drawDock("warning", `${line.text}: a blunder. ${line.warning}`,
    offerButton({ title: "Take it back", effect: "Nothing has been played yet." }, { id: "take-back", class: "offer exact", onclick: settle }),
    offerButton({ title: "Show me why", effect: "Sets it beside the best move." }, { id: "show-why", onclick: showWhy }),
    offerButton({ title: "Play it anyway", effect: "" }, { id: "play-anyway", onclick: () => play(move) }));
  parkFocus();
}

export const open = (answer = ownGame()) => follow(answer);
export const undo = () => send("game/undo");
export const odds = () => api.get("game/odds", quoted());
export const rules = () => game?.rules;

/** Drops the decision on show, and any answer still on its way. */
export function leave() {
  errand += 1;
  ranking = null;
  thinking?.abort();
  picker?.close();
  picker = null;
  $("offers").replaceChildren();
  $("hint").disabled = $("odds").disabled = true;
}

export async function toggleHint() {
  const asked = picker;
  releaseFocus();
  if (asked.hinted) return asked.showHint(null);
  $("hint").disabled = true;
  $("prompt").textContent = "Weighing your moves…";
  const lines = await rank();
  if (asked !== picker) return;
  $("hint").disabled = false;
  $("prompt").replaceChildren(...withChips(game.prompt));
  if (lines) asked.showHint(lines);
}
