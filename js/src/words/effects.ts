/** A move's whole effect. The core plays the move, and the phrases are read off what it did. */

import type { Game } from "../game/game.js";
import type { MoveParts } from "../game/items.js";
import type { Table } from "../game/table.js";
import { EFFECTS, ENDINGS, POWERS } from "../generated/english.js";
import { lookUp } from "../text.js";
import { type Change, changesOf, ownerOf } from "./changes.js";
import { actionKind, isForced } from "./moves.js";
import type { Phrase, Say } from "./phrases.js";

export type Ending = "win" | "loss" | "draw";

export function effectOf(game: Game, move: MoveParts, say: Say) {
  const [before, player] = [game.table(), game.mover ?? 1];
  const { events, table: after, mayBeStopped, result } = game.preview(move.move);
  const phrases = [
    ...(move.kind === "pass" && isForced(game)
      ? [say("effect.no_move", { player })]
      : meaning(move, before, player, mayBeStopped, say)),
    ...[...changesOf(events, before, after)].flatMap((it) => [...tell(it, before, after, say)]),
    ...stillDue(move, player, before, after, say),
  ];
  let ends: Ending | null = null;
  if (result) ends = result === "draw" ? result : result === `p${player}win` ? "win" : "loss";
  const threatensWin = mayBeStopped && ends === "win";
  if (threatensWin) phrases.push(say("effect.wins_unless_stopped", { player }));
  // A counter may end the game otherwise.
  if (threatensWin || (mayBeStopped && move.kind === "fizzle")) ends = null;
  if (ends) phrases.push(say(`effect.${ENDINGS[ends]}`, { player }));
  return { phrases, ends, threatensWin };
}

/** What a move means, where it is not an action. */
function* meaning(move: MoveParts, table: Table, player: number, isUnsure: boolean, say: Say) {
  const [{ kind, cards }, action, isReply] = [move, actionKind(table), table.phase === "reply"];
  if (kind === "draw" || kind === "pass") yield say(`effect.${kind}`, { player });
  else if (kind === "discard") yield say("effect.discard", { card: cards[0] });
  else if (kind === "allow" && isReply) yield say("effect.allow", { player: 3 - player, action });
  else if (kind === "allow") yield say("effect.let_fail", { player, action });
  else if (kind === "fizzle" && !isReply) yield say("effect.counter", { player, action });
  else if (isReply) {
    yield say(isUnsure ? "effect.fizzle" : "effect.stop", { player: 3 - player, action });
  }
  if (kind === "parry" || kind === "fizzle") {
    const isAll = kind === "fizzle" && cards.length === table.hands[player - 1].length;
    yield say(isAll ? "effect.lose_hand" : "effect.lose_cards", { player, cards });
  }
}

function* tell(change: Change, before: Table, after: Table, say: Say): Generator<Phrase> {
  const [{ kind, player, cards }, seat] = [change, change.player - 1];
  if (kind === "shrine_lost") {
    const broke = before.triads[seat] && !after.triads[seat];
    const cut = broke ? Math.max(before.shrines[seat].length - after.shrineLimits[seat], 0) : 0;
    if (cut) yield say("effect.cut_shrine", { player, cards: cards.slice(0, cut) });
    const rest = cards.slice(cut);
    const single = after.shrines[seat].length ? "remove_top" : "remove_last";
    const code = rest.length > 1 ? "lower_shrine" : single;
    if (rest.length) yield say(`effect.${code}`, { player, cards: rest, card: rest[0] });
  } else if (kind === "gained_tokens") {
    for (const card of cards) {
      yield say("effect.gain_token", { player, card });
      yield say(`effect.${lookUp(POWERS, card[0])}`, { player });
    }
  } else if (kind in EFFECTS) {
    yield say(`effect.${lookUp(EFFECTS, kind)}`, { player, cards, card: cards[0] });
  }
}

/** What has moved no card yet. */
function* stillDue({ kind }: MoveParts, mover: number, before: Table, after: Table, say: Say) {
  const player = ownerOf(before);
  if (after.phase === "heal_card") yield say("effect.heal", { player });
  else if (after.phase === "steal_card")
    yield say("effect.steal", { player, opponent: 3 - player });
  else if (kind === "fizzle" && before.phase === "counter" && before.action === "steal") {
    yield say("effect.steal_fails", { player: 3 - player });
  }
  for (const target of after.spent) {
    if (!before.spent.includes(target)) yield say("effect.spend_power", { target });
  }
  if (after.phase === "limit_discard" && kind !== "discard" && mover === player) {
    yield say("effect.must_discard", { player });
  }
}
