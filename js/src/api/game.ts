import { ShrineError } from "../errors.js";
import { ALL_SEEING, GAME, HISTORY, RULES, SEED_SPAN } from "../generated/constants.js";
import { kernels } from "../host/loading.js";
import { changed, json, newBlock } from "../kernels/blocks.js";
import { asCount, asText, asViewer, asWord, given, viewerOrAll } from "./checks.js";
import { readRecord, recordOf } from "./records.js";
import type * as T from "./types.js";

type Standing = Pick<Game, "rules" | "isDealt" | "mover" | "next" | "awaited" | "result">;

/** A change makes a new one. Only its caches fill. */
interface State {
  block: Uint8Array;
  record?: T.GameRecord; // that it was loaded from
  views: Uint8Array[]; // by viewer, as last asked for
  standing?: Standing & { items: number };
}

const newGame = () => newBlock(GAME, 2048);

/**
 * A game of Shrine. Make one with `fromSeed`, `fromPosition` or `fromJSON`.
 *
 * A dealt game knows every card and resolves chance itself. A told game knows what its position
 * and items show, and waits to be told each outcome.
 */
export class Game {
  /** @internal A proxy, such as Vue's, sees it replaced, but cannot reach into it. */
  state: () => State;

  private constructor(state: unknown) {
    if (typeof state !== "function") throw new TypeError("make a game with Game.fromSeed");
    this.state = state as () => State;
  }

  /** The dealt game of a seed from 0 to 2^128 - 1, which may be written as text. */
  static fromSeed(seed: bigint | number | string, rules?: Partial<T.Rules>): Game {
    const isRounded = typeof seed === "number" && !Number.isSafeInteger(seed);
    if (isRounded || !/^-?\d+$/.test(asWord(seed))) {
      const forms = "a bigint, a safe whole number, or the digits of one as text";
      throw new ShrineError("bad_position", `a seed is ${forms}`);
    }
    return Game.fromPosition(`fen seed ${seed}`, rules);
  }

  /** Reads whatever may follow the protocol's `position`. */
  static fromPosition(text: string, rules: Partial<T.Rules> = {}): Game {
    if (typeof rules !== "object" || !rules) throw new TypeError("the rules must be an object");
    const core = new Uint8Array(RULES);
    kernels().parseRules(core, given(rules).flat().map(asWord).join(" "));
    asText(text, "a position");
    const block = changed(GAME, newGame(), (it) => kernels().parsePosition(it, core, text));
    return new Game(holding(block));
  }

  /** Opens a game record, or its text. One with a seed deals on. */
  static fromJSON(record: T.GameRecord | string): Game {
    const [game, kept] = readRecord(record, Game);
    return new Game(holding(blockOf(game), kept));
  }

  get rules(): Readonly<T.Rules> {
    return Object.freeze(standingOf(this).rules);
  }

  get isDealt(): boolean {
    return standingOf(this).isDealt;
  }

  /** The length of the history. */
  get itemCount(): number {
    return standingOf(this).items;
  }

  /** The player who decides next; null if chance is due or the game is over. */
  get mover(): T.Player | null {
    return standingOf(this).mover;
  }

  get next(): "p1" | "p2" | "chance" | "none" {
    return standingOf(this).next;
  }

  /** What must happen next, such as "p2 must reply to take". */
  get awaited(): string {
    return standingOf(this).awaited;
  }

  get result(): T.Result | null {
    return standingOf(this).result;
  }

  /** Empty if nobody is to move. The mover's hand must be known. */
  legalMoves(): T.Move[] {
    return json(kernels().putLegalMoves(blockOf(this)));
  }

  /** Plays a move or, in a told game, an outcome such as "+9r". A refusal changes nothing. */
  play(move: T.Move): void {
    this.playAll([move]);
  }

  /** Plays a list of items, or their text. A refusal of any changes nothing. */
  playAll(items: Iterable<string> | string): void {
    const spelt = (item: string) =>
      kernels().putItem(kernels().parseItem(asText(item, "a move")).value).text;
    const text = typeof items === "string" ? items : [...items].map(spelt).join(" ");
    const block = changed(GAME, blockOf(this), (it) => kernels().parseItems(it, text));
    this.state = holding(block, this.state().record, [...this.state().views]);
  }

