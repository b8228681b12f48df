// The form that sets a table up for the analysis board, or corrects a board's set-up.

import { go } from "./address.js";
import * as api from "./api.js";
import { cardFace, cardName } from "./cards.js";
import { drawRuleRows } from "./dialogs.js";
import { $, element, sentence } from "./dom.js";
import { ownGame } from "./own_game.js";
import { drawPalette, PACK, palette } from "./palette.js";
import { emptyZones, fieldsOf, inPlainWords, runsOf, ZONES, zonesOf } from "./zones.js";

const KEY = "shrine-setup";
const SHRINE = { guide: "tap its face-up cards, the top one last, and count the others.", unseen: "Face down", most: 4 };
const FIELD = { guide: "tap each token." };
const ROWS = {
  theirShrine: SHRINE,
  ownShrine: SHRINE,
  ownHand: { guide: "tap the cards that you hold, before any draw." },
  theirHand: { guide: "count their cards, and tap any that you know.", unseen: "Unseen", most: 7 },
  ownField: FIELD,
  theirField: FIELD,
  grave: { guide: "tap the cards that you remember, the top one last, and count the others.", unseen: "Forgotten", most: 50 },
};

// All that the form holds. `marked` is the place of a card in the chosen row that is to be changed.
let form = null;
let unfinished = null; // a new board's form, while a correction is on show
let shelved = null; // a correction whose board was left. It returns with that board.
let applyCorrection = null;

function store() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ form, unfinished, shelved, open: $("setup-dialog").open }));
  } catch {
    // Storage may be blocked, and then the form lasts as long as the page.
  }
}

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

const pile = () => form.zones[form.chosen];
const unseenCount = () => pile().filter((card) => card === "?").length;
const blank = () => ({ zones: emptyZones(), seat: 1, turn: 1, chosen: "theirShrine", marked: null });
const copyOf = (table, seat, rules) => ({ ...blank(), zones: zonesOf(table, seat), seat, turn: table.turn, rules });
const keyOf = ({ id, text }) => id ?? text;

function change(changes = {}) {
  Object.assign(form, { marked: null, cleared: null }, changes);
  draw();
}

function add(card) {
  const unseen = form.chosen.endsWith("Hand") ? pile().indexOf("?") : -1;
  pile()[form.marked ?? (unseen < 0 ? pile().length : unseen)] = card;
  change();
}

const lastPlace = () => form.marked ?? pile().findLastIndex((card) => card !== "?");

function takeOut() {
  pile().splice(lastPlace(), 1);
  change();
}

function countUnseen(count) {
  const wanted = Math.max(0, Math.min(Math.trunc(count), ROWS[form.chosen].most));
  while (unseenCount() < wanted) pile().unshift("?");
  while (unseenCount() > wanted) pile().splice(pile().indexOf("?"), 1);
  change();
}

function zoneRow(name) {
  const choose = (event) => {
    const place = event.target.closest("[data-place]")?.dataset.place;
    // The first tap on another row only chooses it, so that aiming at a row changes nothing.
    const marks = place && name === form.chosen && Number(place) !== form.marked;
    change({ chosen: name, marked: marks ? Number(place) : null });
    $("setup-zones").querySelector(marks ? '[data-place][aria-pressed="true"]' : `[data-choose="${name}"]`).focus({ preventScroll: true });
  };
  const isChosen = name === form.chosen;
  const cards = runsOf(form.zones[name]).map(({ card, place, count }) => {
    const button = cardFace(card, "button");
    button.ariaLabel = count > 1 ? `${count} face-down cards` : cardName(card);
    button.ariaPressed = isChosen && place === form.marked;
    button.dataset.place = place;
    if (card === "?") button.append(element("i", {}, count));
    return button;
  });
  return element("div", { class: isChosen ? "chosen" : null, "data-row": name, onclick: choose },
    element("button", { "data-choose": name, "aria-pressed": isChosen }, ZONES[name].title, element("b", {}, form.zones[name].length)),
    element("div", {}, cards));
}

function draw() {
  const placed = Object.values(form.zones).flat();
  const left = PACK.filter((card) => placed.filter((each) => each === card).length < 2);
  const { guide, unseen, most } = ROWS[form.chosen];
  $("setup-zones").replaceChildren(...Object.keys(ZONES).map(zoneRow));
  for (const row of $("setup-zones").children) {
    const shown = row.querySelector('[data-place][aria-pressed="true"]');
    row.lastChild.scrollLeft = shown ? shown.offsetLeft - row.lastChild.clientWidth / 2 : row.lastChild.scrollWidth;
  }
  $("setup-guide").textContent = form.marked === null
    ? `${ZONES[form.chosen].title}: ${guide}`
    : `Tap the card that belongs in place of the ${cardName(pile()[form.marked])}, or take it out.`;
  drawPalette($("setup-palette"), palette(left, add, [], true));
  $("setup-unseen").style.visibility = unseen ? "visible" : "hidden";
  $("setup-count-name").textContent = unseen ?? "";
  $("setup-count").max = most ?? 0;
  // A field that is being typed in may be empty for a moment.
  if ($("setup-count").value || document.activeElement !== $("setup-count")) $("setup-count").value = unseenCount();
  $("setup-clear").textContent = form.cleared ? "Put back" : "Clear";
  $("setup-remove").disabled = lastPlace() < 0;
  $("setup-turn").value = form.turn % 2 === form.seat % 2 ? "own" : "other";
  const isStandard = Object.entries(form.standard).every(([name, value]) => String(form.rules[name]) === String(value));
  $("setup-rules-name").textContent = isStandard ? "Rules: standard" : "Rules: not the standard ones";
  $("setup-error").textContent = $("paste-error").textContent = "";
  store();
}

