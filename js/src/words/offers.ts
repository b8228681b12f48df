import type { Game } from "../game/game.js";
import { type Move, type MoveParts, parseMove } from "../game/items.js";
import { CARD_VALUES, ENGLISH } from "../generated/english.js";
import { type Ending, effectOf } from "./effects.js";
import { isForced, moveCode, playedCards, tokenOf } from "./moves.js";
import { joined, type Phrase, type Say } from "./phrases.js";

/** A move in words. */
export interface Offer {
  move: Move;
  cards: string[];
  /** The same for moves that differ only in the cards spent. */
  purpose: string;
  title: string;
  effect: string;
  /** For the mover, if the game surely ends at once. */
  ends: Ending | null;
  /** It wins if it is allowed, but the opponent may be able to stop it. */
  threatensWin: boolean;
  /** The title, and then the effect. */
  phrases: Phrase[];
}

/** The common and the cheap moves come first. */
export function offersOf(game: Game, moves: Move[], say: Say): Offer[] {
  const table = game.table();
  const placed = moves.map(parseMove).map((parts) => ({ parts, place: placeOf(parts) }));
  placed.sort((one, other) => (one.place < other.place ? -1 : 1));
  return placed.map(({ parts }) => {
    const { move, cards, cost, target } = parts;
    const facts = { cards: playedCards(parts), cost, target, card: table.grave.at(-1) };
    const title = say(`title.${moveCode(parts, table)}`, facts);
    const { phrases, ...ending } = effectOf(game, parts, say);
    const told = { title: title.text, effect: joined(phrases), phrases: [title, ...phrases] };
    return { move, cards, purpose: purposeOf(parts), ...ending, ...told };
  });
}

export function promptOf(game: Game, player: number, say: Say): Phrase {
  const table = game.table();
  const ask = (code: string, card?: string) =>
    say(`prompt.${code}`, { player, opponent: 3 - player, card });
  if (table.phase === "action" && isForced(game)) return ask("no_move");
  if (table.phase === "start" && table.grave.length === 0) return ask("only_draw");
  if (table.phase !== "reply" || !table.action) return ask(table.phase);
  const { kind, use, target } = parseMove(table.action);
  const deed = use ?? kind;
  if (deed !== "attack" && deed !== "dagger") return ask(`reply_${deed}`, table.table[0]);
  const [token, shrine] = [tokenOf(table.fields[player - 1], target), table.shrines[player - 1]];
  if (token) return ask("reply_at_token", token);
  return ask(shrine.length > 1 ? "reply_at_top" : "reply_at_last", shrine.at(-1));
}

function purposeOf(move: MoveParts): string {
  const card = move.kind === "token" || move.kind === "discard" ? playedCards(move)[0] : null;
  return [move.kind, move.use, move.target, card].filter(Boolean).join(" ");
}

/** Text that sorts in the order of the offers. */
function placeOf(move: MoveParts): string {
  const rank = (number: number) => String(number).padStart(3, "0");
  const aim = move.kind === "discard" ? "" : `${move.target !== "shrine"} ${purposeOf(move)}`;
  const total = move.cards.reduce((sum, card) => sum + CARD_VALUES[card as "Ab"], 0);
  const order = rank(ENGLISH.offer_order.indexOf(move.kind));
  return [order, aim, rank(move.cards.length), rank(total), move.move].join("\t");
}
