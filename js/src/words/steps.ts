import type { CardEvent } from "../game/events.js";
import type { Game, Player } from "../game/game.js";
import { type Move, parseMove } from "../game/items.js";
import type { Table } from "../game/table.js";
import { changesOf } from "./changes.js";
import { actionKind, isForced, moveCode, playedCards, tokenOf } from "./moves.js";
import { joined, type Phrase, type Say } from "./phrases.js";

/** A move that was played, with the outcomes of chance that followed it. */
export interface Step {
  /** The move's index in the history. */
  item: number;
  player: Player;
  move: Move;
  /** False also where the mover's hand is not in sight. */
  forced: boolean;
  /** Cards, "?", "X" or "none". */
  chance: string[];
  /** Before the move, after it, and after each outcome of chance. */
  tables: Table[];
  phrases: Phrase[];
  text: string;
}
type Deed = Omit<Step, "phrases" | "text">;

export function stepsOf(game: Game, since: number, say: Say): Step[] {
  const history = game.history();
  if (since >= history.length) return [];
  let start = since;
  while (history[start].startsWith("+")) start--;
  const [told, events, deeds] = [game.until(start), game.events(null, start), [] as Deed[]];
  for (const move of history.slice(start)) {
    const [item, player] = [told.itemCount, told.mover];
    if (player) {
      deeds.push({
        item,
        player,
        move,
        forced: isForced(told),
        chance: [],
        tables: [told.table()],
      });
    } else deeds.at(-1)?.chance.push(move.slice(1));
    told.play(move);
    deeds.at(-1)?.tables.push(told.table());
  }
  return deeds.map((deed) => {
    const phrases = [...storyOf(deed, events, say)];
    return { ...deed, phrases, text: joined(phrases) };
  });
}

function* storyOf(deed: Deed, events: CardEvent[], say: Say): Generator<Phrase> {
  if (deed.move !== "draw" || !deed.chance.length) yield tell(deed, say); // or the card tells of it
  yield* failure(deed, say);
  for (const [index, before] of deed.tables.slice(0, -1).entries()) {
    if (before.phase === "search_deck") {
      const card = deed.chance[index - 1];
      yield say(card === "none" ? "step.search_failed" : "step.search_found", { card });
    }
    const moved = events.filter((event) => event.item === deed.item + index);
    for (const { kind, player, cards } of changesOf(moved, before, deed.tables[index + 1])) {
      yield say(`step.${kind}`, { player, cards, card: cards[0] });
      if (`${cards}` === "X") yield say("step.balance", { player: 3 - player, opponent: player });
    }
  }
}

function tell({ move: text, player, forced, tables: [table] }: Deed, say: Say): Phrase {
  if (text === "pass" && forced) return say("step.no_move", { player });
  const [move, opponent] = [parseMove(text), 3 - player];
  const isDagger = (move.use ?? move.kind) === "dagger";
  const token = isDagger ? tokenOf(table.fields[opponent - 1], move.target) : undefined;
  return say(`step.${moveCode(move, table)}${token ? "_at_token" : ""}`, {
    player,
    opponent,
    cards: playedCards(move),
    cost: move.cost,
    aim: token ?? table.shrines[opponent - 1].at(-1),
    card: table.grave.at(-1),
  });
}

/** An action that comes to nothing has no event to tell of it. */
function* failure({ move, tables: [before, after] }: Deed, say: Say): Generator<Phrase> {
  if (!before.action || after.action) return;
  if (!move.startsWith(before.phase === "reply" ? "allow" : "fizzle")) {
    yield say("step.failed", { action: actionKind(before) });
  } else if (before.action === "steal" && after.phase !== "steal_card") {
    yield say("step.steal_failed");
  }
}
