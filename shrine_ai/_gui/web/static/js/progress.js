// How good the player is, by their saved games, and what to do next.

import { go } from "./address.js";
import * as api from "./api.js";
import { askNewGame } from "./dialogs.js";
import { $, element, notify, shape, signed } from "./dom.js";
import { POINTS } from "./verdict.js";

const MOST_HABITS = 3;
const [WIDTH, HEIGHT, LEFT, PAD] = [400, 96, 22, 8];

export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const returning = (seconds) => `What you missed comes back in ${counted(Math.ceil(seconds / 60), "minute")}.`;

/** To a habit's rule in "How to play well", if it has one. */
export const ruleLink = (rule, attributes = {}) =>
  rule && element("a", { href: `/static/playing-well.html#${rule}`, target: "_blank", ...attributes }, "The rule");

/** The last line of a route that first judges any new games. Meanwhile `root` shows a bar. */
export async function afterJudging(path, root, signal) {
  const bar = element("progress", { max: 1, "aria-label": "Judging your games" });
  root.replaceChildren(element("p", {}, "Reviewing your games. Each new one takes a few seconds…"), bar);
  for await (const message of api.stream(path, undefined, signal)) {
    if (message.error) throw new Error(message.error);
    if (!("progress" in message)) return message;
    bar.value = message.progress;
  }
  throw new Error("The table broke off.");
}

function trend(levels) {
  const x = (index) => LEFT + ((WIDTH - LEFT - PAD) * index) / (levels.length - 1);
  const y = (level) => PAD + ((HEIGHT - 2 * PAD) * (10 - level)) / 9;
  const spots = levels.flatMap((level, index) => (level ? [[x(index), y(level)]] : []));
  return element("figure", {},
    shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `From level ${levels.find(Boolean)} to ${levels.at(-1)}` },
      [1, 5, 10].flatMap((level) => [
        shape("line", { x1: LEFT, x2: WIDTH, y1: y(level), y2: y(level) }), shape("text", { x: 4, y: y(level) + 4 }, level)]),
      shape("polyline", { points: spots.join(" ") }), shape("circle", { cx: spots.at(-1)[0], cy: spots.at(-1)[1], r: 4 })),
    element("figcaption", { class: "quiet" }, `Your level after each of your ${levels.length} games.`));
}

function report(found) {
  const { games, recent, level, level_margin: margin, levels, next_opponent: opponent, habits, exercises } = found;
  const act = (id, label, action, disabled = null) => element("button", {
    id,
    disabled,
    onclick: () => {
      $("progress-dialog").close();
      Promise.resolve(action()).catch((error) => notify(error.message));
    },
  }, label);
  const [least, most] = [Math.max(1, Math.round(level - margin)), Math.min(10, Math.round(level + margin))];
  return [
    level ? element("p", {}, element("b", { id: "own-level" }, `About level ${Math.round(level)}`),
      ` of the engine's 10, and very likely from ${least} to ${most}. That is by the points that you lost for each choice in `,
      recent < games ? `your last ${recent} games.` : `${counted(games, "game")}.`)
      : element("p", {}, games ? "You have made too few choices to tell. Play some more." : "Play a game, and this will tell your level."),
    level && levels.filter(Boolean).length > 1 && trend(levels),
    habits.length > 0 && element("h3", {}, "What costs you most"),
    element("ul", {}, habits.slice(0, MOST_HABITS).map(({ text, loss, rule }) =>
      element("li", {}, text, " ", element("span", { class: "quiet" }, `${signed(-loss / Math.max(1, found.whole_games))} points a game`), " ", ruleLink(rule)))),
    habits.length > 0 && element("p", { class: "quiet" }, POINTS),
    !exercises && found.returns_in && element("p", {}, returning(found.returns_in)),
    element("div", { class: "buttons" },
      act("next-opponent", `Play level ${opponent}`, () => askNewGame({ level: opponent })),
      act("start-practice", exercises ? `Practise ${counted(exercises, "mistake")}` : "Nothing to practise", () => go({ practice: "next" }), exercises ? null : "")),
  ].filter(Boolean);
}

export async function showProgress() {
  const [dialog, root, asking] = [$("progress-dialog"), $("progress-report"), new AbortController()];
  dialog.onclose = () => asking.abort();
  dialog.showModal();
  try {
    root.replaceChildren(...report(await afterJudging("progress", root, asking.signal)));
  } catch (error) {
    if (!asking.signal.aborted) root.replaceChildren(element("p", { class: "error" }, error.message));
  }
}

$("progress").onclick = showProgress;