function show() {
  $("setup-title").textContent = form.correcting ? "Correct the set-up" : "Set up a table to analyse";
  $("setup-start").textContent = form.correcting ? "Replay" : "Analyse";
  $("setup-others").hidden = $("setup-clear").hidden = Boolean(form.correcting);
  $("pasted").value = form.pasted ?? "";
  drawRuleRows($("setup-rules"), form.options, form.rules);
  if (!$("setup-dialog").open) $("setup-dialog").showModal();
  draw();
}

async function openNewBoard(asked) {
  const board = await api.post("board/new", asked);
  form = null;
  go(board.id ? { board: board.id } : { position: board.position, seat: board.seat, ...board.rules });
}

/** Closes the form once `task` is done, or else says in `errorBox` what is wrong. */
const finishing = (errorBox, task) => async () => {
  if ($("setup-dialog").ariaBusy) return;
  $("setup-dialog").ariaBusy = true;
  try {
    await task();
    $("setup-dialog").close();
  } catch (error) {
    errorBox.textContent = sentence(errorBox === $("setup-error") ? inPlainWords(error.message, form.seat) : error.message);
    errorBox.scrollIntoView({ block: "nearest" });
  }
  $("setup-dialog").ariaBusy = null;
};

$("setup-start").onclick = finishing($("setup-error"), () => {
  const asked = { position: fieldsOf(form.zones, form.seat, form.turn), seat: form.seat, rules: form.rules };
  return form.correcting ? applyCorrection(asked) : openNewBoard(asked);
});
$("paste-start").onclick = finishing($("paste-error"), () => openNewBoard({ position: $("pasted").value, rules: form.rules }));
$("setup-game").onclick = finishing($("paste-error"), async () => {
  const { position, seat, rules } = await ownGame();
  go({ position, seat, ...rules });
});
$("setup-clear").onclick = () => {
  const { zones, seat, turn, cleared } = form;
  change(cleared ? cleared : { ...blank(), cleared: { zones, seat, turn } });
};
$("setup-remove").onclick = takeOut;
$("setup-fewer").onclick = () => countUnseen(unseenCount() - 1);
$("setup-another").onclick = () => countUnseen(unseenCount() + 1);
$("setup-count").oninput = () => countUnseen(Number($("setup-count").value));
$("setup-count").onfocus = () => $("setup-count").select();
$("setup-turn").onchange = () => change({ turn: form.turn + (form.turn % 2 ? 1 : -1) });
$("setup-rules").oninput = () => change({ rules: Object.fromEntries(new FormData($("setup-rules"))) });
$("setup-rules").onsubmit = (event) => event.preventDefault(); // Enter in the turn limit
$("pasted").oninput = () => change({ pasted: $("pasted").value });
$("setup-dialog").addEventListener("close", () => $("setup-dialog").open || endCorrection());

function endCorrection() {
  if (form?.correcting) [form, unfinished] = [unfinished, null];
  store();
}

/** `board` is the analysis board, if one is on show. */
export async function askSetup(board) {
  if (!form) {
    const { rule_options: options, rules } = await api.get("board/form");
    form = { ...blank(), options, rules, standard: rules };
  }
  // A set-up is the start of a turn, so a table in the middle of one cannot be copied.
  $("setup-copy").hidden = !board?.turn_starts;
  $("setup-copy").onclick = () => {
    Object.assign(form, copyOf(board.table, board.seat, board.rules_from_here));
    show();
    if (form.rules.Balance !== board.rules.Balance) $("setup-guide").textContent = "The Joker is spent, so the rules now say that there is none.";
    $("setup-dialog").scrollTop = 0;
  };
  show();
}

/** Opens a board's own set-up, at a row and perhaps at one card of it. */
export async function askCorrection(board, chosen, marked = null) {
  const { rule_options: options, rules: standard } = await api.get("board/form");
  showCorrection({ ...copyOf(board.setup, board.seat, board.rules), options, standard, chosen, marked, correcting: keyOf(board) });
}

function showCorrection(correction) {
  if (!form?.correcting) unfinished = form;
  form = correction;
  show();
}

/** For when the board is left with its correction on show, as by Back. */
export function shelveCorrection() {
  if (!form?.correcting) return;
  shelved = form;
  $("setup-dialog").close();
  endCorrection();
}

export function resumeCorrection(board) {
  if (shelved?.correcting !== keyOf(board)) return;
  const correction = shelved;
  shelved = null;
  showCorrection(correction);
}

/** `apply(setup)` replays the board on a corrected set-up. A form that was open at a reload returns. */
export function startSetup(apply) {
  applyCorrection = apply;
  const kept = stored();
  [form, unfinished, shelved] = [kept.form, kept.unfinished, kept.shelved];
  $("setup-copy").hidden = true;
  if (form?.correcting) shelveCorrection();
  else if (form && kept.open) show();
}
