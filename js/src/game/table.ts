import { kernels } from "../core/adopted.js";
import { COUNTER, OVER, PHASES, type Phase, RANK_NAMES, REPLY } from "../generated/constants.js";
import type { Player, State, WatchedState } from "../generated/records.js";
import { nameOf, namesIn } from "./cards.js";
import { type Move, spellItem } from "./items.js";

type Pair<T> = [T, T];
type AnyState = State | WatchedState;
export type Result = "p1win" | "p2win" | "draw";

/**
 * Where the cards lie, with "?" for an unseen one. Each pair is player 1's, then player 2's.
 * Shrines and the graveyard run from bottom to top, and all else is in card order.
 */
export interface Table {
  hands: Pair<string[]>;
  shrines: Pair<string[]>;
  fields: Pair<string[]>;
  grave: string[];
  table: string[];
  deckSize: number;
  turn: number;
  phase: Phase;
  /** The action that awaits a reply or a counter. */
  action: Move | null;
  /** The tokens, of K, Q and J, whose power this turn has used up. */
  spent: string[];
  triads: Pair<boolean>;
  /** The most cards that each shrine may be healed to. */
  shrineLimits: Pair<number>;
}

export function snapshot(state: AnyState): Table {
  const both = <T>(read: (owner: Player) => T): Pair<T> => [
    read(state.players(0)),
    read(state.players(1)),
  ];
  return {
    hands: both(hand),
    shrines: both(shrine),
    fields: both((owner) => namesIn(owner.field)),
    grave: [...state.layers.subarray(0, state.layerCount)].flatMap(namesIn),
    table: namesIn(state.table),
    deckSize: state.deckSize,
    turn: state.turn,
    phase: PHASES[state.phase].name as Phase,
    action: awaitsAnswer(state) ? spellItem(state.action) : null,
    spent: [...RANK_NAMES].filter((_, rank) => (state.spent >> rank) & 1),
    triads: both((owner) => Boolean(kernels.isTriad(owner.field))),
    shrineLimits: both((owner) => Number(kernels.shrineLimit(owner.field))),
  };
}

export function awaitsAnswer(state: AnyState): boolean {
  return state.phase === REPLY || state.phase === COUNTER;
}

export function resultOf(state: AnyState): Result | null {
  return state.phase === OVER ? (["p1win", "p2win", "draw"] as const)[state.winner] : null;
}

export function describePhase(state: State): string {
  const { awaits } = PHASES[state.phase];
  return awaits.replace("{}", `p${state.mover + 1}`).replace("{}", () => spellItem(state.action));
}

function hand(owner: Player): string[] {
  const known = namesIn(owner.hand);
  return Array.from({ length: Number(owner.held) }, (_, place) => known[place] ?? "?");
}

function shrine(owner: Player): string[] {
  const fromTop = (_: unknown, depth: number) => Number((owner.shrine >> BigInt(8 * depth)) & 255n);
  return Array.from({ length: Number(owner.height) }, fromTop)
    .reverse()
    .map(nameOf);
}
