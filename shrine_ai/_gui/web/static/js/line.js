// A typical line of play after a move and after the better one, to step through on the felt.

import { drawTicker } from "./board.js";
import { withChips } from "./cards.js";
import { element } from "./dom.js";

/** Why a move is worse, and the opponent's likeliest answer to it, as paragraphs. */
export const reasonLines = ({ reasons, answer }) =>
  [...reasons, answer].filter(Boolean).map(({ text }) => element("p", { class: "reason" }, withChips(text)));

/** Fills `root` with the controls, and returns a function that steps. `draw(table)` sets the felt. */
export function showLine(root, comparison, draw, close, playedTheBetter = false) {
  let [name, at] = [playedTheBetter ? "better_line" : "line", 0];
  const text = element("p", { role: "status", tabindex: 0 });
  const tab = (key, label) => element("button", { "data-line": key, onclick: () => show(key, 0) }, label);
  const arrow = (by, label, sign) => element("button", { "aria-label": label, onclick: () => step(by) }, sign);
  const tabs = [tab(name, "As played"), playedTheBetter ? tab("line", "The worse") : tab("better_line", "The better")];
  const step = (by) => show(name, at + by);

  function show(key, index) {
    const steps = comparison[key];
    [name, at] = [key, Math.max(0, Math.min(index, steps.length - 1))];
    for (const node of tabs) node.ariaPressed = node.dataset.line === name;
    text.replaceChildren(
      element("span", { class: "quiet" }, `A typical line, ${at + 1} of ${steps.length}. `), ...withChips(steps[at].text));
    draw(steps[at].table);
    drawTicker(steps.slice(0, at + 1).slice(-2).map((each) => each.text));
  }

  root.replaceChildren(text, element("div", { class: "buttons", "data-repeats": "" },
    tabs, arrow(-1, "Earlier in the line", "‹"), arrow(1, "Later in the line", "›"),
    element("button", { "data-line": "close", onclick: close }, "Close")));
  show(name, 0);
  tabs[0].focus({ preventScroll: true });
  return step;
}
