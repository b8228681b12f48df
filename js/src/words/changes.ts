/** What a move or an outcome of chance changed. Steps and offers both read this. */

import type { CardEvent } from "../game/events.js";
import type { Table } from "../game/table.js";
import { CHANGE_KINDS } from "../generated/english.js";
import { lookUp } from "../text.js";

export interface Change {
  kind: string;
  /** Whose hand, field or shrine it is; 0 for a reshuffle. */
  player: number;
  cards: string[];
}

/** In the order in which they began. */
export function* changesOf(events: CardEvent[], before: Table, after: Table): Generator<Change> {
  const changes: Change[] = [];
  for (const { card, source, target: given } of events) {
    const isJoker = source === "deck" && given === "aside"; // in place of a draw or of a heal
    const meant = (before.phase === "draw_card" ? "hand" : "shrine") + ownerOf(before);
    const zones = `${source} ${isJoker ? meant : given}`;
    const kind = lookUp(CHANGE_KINDS, zones.replace(/[12]/g, ""));
    const player = Number(zones.match(/[12]/g)?.at(-1) ?? 0);
    const known = changes.find((change) => change.kind === kind && change.player === player);
    if (known) known.cards.push(card);
    else if (kind) changes.push({ kind, player, cards: [card] });
  }
  for (const change of changes) {
    yield change;
    const { kind, player } = change;
    const [had, has] = [before.triads[player - 1], after.triads[player - 1]];
    if (had !== has && kind === (has ? "gained_tokens" : "lost_tokens")) {
      yield { kind: has ? "triad_complete" : "triad_broke", player, cards: [] };
    }
  }
}

/** Whose turn it is. */
export function ownerOf(table: Table): number {
  return 2 - (table.turn % 2);
}
