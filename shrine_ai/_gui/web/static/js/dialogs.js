// The dialogs: new game, settings, odds and rules.

import { go } from "./address.js";
import * as api from "./api.js";
import { RANKS, rankSign, withChips } from "./cards.js";
import { $, element } from "./dom.js";
import { ownGame } from "./own_game.js";
import { remember, settings } from "./settings.js";

const ZONES = { hand: "Their hand", deck: "Deck", buried: "Face down", grave: "Forgotten" };

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.prepend(element("button", { class: "close", "aria-label": "Close", onclick: () => dialog.close() }, "×"));
  // The focus starts on the title, where Space scrolls, and never comes back to a move.
  const title = !dialog.querySelector("[autofocus]") && dialog.querySelector("h2");
  if (title) Object.assign(title, { tabIndex: -1, autofocus: true });
  dialog.addEventListener("close", () => document.activeElement.matches("#offers *, #felt *") && $("prompt").focus());
}

function ruleRow({ name, label, choices, bounds }) {
  const options = choices.map(([value, text], index) => element("option", { value }, index ? text : `${text} (standard)`));
  return element("label", {}, `${label} `, bounds
    ? element("input", { name, type: "number", min: bounds[0], max: bounds[1], required: "" })
    : element("select", { name }, options));
}

export function drawRuleRows(root, options, rules) {
  root.replaceChildren(...options.map(ruleRow));
  for (const field of root.querySelectorAll("[name]")) field.value = rules[field.name];
}

/** The form starts as the game on the table, but for a `level` that is given. */
export async function askNewGame({ level: suggested } = {}) {
  const game = await ownGame();
  drawRuleRows($("rule-rows"), game.rule_options, game.rules);
  const fields = $("new-form").elements;
  fields.seat.value = game.seat;
  fields.level.value = $("level-shown").value = suggested ?? game.level ?? 10;
  fields.level.oninput = () => ($("level-shown").value = fields.level.value);
  $("level-row").hidden = !game.has_levels;
  $("new-form").onsubmit = () => {
    const { level, seat, ...rules } = Object.fromEntries(new FormData($("new-form")));
    go({}, api.post("game/new", {
      level: Number(level),
      seat: seat === "random" ? 1 + Math.round(Math.random()) : Number(seat),
      rules,
    }));
  };
  $("new-dialog").showModal();
}

export function askSettings() {
  const fields = $("pace-form").elements;
  const switches = [...$("pace-form").querySelectorAll("[type=checkbox]")];
  for (const field of switches) field.checked = settings[field.name];
  fields.speed.value = settings.speed;
  $("pace-form").onchange = ({ target }) => remember({ [target.name]: switches.includes(target) ? target.checked : target.value });
  $("pace-dialog").showModal();
}

function oddsCell(mean = 0, attributes = {}) {
  const cell = element("td", attributes, mean === 0 ? "–" : mean < 0.005 ? "<0.01" : mean.toFixed(2));
  cell.style.setProperty("--share", Math.min(mean, 2) / 2);
  return cell;
}

function oddsExample(hand) {
  const [card, mean] = Object.entries(hand).sort((one, other) => other[1] - one[1])[0] ?? [];
  if (!card) return "0.42 means 42 such cards in 100 games like this one.";
  const name = rankSign(card[0]) + (card[1] === "r" ? "♥" : "♠");
  return `${mean.toFixed(2)} for ${name} in their hand means that 100 hands like theirs would hold about ${Math.round(100 * mean)} of them.`;
}

export function showOdds(odds) {
  const zones = Object.keys(ZONES).filter((zone) => odds[zone]);
  $("odds-example").replaceChildren(...withChips(oddsExample(odds.hand)));
  const row = (title, cells) => element("tr", {}, title ? element("th", { scope: "row" }, title) : element("td"), cells);
  const rows = [...RANKS].map((rank) =>
    row(rankSign(rank), zones.flatMap((zone) => [..."br"].map((colour) => oddsCell(odds[zone][rank + colour])))));
  if (zones.some((zone) => odds[zone].X)) rows.push(row("Joker", zones.map((zone) => oddsCell(odds[zone].X, { colspan: 2 }))));
  $("odds-table").replaceChildren(
    row("", zones.map((zone) => element("th", { colspan: 2 }, ZONES[zone]))),
    row("", zones.flatMap(() => [["♠", "black"], ["♥", "red"]].map(([sign, name]) => element("th", { class: "quiet", "aria-label": name }, `${sign}\ufe0e`)))),
    ...rows);
  $("odds-dialog").showModal();
}

export async function showRules(rules) {
  const text = $("rules-text");
  if (!text.firstChild) {
    text.replaceChildren(...(await api.page("rules")));
    for (const node of [...text.querySelectorAll("dd")].flatMap((entry) => [...entry.childNodes])) {
      if (node.nodeType === Node.TEXT_NODE) node.replaceWith(...withChips(node.data));
    }
  }
  for (const variant of text.querySelectorAll("[data-rule]")) {
    const [name, value] = variant.dataset.rule.split("=");
    variant.hidden = rules[name] !== value;
  }
  $("rules-dialog").showModal();
}
