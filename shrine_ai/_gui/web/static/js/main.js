// Wires the toolbar and the keyboard, and switches between play and review by the address's hash.

import * as api from "./api.js";
import { askNewGame, showGames, showOdds, showRules } from "./dialogs.js";
import { $, notify } from "./dom.js";
import { KEYS } from "./offers.js";
import * as table from "./play.js";
import * as review from "./review.js";

const TOOL_KEYS = { H: "hint", O: "odds", U: "undo", R: "rules" };

const reviewing = () => document.body.dataset.mode === "review";
const currentGame = async () => table.game ?? api.get("game");

function enterReview(file, number) {
  document.body.dataset.mode = "review";
  table.leave();
  review.open(file, number);
}

function enterPlay() {
  if (location.hash) history.pushState(null, "", "/");
  document.body.dataset.mode = "play";
  review.close();
}

function route() {
  const id = new URLSearchParams(location.hash.slice(1)).get("review");
  if (id) enterReview(api.record(id), 1);
  else sitDown(api.get("game"));
}

function sitDown(answer) {
  enterPlay();
  table.follow(answer);
}

const CLICKS = {
  hint: table.toggleHint,
  odds: () => showOdds(table.game),
  undo: table.undo,
  resign: () => $("resign-dialog").showModal(),
  "confirm-resign": () => table.send("game/resign"),
  rules: async () => showRules(review.rules() ?? (await currentGame()).rules),
  new: async () => askNewGame(await currentGame(), (settings) => sitDown(api.post("game/new", settings))),
  games: () => showGames({
    resume: (id) => sitDown(api.post("game/resume", { id })),
    loadFile: (file, number) => sitDown(api.upload(`game/load?game=${number}`, file)),
    reviewSaved: (id) => {
      history.pushState(null, "", `#review=${id}`);
      route();
    },
    reviewFile: enterReview,
  }),
  "leave-review": () => sitDown(api.get("game")),
  "step-back": () => review.step(-1),
  "step-on": () => review.step(1),
  "next-mistake": review.nextMistake,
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

function playKey(key) {
  const { picker } = table;
  const move = Object.keys(KEYS).find((name) => KEYS[name] === key);
  if (!picker) return;
  if (move && picker.allows(move)) table.play(move);
  else if (key === "ESCAPE") picker.clear();
  else if (/^\d$/.test(key)) {
    picker.toggle((Number(key) + 9) % 10);
    $("offers").querySelector(".exact")?.focus();
  }
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toUpperCase();
  if (reviewing()) {
    const by = { ARROWLEFT: -1, ARROWRIGHT: 1 }[key];
    if (by && event.target !== $("step")) review.step(by);
    if (key === "R") $("rules").click();
  } else if (event.repeat) {
    if (key === "ENTER") event.preventDefault(); // a held key must not play move after move
  } else if (TOOL_KEYS[key]) $(TOOL_KEYS[key]).click();
  else playKey(key);
});

$("step").oninput = () => review.goTo(Number($("step").value));
addEventListener("resize", review.redrawGraph);
addEventListener("hashchange", route);
route();
