// The first lesson: a few set positions, each of which asks for one move.

import { go } from "./address.js";
import * as api from "./api.js";
import { drawBoard, drawTicker } from "./board.js";
import { withChips } from "./cards.js";
import { drawCaption, drawDock, drawFailure, explain, parkFocus } from "./dock.js";
import { $, element, notify } from "./dom.js";
import { offerButton } from "./offers.js";
import { Picker } from "./picker.js";
import { replay } from "./replay.js";
import { remember } from "./settings.js";

const GENTLE_GAME = { level: 1, seat: 1 };

export let picker = null;
let errand = 0;

function drawTable(table, log, events, ms, pickable = false) {
  drawBoard(table, { near: 1, names: ["You", "Opponent"], pickable, events, ms });
  drawTicker(log.slice(-2).map((entry) => entry.text));
}

function drawContents(titles, number) {
  $("lessons").replaceChildren(...titles.map((title, index) =>
    element("li", {}, element("a", { href: `#lesson=${index + 1}`, "aria-current": index + 1 === number ? "step" : null }, title))));
}

function onward(titles, number) {
  const [offer, action] = number < titles.length
    ? [{ title: `Next: ${titles[number]}`, effect: `Part ${number + 1} of ${titles.length}.` }, () => go({ lesson: number + 1 })]
    : [{ title: "Play a gentle game", effect: "Against level 1, with Hint and Undo at hand." }, () => go({}, api.post("game/new", GENTLE_GAME))];
  return offerButton(offer, { id: "onward", class: "offer exact", onclick: action });
}

async function attempt(lesson, number, move) {
  const mine = errand;
  const answer = await api.post(`lessons/${number}/move`, { move }).catch((error) => notify(error.message));
  if (!answer || mine !== errand) return;
  if (!answer.right) {
    picker.clear();
    return explain([`Not that one. ${answer.text}`]);
  }
  leave();
  const wanted = () => errand === mine + 1;
  drawDock("busy", "…");
  await replay(lesson.table, answer.events, answer.log, drawTable, wanted);
  if (!wanted()) return;
  drawTable(answer.table, answer.log);
  drawDock("none", `✓ ${answer.text}`, onward(lesson.titles, number));
  parkFocus();
}

export async function open({ lesson: part }) {
  const [mine, number] = [errand, Number(part) || 1];
  remember({ welcomed: true });
  try {
    const lesson = await api.get(`lessons/${number}`);
    if (mine !== errand) return;
    drawCaption(`Lesson ${number} of ${lesson.titles.length} · ${lesson.titles[number - 1]}`);
    drawContents(lesson.titles, number);
    $("teaching").replaceChildren(...withChips(lesson.teaches));
    drawTable(lesson.table, lesson.log, [], undefined, 1);
    drawDock("you", lesson.prompt);
    $("dock").dataset.revision = `lesson ${number}`;
    picker = new Picker({
      moves: lesson.moves,
      hand: lesson.table.hands[0],
      play: (move) => attempt(lesson, number, move),
      why: (cards) => api.get(`lessons/${number}/why`, { cards }),
      quiz: true,
    });
  } catch (error) {
    if (mine === errand) drawFailure(error, () => go({ lesson: 1 }));
  }
}

export function leave() {
  errand += 1;
  picker?.close();
  picker = null;
}

export const rules = () => ({ Heal: "pair", Fizzle: "hand", Balance: "off" });
