// Wires the toolbar and the keyboard, and opens the screen that the address names.

import { address, go } from "./address.js";
import * as analysis from "./analysis.js";
import { askNewGame, askSettings, showOdds, showRules } from "./dialogs.js";
import { drawDock, hideBanner } from "./dock.js";
import { $, notify } from "./dom.js";
import { showGames } from "./games.js";
import "./haste.js";
import * as lesson from "./lesson.js";
import { ownGame } from "./own_game.js";
import * as play from "./play.js";
import * as practice from "./practice.js";
import * as review from "./review.js";
import { askSetup } from "./setup.js";

const SCREENS = { play, review, analysis, lesson, practice };
const TOOL_KEYS = { H: "hint", O: "odds", U: "undo", Y: "redo", R: "rules" };

let screen = play;

const currentGame = async () => (screen === play && play.game) || ownGame();

function route(answer) {
  const parts = address();
  const mode = parts.review || parts.opened ? "review"
    : parts.board || parts.position ? "analysis"
      : parts.lesson ? "lesson"
        : parts.practice ? "practice" : "play";
  screen.leave();
  hideBanner();
  $("felt").ariaBusy = false;
  drawDock("busy", "…");
  screen = SCREENS[mode];
  document.body.dataset.mode = mode;
  screen.open(mode === "play" ? answer ?? undefined : parts);
}

const showMenu = (shown) => $("more").setAttribute("aria-expanded", shown);

const CLICKS = {
  hint: play.toggleHint,
  odds: async () => showOdds(await screen.odds()),
  undo: () => screen.undo(),
  pace: askSettings,
  resign: () => $("resign-dialog").showModal(),
  "confirm-resign": () => play.send("game/resign"),
  rules: async () => showRules(screen.rules() ?? (await currentGame()).rules),
  new: () => askNewGame(),
  games: showGames,
  fairness: () => $("seal-dialog").showModal(),
  learn: () => go({ lesson: 1 }),
  analyse: () => askSetup(screen === analysis && analysis.board),
  copy: analysis.copy,
  more: () => showMenu($("more").getAttribute("aria-expanded") !== "true"),
  "leave-review": () => go({}),
};

for (const [id, action] of Object.entries(CLICKS)) {
  $(id).addEventListener("click", async (event) => {
    try {
      await action(event);
    } catch (error) {
      notify(error.message);
    }
  });
}

addEventListener("click", (event) => $("more").contains(event.target) || showMenu(false));

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input:not([type=range])");
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping || document.querySelector("dialog[open]")) return;
  const key = event.key.toUpperCase();
  const tool = $(TOOL_KEYS[key]);
  if (key === "ESCAPE") showMenu(false);
  if (screen.step && key.startsWith("ARROW")) {
    const by = { ARROWLEFT: -1, ARROWRIGHT: 1 }[key];
    if (by && event.target !== $("step")) screen.step(by);
  } else if (event.repeat) return;
  else if (!tool) screen.picker?.press(key, event);
  else if (tool.dataset.in?.includes(document.body.dataset.mode) ?? true) tool.click();
});

addEventListener("hashchange", () => route());
addEventListener("went", (event) => route(event.detail));
route();
