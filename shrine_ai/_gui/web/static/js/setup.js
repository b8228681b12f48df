// Setting a table up for the analysis board, by touch or from pasted text.

import { go } from "./address.js";
import * as api from "./api.js";
import { cardFace, cardName, RANKS } from "./cards.js";
import { drawRuleRows } from "./dialogs.js";
import { $, element, sentence } from "./dom.js";
import { drawPalette, palette } from "./palette.js";

// The player who sets the table up is player 1.
const ZONES = {
  shrine2: "Their shrine",
  shrine1: "Your shrine",
  hand1: "Your hand",
  hand2: "Their hand",
  field1: "Your tokens",
  field2: "Their tokens",
  grave: "Graveyard",
};
const GUIDES = {
  shrine: "Add the face-up cards, the top one last. Tap a card to take it out.",
  hand1: "Add the cards that you hold, before any draw.",
  hand2: "Keep a face-down card for each that they hold. Add any that you know.",
  field: "Add each token.",
  grave: "Add its cards, the top one last. Those that you forget go underneath.",
};
const PACK = [...RANKS].flatMap((rank) => [`${rank}b`, `${rank}r`]);

let zones = null;
let chosen = "shrine2";
let turnsPlayed = 0; // in pairs, so that the form decides whose turn it is

const unseen = (count) => Array(count).fill("?");

function clear() {
  zones = { shrine2: unseen(4), shrine1: unseen(4), hand1: [], hand2: unseen(5), field1: [], field2: [], grave: [] };
  [chosen, turnsPlayed] = ["shrine2", 0];
}

function copyFrom({ table, seat }) {
  const [own, other] = [seat - 1, 2 - seat];
  zones = structuredClone({
    shrine2: table.shrines[other], shrine1: table.shrines[own], hand1: table.hands[own], hand2: table.hands[other],
    field1: table.fields[own], field2: table.fields[other], grave: table.grave,
  });
  turnsPlayed = 2 * Math.floor((table.turn - 1) / 2);
  $("setup-turn").value = table.turn % 2 === seat % 2 ? 1 : 2;
}

function add(card) {
  const pile = zones[chosen];
  const wasBare = pile.every((each) => each === "?");
  if (card === "?") pile.unshift(card);
  else if (chosen === "hand2" && pile.includes("?")) pile[pile.indexOf("?")] = card;
  else pile.push(card);
  if (card !== "?" && wasBare) chosen = { shrine2: "shrine1", shrine1: "hand1" }[chosen] ?? chosen;
  draw();
}

function zoneRow(name) {
  const choose = () => {
    chosen = name;
    draw();
    $("setup-zones").querySelector(`[data-choose="${name}"]`).focus();
  };
  const cards = zones[name].map((card, place) => {
    const button = cardFace(card, "button");
    button.ariaLabel = `Take out the ${cardName(card)}`;
    // The first tap on another row only chooses it, so that aiming at a row removes nothing.
    button.onclick = () => name === chosen && zones[name].splice(place, 1);
    return button;
  });
  return element("div", { class: name === chosen ? "chosen" : null, "data-row": name, onclick: choose },
    element("button", { "data-choose": name, "aria-pressed": name === chosen }, ZONES[name], element("b", {}, cards.length)),
    element("div", {}, cards));
}

function draw() {
  const placed = Object.values(zones).flat();
  const left = PACK.filter((card) => placed.filter((each) => each === card).length < 2);
  const mayBeUnseen = !chosen.startsWith("field") && chosen !== "hand1";
  const label = chosen === "grave" ? "A card that I forget" : "A face-down card";
  $("setup-zones").replaceChildren(...Object.keys(ZONES).map(zoneRow));
  $("setup-guide").textContent = `${ZONES[chosen]}: ${(GUIDES[chosen] ?? GUIDES[chosen.slice(0, -1)]).replace(/^./, (first) => first.toLowerCase())}`;
  drawPalette($("setup-palette"), palette(mayBeUnseen ? [...left, "?"] : left, add, [], { "?": label }));
  $("setup-error").textContent = "";
}

function fields() {
  const bare = ["shrine2", "shrine1"].find((name) => (zones[name].at(-1) ?? "?") === "?");
  if (bare) throw new Error(`${bare} needs its face-up top card`);
  const piles = Object.entries(zones).map(([name, cards]) => `${name} ${cards.join(",") || "-"}`);
  return `${piles.join(" ")} turn ${turnsPlayed + Number($("setup-turn").value)}`;
}

async function start(asked, errorBox, reword = (text) => text) {
  try {
    const rules = Object.fromEntries(new FormData($("setup-rules")));
    const board = await api.post("board/new", { rules, ...asked() });
    $("setup-dialog").close();
    go(board.id ? { board: board.id } : { position: board.position, seat: board.seat, ...board.rules });
  } catch (error) {
    errorBox.textContent = sentence(reword(error.message));
    errorBox.scrollIntoView({ block: "nearest" });
  }
}

const inPlainWords = (text) => text.replace(/\b(hand|shrine|field)[12]\b/g, (name) => ZONES[name].toLowerCase());

/** `game` is the one on the table, and `board` the analysis board if that is on show. */
export function askSetup(game, board) {
  if (board) copyFrom(board);
  else if (!zones) clear();
  drawRuleRows($("setup-rules"), game.rule_options, board?.rules ?? game.rules);
  $("setup-clear").onclick = () => (clear(), draw());
  $("setup-start").onclick = () => start(() => ({ position: fields(), seat: 1 }), $("setup-error"), inPlainWords);
  $("paste-start").onclick = () => start(() => ({ position: $("pasted").value }), $("paste-error"));
  $("setup-game").onclick = () => {
    $("setup-dialog").close();
    go({ position: game.position, seat: game.seat, ...game.rules });
  };
  $("paste-error").textContent = "";
  draw();
  $("setup-dialog").showModal();
}
