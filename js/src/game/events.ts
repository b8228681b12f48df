import { kernels } from "../core/adopted.js";
import { ZONE_NAMES, type Zone } from "../generated/constants.js";
import { EventRow, type State, WatchedState } from "../generated/records.js";
import { nameOf } from "./cards.js";
import type { Result, Table } from "./table.js";

/** One movement of one card. A card that is turned up has the same source and target. */
export interface CardEvent {
  /** The index in the history of the move or outcome that caused it. */
  item: number;
  /** "?" if unseen, and "X" for the Joker. */
  card: string;
  source: Zone;
  target: Zone;
}

/** What a move does if the opponent allows it, up to the next card that chance decides. */
export interface Preview {
  events: CardEvent[];
  table: Table;
  /** Whether, by what the mover sees, the opponent may be able to foil it. */
  mayBeStopped: boolean;
  result: Result | null;
}

/** The events of legal `items` from index `since` on, numbered from `first`; and their end. */
export function trace(view: State, items: BigInt64Array, since: number, first = 0) {
  const after = WatchedState.zeroed();
  const count = Number(kernels.traceItems(after, view, items, since, new Uint8Array()));
  const rows = new Uint8Array(count * EventRow.size);
  kernels.traceItems(after, view, items, since, rows);
  const events = Array.from({ length: count }, (_, index): CardEvent => {
    const row = new EventRow(rows.buffer, index * EventRow.size, EventRow.size);
    const [source, target] = [ZONE_NAMES[row.source] as Zone, ZONE_NAMES[row.target] as Zone];
    return { item: first + row.item, card: nameOf(row.card), source, target };
  });
  return { events, after };
}
