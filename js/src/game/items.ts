/** Moves and outcomes of chance, between their text and the core's codes of 64 bits. */

import { kernels } from "../core/adopted.js";
import { quote, ShrineError } from "../errors.js";
import {
  BLOCK,
  CARD_SPELLINGS,
  CHANCE,
  MOVE_FORMS,
  MOVE_KINDS,
  type MoveKind,
  RISE_ATTACK,
  RUNS,
  TARGETS,
  TOKEN,
  USES,
} from "../generated/constants.js";
import { lookUp, splitWords } from "../text.js";
import { asGroup, cardsIn, nameOf, namesIn, readCard } from "./cards.js";

/** A move is its text, such as "attack:5b,4b". */
export type Move = string;

export interface MoveParts {
  /** The one spelling that the package writes. */
  move: Move;
  kind: MoveKind;
  /** Every card that the move takes from the hand, in card order. */
  cards: string[];
  /** Those of `cards` that pay for it; for a resurrection, its run. */
  cost: string[];
  /** What a dagger aims at, or the token that blocks: "shrine", "A", "K", "Q" or "J". */
  target: string | null;
  /** What a resurrection does with the risen card: "attack", "dagger", "heal" or "token". */
  use: string | null;
}

/** Reads a move in any of its spellings. It does not say whether the move is legal. */
export function parseMove(text: string): MoveParts {
  return partsOf(readMove(oneWord(text)));
}

export function oneWord(text: string): string {
  const words = typeof text === "string" ? splitWords(text) : [];
  if (words.length !== 1) throw new ShrineError("bad_notation", `${quote(text)} is not one move`);
  return words[0];
}

export function readItems(words: readonly string[]): BigInt64Array {
  return BigInt64Array.from(
    words.filter((word) => word !== "moves"),
    readItem,
  );
}

export function readItem(word: string): bigint {
  if (!word.startsWith("+")) return readMove(word);
  const card = lookUp(CARD_SPELLINGS, word.slice(1));
  if (card !== undefined) return kernels.encode(CHANCE, card, 0);
  const message = `${quote(word)} is not an outcome of chance: +9r, +?, +X or +none`;
  throw new ShrineError("bad_notation", message);
}

export function spellItem(code: bigint): string {
  if (!kernels.isChance(code)) return partsOf(code).move;
  return `+${nameOf(Number(kernels.argumentOf(code)))}`;
}

export function readMove(word: string): bigint {
  const name = word.split(":")[0];
  const form = lookUp(MOVE_FORMS, name);
  if (!form) throw new ShrineError("bad_notation", `${quote(word)} is not a move`);
  const found = word.match(form.pattern);
  const unreadable = () => `cannot read ${quote(word)}`;
  if (!found) {
    throw new ShrineError("bad_notation", `${unreadable()}: write it like ${name}${form.example}`);
  }
  const parts = found.groups ?? {};
  const [played, cost] = [parts.cards, parts.cost].map(
    (names) => names?.split(",").map((card) => readCard(card, unreadable())) ?? [],
  );
  const risen = Object.entries(USES).find(([, use]) => parts.use?.startsWith(use));
  const kind = risen ? Number(risen[0]) : MOVE_KINDS.indexOf(name);
  let argument = TARGETS.findIndex((target) => target.toLowerCase() === parts.target);
  if (kind === TOKEN) argument = played[0];
  if (kind === RISE_ATTACK) argument = RUNS.indexOf(Number(asGroup(cost)));
  const cards = [...played, ...cost];
  const code = kernels.encode(kind, Math.max(argument, 0), asGroup(cards));

  // The code does not keep the parts apart, so text that it cannot hold would pass for other text.
  const isWhole = cardsIn(kernels.cardsOf(code)).length === cards.length;
  if (isWhole && kernels.costOf(code) === asGroup(cost)) return code;
  throw new ShrineError("illegal_move", `${quote(word)} is illegal: no such cards make that move`);
}

function partsOf(code: bigint): MoveParts {
  const number = Number(kernels.kindOf(code));
  const [all, paid] = [kernels.cardsOf(code), kernels.costOf(code)];
  const isAimed = kernels.isDagger(code) || number === BLOCK;
  const target = isAimed ? TARGETS[Number(kernels.argumentOf(code))] : null;
  const kind = MOVE_KINDS[number] as MoveKind;
  const use = lookUp(USES, number) ?? null;
  const [played, cost] = [namesIn(all - paid), namesIn(paid)];
  const joined = (mark: string, ...parts: unknown[]) => parts.filter(Boolean).join(mark);
  const detail = use
    ? joined(":", `${cost}/${use}`, `${played}`)
    : joined("/", `${played}`, `${cost}`);
  const move = joined(":", kind, joined("@", detail, target));
  return { move, kind, cards: namesIn(all), cost, target, use };
}
