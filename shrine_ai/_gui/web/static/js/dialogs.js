// The dialogs: new game, saved games, odds and rules.

import * as api from "./api.js";
import { RANKS, rankSign, withChips } from "./cards.js";
import { $, element } from "./dom.js";

const MOST_ROWS = 500;
const ZONES = { hand: "Engine's hand", deck: "Deck", buried: "Face down" };

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.prepend(element("button", { class: "close", "aria-label": "Close", onclick: () => dialog.close() }, "×"));
}

function ruleRow({ name, label, choices, bounds }) {
  const options = choices.map(([value, text], index) => element("option", { value }, index ? text : `${text} (standard)`));
  return element("label", {}, `${label} `, bounds
    ? element("input", { name, type: "number", min: bounds[0], max: bounds[1], required: "" })
    : element("select", { name }, options));
}

export function askNewGame(game, start) {
  $("rule-rows").replaceChildren(...game.rule_options.map(ruleRow));
  const fields = $("new-form").elements;
  for (const [name, value] of Object.entries(game.rules)) fields[name].value = value;
  fields.seat.value = game.seat;
  fields.level.value = $("level-shown").value = game.level ?? 10;
  fields.level.oninput = () => ($("level-shown").value = fields.level.value);
  $("level-row").hidden = !game.has_levels;
  $("new-form").onsubmit = () => {
    const { level, seat, ...rules } = Object.fromEntries(new FormData($("new-form")));
    start({
      level: Number(level),
      seat: seat === "random" ? 1 + Math.round(Math.random()) : Number(seat),
      rules,
    });
  };
  $("new-dialog").showModal();
}

function gameRow(title, detail, ...actions) {
  return element("li", {},
    element("div", {}, element("div", {}, title), element("div", { class: "quiet" }, detail)), actions);
}

function closing(title, action) {
  const onclick = () => {
    $("games-dialog").close();
    action();
  };
  return element("button", { onclick }, title);
}

async function listFile(file, { loadFile, reviewFile }) {
  const { games } = await api.upload("records", file);
  const rows = games.slice(0, MOST_ROWS).map(({ players, outcome, finished }, index) =>
    gameRow(`${index + 1}. ${players.join(" – ")}`, outcome,
      !finished && closing("Resume", () => loadFile(file, index + 1)),
      closing("Review", () => reviewFile(file, index + 1))));
  if (games.length > MOST_ROWS) {
    const number = element("input", { type: "number", min: 1, max: games.length, value: 1, "aria-label": "Game number" });
    rows.unshift(gameRow("Any game", `1 to ${games.length}`, number, closing("Review", () => reviewFile(file, number.value))));
  }
  $("game-list").replaceChildren(...rows);
}

function savedRow({ id, saved, players, outcome, finished, error }, { resume, reviewSaved }) {
  if (error) return gameRow("A damaged game", error);
  const when = new Date(1000 * saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const actions = finished
    ? [closing("Review", () => reviewSaved(id)), element("a", { class: "button", href: `/api/${api.recordPath(id)}` }, "Save")]
    : [closing("Resume", () => resume(id))];
  return gameRow(players.join(" – "), `${when} · ${outcome}`, ...actions);
}

export async function showGames(actions) {
  const { games } = await api.get("games");
  $("game-list").replaceChildren(...games.map((game) => savedRow(game, actions)));
  $("file").value = $("file-error").textContent = "";
  $("file").onchange = () => {
    const [file] = $("file").files;
    $("file-error").textContent = "";
    if (file) listFile(file, actions).catch((error) => ($("file-error").textContent = `Cannot open it: ${error.message}`));
  };
  $("games-dialog").showModal();
}

function oddsCell(mean = 0, attributes = {}) {
  const cell = element("td", attributes, mean === 0 ? "–" : mean < 0.005 ? "<0.01" : mean.toFixed(2));
  cell.style.setProperty("--share", Math.min(mean, 2) / 2);
  return cell;
}

export async function showOdds(game) {
  const odds = await api.get("game/odds", { revision: game.revision });
  const zones = Object.keys(ZONES);
  const row = (title, cells) => element("tr", {}, element("th", { scope: "row" }, title), cells);
  const rows = [...RANKS].map((rank) =>
    row(rankSign(rank), zones.flatMap((zone) => [..."br"].map((colour) => oddsCell(odds[zone][rank + colour])))));
  if (zones.some((zone) => odds[zone].X)) rows.push(row("Joker", zones.map((zone) => oddsCell(odds[zone].X, { colspan: 2 }))));
  $("odds-table").replaceChildren(
    row("", zones.map((zone) => element("th", { colspan: 2 }, ZONES[zone]))),
    row("", zones.flatMap(() => ["♠\ufe0e black", "♥\ufe0e red"].map((colour) => element("th", { class: "quiet" }, colour)))),
    ...rows);
  $("odds-dialog").showModal();
}

export async function showRules(rules) {
  const text = $("rules-text");
  if (!text.firstChild) {
    const page = await (await fetch("/static/rules.html")).text();
    text.replaceChildren(...new DOMParser().parseFromString(page, "text/html").body.children);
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