  /** Takes back the last `play` and returns its item. In a dealt game its chance goes too. */
  undo(): string {
    const block = blockOf(this).slice();
    const { value } = kernels().takeBack(block);
    this.state = holding(block, this.state().record);
    return kernels().putItem(value).text;
  }

  /** What a move would do if the opponent allowed it. It may be one from an unseen hand. */
  preview(move: T.Move): T.Preview {
    return json(kernels().putPreview(blockOf(this), codeOf(move)));
  }

  /** Every movement of a card from item `since` on; with a viewer, as they saw it. */
  events(viewer?: T.Viewer | null, since = 0): T.CardEvent[] {
    return json(kernels().putEvents(blockOf(this), viewerOrAll(viewer), asCount(since, "since")));
  }

  /** The movements that lay out the first table, from the deck. Their `item` is -1. */
  dealEvents(viewer?: T.Viewer | null): T.CardEvent[] {
    return json(kernels().putDeal(blockOf(this), viewerOrAll(viewer)));
  }

  /** The items so far, chance included; with a viewer, as they saw them. */
  history(viewer?: T.Viewer | null): string[] {
    return kernels().putItems(historyOf(this), viewerOrAll(viewer)).text.match(/\S+/g) ?? [];
  }

  /** The game as "fen FIELDS moves ITEMS"; with a viewer, as they saw it. */
  position(viewer?: T.Viewer | null): string {
    return kernels().putPosition(historyOf(this), viewerOrAll(viewer)).text;
  }

  /** A new told game of the first `count` items, which shows all that this one does. */
  until(count: number): Game {
    return new Game(holding(retold(this, ALL_SEEING, asCount(count, "a count of items"))));
  }

  /** A new told game, holding only what that viewer has seen. */
  view(viewer: T.Viewer): Game {
    return new Game(holding(viewOf(this, asViewer(viewer))));
  }

  /** The table now. A dealt game shows both hands, so show a player `view(player).table()`. */
  table(): T.Table {
    return json(kernels().putGameTable(blockOf(this)));
  }

  copy(): Game {
    return new Game(this.state);
  }

  /** A game record, for `JSON.stringify`. It shows all that the game does, and its seed. */
  toJSON(): T.GameRecord {
    const bytes = blockOf(this).subarray(SEED_SPAN[0], SEED_SPAN[1]);
    const seed = bytes.reduce((number, byte) => (number << 8n) + BigInt(byte), 0n);
    return recordOf(this, this.isDealt ? `${seed}` : null, this.state().record);
  }
}

/** Reads a move in any of its spellings. It does not say whether the move is legal. */
export function parseMove(text: string): T.MoveParts {
  return json(kernels().putMove(codeOf(text)));
}

/** @internal */
export function codeOf(move: T.Move): bigint {
  return kernels().parseMove(asText(move, "a move")).value;
}

/** @internal Only for reading. */
export function blockOf(game: Game): Uint8Array {
  if (typeof game?.state !== "function") throw new TypeError("a Game is needed here");
  return game.state().block;
}

/** @internal All that an engine may read: a told game, or the deciding player's view. */
export function shownOf(game: Game): Uint8Array {
  const block = blockOf(game);
  return game.isDealt ? viewOf(game, kernels().decidingPlayer(block)) : block;
}

function holding(block: Uint8Array, record?: T.GameRecord, views: Uint8Array[] = []) {
  const state: State = { block, record, views };
  return () => state;
}

const historyOf = (game: Game) => blockOf(game).subarray(GAME - HISTORY);

function standingOf(game: Game): NonNullable<State["standing"]> {
  const state = game.state();
  state.standing ??= json<NonNullable<State["standing"]>>(kernels().putStanding(state.block));
  return state.standing;
}

function viewOf(game: Game, viewer: number): Uint8Array {
  const { views } = game.state();
  views[viewer] = retold(game, viewer, game.itemCount, views[viewer]);
  return views[viewer];
}

function retold(game: Game, viewer: number, count: number, earlier?: Uint8Array): Uint8Array {
  const [whole, start] = [blockOf(game), earlier ?? newGame()];
  if (!earlier) kernels().startView(start, whole, viewer);
  return changed(GAME, start, (view) => kernels().catchUp(view, whole, viewer, count));
}
