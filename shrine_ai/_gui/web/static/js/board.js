// Draws a table on the felt, for every screen alike.

import { cardFace, cardName, rankName, withChips } from "./cards.js";
import { $, element, symbol } from "./dom.js";
import { glide } from "./motion.js";

const POWERS = {
  J: "steals a card",
  Q: "a heal may be off by one",
  K: "an attack may be off by one",
  A: "two rounds a turn; needs the Triad",
};
const GRAVE_CARDS_SHOWN = 4;

const spread = (cards, tag) => cards.map((card) => element("span", { class: card === "?" ? "down" : null }, cardFace(card, tag)));
const emptySlot = () => element("span", { class: "slot" });
const label = (name, count) => [name, element("b", {}, count)];

function fan(name, seat, cards) {
  const attributes = { class: `fan ${name}`, "data-zone": name + seat, role: "group", "aria-label": name, "data-repeats": "" };
  return element("div", attributes, cards);
}

function tokenSlot(rank, field) {
  const card = field.find((token) => token[0] === rank);
  const node = card
    ? cardFace(card)
    : element("span", { class: "slot" }, element("span", { class: "rank", "aria-hidden": true }, rank), symbol(rank));
  node.title = `${rankName(rank)} token: ${POWERS[rank]}`;
  return node;
}

function drawSide(root, table, seat, name, pickable) {
  const [hand, shrine, field] = [table.hands, table.shrines, table.fields].map((pair) => pair[seat - 1]);
  const triad = table.triads[seat - 1];
  const [short, ...rest] = name.split(" · ");
  root.classList.toggle("triad", triad);
  root.replaceChildren(
    element("div", { class: `plate${table.mover === seat ? " to-move" : ""}` },
      element("b", {}, short, rest.map((part) => element("small", {}, ` · ${part}`))), element("span", {}, `${hand.length} in hand`)),
    element("div", { class: "label shrine-label" }, symbol("gate"), label("Shrine", shrine.length)),
    fan("shrine", seat, shrine.length ? spread(shrine) : element("span", {}, emptySlot())),
    element("div", { class: "label field-label" }, triad ? "✦ Triad ✦" : "Field"),
    element("div", { class: "field", "data-zone": `field${seat}`, role: "group", "aria-label": "field" },
      element("div", { class: "court-slots" }, [..."JQK"].map((rank) => tokenSlot(rank, field))),
      tokenSlot("A", field)),
    fan("hand", seat, spread(hand, pickable ? "button" : "span")));
}

function drawPiles({ deck_size: deckSize, grave }) {
  const pile = (zone, name, cards) =>
    element("button", { class: "pile", "data-zone": zone, "aria-label": name, disabled: "" },
      cards.length ? cards.map((card) => cardFace(card)) : emptySlot());
  const showGrave = () => {
    $("grave-cards").replaceChildren(...grave.map((card) => cardFace(card)).reverse());
    $("grave-dialog").showModal();
  };
  $("deck").replaceChildren(
    pile("deck", "Draw from the deck", deckSize ? ["?"] : []),
    element("div", { class: "label" }, label("Deck", deckSize)));
  $("grave").replaceChildren(
    pile("grave", grave.length ? `Take the ${cardName(grave.at(-1))}` : "Empty graveyard", grave.slice(-GRAVE_CARDS_SHOWN)),
    element("button", { class: "label", title: "Look through the graveyard", onclick: showGrave },
      label("Graveyard", grave.length)));
}

/** `near` is the seat at the bottom, and `pickable` any whose hand can be picked from. `events` led here. */
export function drawBoard(table, { near, names, pickable, events, ms }) {
  glide($("felt"), () => {
    drawSide($("far"), table, 3 - near, names[2 - near], pickable === 3 - near);
    drawSide($("near"), table, near, names[near - 1], pickable === near);
    drawPiles(table);
    $("played").classList.remove("changing");
    $("aside").replaceChildren(...spread(table.aside ?? []));
    $("played").replaceChildren(...spread(table.table));
  }, events, ms);
}

/** The latest events in the middle of the table, or the game's outcome. */
export function drawTicker(sentences, outcome) {
  const lines = sentences.slice(outcome ? -2 : -3).map((text) => element("p", {}, withChips(text)));
  if (outcome) lines.push(element("p", { class: "outcome" }, outcome));
  const ticker = $("ticker");
  ticker.replaceChildren(...lines);
  ticker.classList.remove("tight");
  const overflows = () => ticker.scrollHeight > ticker.clientHeight + 2;
  while (ticker.children.length > 1 && overflows()) ticker.firstChild.remove();
  ticker.classList.toggle("tight", overflows());
}

export const tokenCards = (side) => [...$(side).querySelectorAll(".field .card")];
export const handCards = (side) => [...$(side).querySelectorAll(".hand .card")];
