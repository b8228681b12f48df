// Cards as pictures, and as chips in running text. A heart or a spade doubles every colour.

import { element, symbol } from "./dom.js";

export const RANKS = "AKQJT98765432";
const RANK_NAMES = { A: "Ace", K: "King", Q: "Queen", J: "Jack", T: "10" };

export const rankSign = (rank) => (rank === "T" ? "10" : rank);
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

export function cardName(card) {
  if (card === "?") return "face-down card";
  if (card === "X") return "Joker";
  return `${card[1] === "r" ? "red" : "black"} ${rankName(card[0])}`;
}

export function cardFace(card, tag = "span") {
  const common = { "data-card": card, "aria-label": cardName(card), role: tag === "span" ? "img" : null };
  if (card === "?") return element(tag, { ...common, class: "card back" });
  if (card === "X") {
    return element(tag, { ...common, class: "card court joker" }, element("span", { class: "rank" }, "Joker"), symbol("X", "emblem"));
  }
  const [rank, colour] = card;
  const court = "AKQJ".includes(rank);
  return element(tag, { ...common, class: `card ${colour}${court ? " court" : ""}` },
    element("span", { class: "rank" }, rankSign(rank)),
    symbol(colour, "suit"),
    symbol(court ? rank : colour, "emblem"));
}

/** The nodes of a sentence, with each card in it, such as 9♥, set as a chip. */
export function withChips(text) {
  return text.split(/((?:10|[2-9AKQJ])[♥♠])/).map((part, index) => {
    if (index % 2 === 0) return part;
    // U+FE0E keeps phones from drawing the suit as an emoji.
    return element("span", { class: `chip ${part.endsWith("♥") ? "r" : "b"}` }, `${part}\ufe0e`);
  });
}

/** The places in `hand` of `cards`, twins counted apart; `preferred` places are used first. */
export function placesOf(cards, hand, preferred = []) {
  const free = [...new Set([...preferred, ...hand.keys()])];
  return cards.flatMap((card) => {
    const found = free.findIndex((place) => hand[place] === card);
    return found < 0 ? [] : free.splice(found, 1);
  });
}
