import { quote, ShrineError } from "../errors.js";
import { CARD_NAMES, CARD_SPELLINGS, KINDS } from "../generated/constants.js";
import { lookUp } from "../text.js";

/** A card as the core numbers it. A group of them is a bigint with a two-bit count for each. */
export type CardCode = number;

export const nameOf = (card: CardCode) => CARD_NAMES[card];

/** One of the pack's cards, from lower-case text. */
export function readCard(word: string, context: string): CardCode {
  const card = lookUp(CARD_SPELLINGS, word) ?? KINDS;
  if (card < KINDS) return card;
  throw new ShrineError(
    "bad_notation",
    `${context}: ${quote(word)} is not a card, such as 9r or Tb`,
  );
}

export function asGroup(cards: readonly CardCode[]): bigint {
  return cards.reduce((group, card) => group + (1n << BigInt(2 * card)), 0n);
}

/** In card order. */
export function cardsIn(group: bigint): CardCode[] {
  const cards: CardCode[] = [];
  for (const start of [0, 16]) {
    let half = Number(BigInt.asUintN(32, group >> BigInt(2 * start)));
    for (let card = start; half; card++, half >>>= 2) {
      for (let copies = half & 3; copies; copies--) cards.push(card);
    }
  }
  return cards;
}

export const namesIn = (group: bigint) => cardsIn(group).map(nameOf);
