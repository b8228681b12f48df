/** What offers and steps both need to know of a move. */

import type { Game } from "../game/game.js";
import type { MoveParts } from "../game/items.js";
import type { Table } from "../game/table.js";

export function seesHand(game: Game): boolean {
  return game.mover !== null && !game.table().hands[game.mover - 1].includes("?");
}

/** Whether the mover is seen to have only one move. */
export function isForced(game: Game): boolean {
  return seesHand(game) && game.legalMoves().length === 1;
}

/** The cards that a move plays from the hand, without those that pay for it. */
export function playedCards({ cards, cost }: MoveParts): string[] {
  const played = [...cards];
  for (const card of cost) played.splice(played.indexOf(card), 1);
  return played;
}

/** The name that a move's title and its step share. */
export function moveCode({ kind, use, cards, cost }: MoveParts, table: Table): string {
  if (table.phase === "counter") return kind === "fizzle" ? "counter" : "let_fail";
  return use ? `resurrect_${use}${cards.length > cost.length ? "_with" : ""}` : kind;
}

export function tokenOf(field: string[], rank: string | null): string | undefined {
  return field.find((card) => card[0] === rank);
}

export function actionKind(table: Table): string | undefined {
  return table.action?.split(":")[0];
}
