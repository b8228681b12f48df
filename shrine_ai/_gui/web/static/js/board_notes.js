// What the analysis board says above its keys: the entry that is being mended, or the graveyard's top.

import { cardFace, cardName, withChips } from "./cards.js";
import { $, element } from "./dom.js";
import { cardText } from "./scoresheet.js";

const button = (id, label, onclick) => element("button", { id, onclick }, label);

export function drawNote(tone, text, ...buttons) {
  $("board-note").className = tone;
  $("board-note").replaceChildren(...(text ? [element("p", {}, withChips(text)), ...buttons] : []));
}

/** `act(route)` changes the board, and `insert()` starts to add entries before the waiting one. */
export function drawMending({ waiting: { text, misfit } }, isInserting, act, insert) {
  const skip = button("skip", "Leave out", () => act("skip"));
  const add = button("insert", "Add before", insert);
  if (isInserting) drawNote("mending", `Adding entries before “${text}”.`, button("replay", "Done", () => act("replay")));
  else if (misfit) drawNote("misfit", `“${text}” no longer fits: ${misfit}.`, skip, add);
  else drawNote("mending", `Changing “${text}”.`, button("replay", "Keep", () => act("replay")), skip, add);
}

export function drawTopNote(board, enter) {
  drawNote("top", `On top of the graveyard: ${cardText(board.table.grave.at(-1))}`,
    button("other-top", "Another card", () => askTop(board, enter)));
}

export function askTop({ table, tops }, enter) {
  const choose = (card) => {
    $("top-dialog").close();
    enter(`top:${card}`);
  };
  const cards = [...table.grave].reverse().map((card) => {
    if (!tops.includes(card)) return cardFace(card);
    return Object.assign(cardFace(card, "button"), { ariaLabel: `The ${cardName(card)} lies on top`, onclick: () => choose(card) });
  });
  $("top-cards").replaceChildren(...cards);
  $("top-guide").hidden = !tops.length;
  $("top-dialog").showModal();
}
