import { kernels } from "../core/adopted.js";
import { quote, ShrineError } from "../errors.js";
import { ACCEPTED, ALLOW, DRAW_CARD, REASONS, type Rules } from "../generated/constants.js";
import { type Knowledge, MoveList, State } from "../generated/records.js";
import { lookUp, splitWords, wholeNumber } from "../text.js";
import { cardsIn } from "./cards.js";
import { type CardEvent, type Preview, trace } from "./events.js";
import { layOut, readFields, seenBy, spellFields } from "./fields.js";
import { type Move, oneWord, readItem, readItems, readMove, spellItem } from "./items.js";
import { Dealer, Follower, type Keeper } from "./keepers.js";
import { readRules } from "./rules.js";
import {
  awaitsAnswer,
  describePhase,
  type Result,
  resultOf,
  snapshot,
  type Table,
} from "./table.js";

export type Player = 1 | 2;
/** A player, or 0 for a spectator. */
export type Viewer = Player | 0;

/** @internal All that a search may read: a told game's knowledge, or that of a dealt one's view. */
export let knowledgeOf: (game: Game, player: Player) => Knowledge;

/**
 * A game of Shrine. Make one with `fromSeed` or `fromPosition`.
 *
 * A dealt game knows every card and resolves chance itself. A told game knows what its position
 * and items show, and waits to be told each outcome.
 */
export class Game {
  #keeper: Keeper;
  #views = new Map<Viewer, Follower>(); // as last asked for

  static {
    knowledgeOf = (game, player) =>
      (game.#keeper instanceof Follower ? game.#keeper : game.#view(player)).knowledge;
  }

  private constructor(keeper: unknown) {
    if (!(keeper instanceof Dealer || keeper instanceof Follower)) {
      throw new TypeError("make a game with Game.fromSeed or Game.fromPosition");
    }
    this.#keeper = keeper;
  }

  /** The dealt game of a seed from 0 to 2^128 - 1. */
  static fromSeed(seed: bigint | number, rules?: Partial<Rules>): Game {
    return new Game(Dealer.start(seed, readRules(rules)));
  }

  /** Reads whatever may follow the protocol's `position`. */
  static fromPosition(text: string, rules?: Partial<Rules>): Game {
    const words = splitWords(text);
    const split = words.includes("moves") ? words.indexOf("moves") : words.length;
    const game = new Game(readStart(words.slice(0, split), readRules(rules)));
    game.#play(readItems(words.slice(split)));
    return game;
  }

  get rules(): Readonly<Rules> {
    return this.#keeper.rules;
  }

  get isDealt(): boolean {
    return this.#keeper instanceof Dealer;
  }

  /** The length of the history. */
  get itemCount(): number {
    return this.#keeper.history.length;
  }

  /** The player who decides next; null if chance is due or the game is over. */
  get mover(): Player | null {
    const { phase, mover } = this.#keeper.state;
    return phase < DRAW_CARD ? ((mover + 1) as Player) : null;
  }

  get next(): "p1" | "p2" | "chance" | "none" {
    if (this.mover) return `p${this.mover}`;
    return this.result ? "none" : "chance";
  }

  /** What must happen next, such as "p2 must reply to take". */
  get awaited(): string {
    return describePhase(this.#keeper.state);
  }

  get result(): Result | null {
    return resultOf(this.#keeper.state);
  }

  /** Empty if nobody is to move. The mover's hand must be known. */
  legalMoves(): Move[] {
    const [mover, { state }] = [this.mover, this.#keeper];
    if (!mover) return [];
    const own = state.players(mover - 1);
    if (cardsIn(own.hand).length < own.held) {
      throw new ShrineError("bad_position", `p${mover} is to move, but hand${mover} is not known`);
    }
    const found = MoveList.zeroed();
    const count = Number(kernels.generate(state, found));
    return Array.from(found.moves.subarray(0, count), spellItem);
  }

  /** Plays a move or, in a told game, an outcome such as "+9r". A refusal changes nothing. */
  play(move: Move): void {
    this.playAll([move]);
  }

  /** Plays a list of items, or their text. A refusal of any changes nothing. */
  playAll(items: Iterable<string> | string): void {
    if (typeof items === "string") this.#play(readItems(splitWords(items)));
    else this.#play(BigInt64Array.from([...items], (item) => readItem(oneWord(item))));
  }

  /** Takes back the last `play` and returns its item. In a dealt game its chance goes too. */
  undo(): string {
    const { history } = this.#keeper;
    if (!history.length) throw new ShrineError("illegal_move", "there is no move to take back");
    this.#keeper = this.#keeper.takeBack();
    this.#views.clear();
    return spellItem(history[this.itemCount]);
  }

  /** What a move would do if the opponent allowed it. It may be one from an unseen hand. */
  preview(move: Move): Preview {
    const [code, { state }] = [readMove(oneWord(move)), this.#keeper];
    if (!this.mover) throw refusal(this.#keeper, code, undefined);
    const verdict = Number(kernels.checkMove(state, code));
    if (verdict !== ACCEPTED) throw refusal(this.#keeper, code, lookUp(REASONS, verdict));
    const follow = (...items: bigint[]) =>
      trace(state, BigInt64Array.from(items), 0, this.itemCount);
    const alone = follow(code);
    const { events, after } = awaitsAnswer(alone.after)
      ? follow(code, kernels.encode(ALLOW, 0, 0))
      : alone;
    const mayBeStopped = Boolean(kernels.mayBeStopped(state, code));
    return { events, table: snapshot(after), mayBeStopped, result: resultOf(after) };
  }

  /** Every movement of a card from item `since` on; with a viewer, as they saw it. */
  events(viewer?: Viewer | null, since = 0): CardEvent[] {
    const { fields, items } = this.#past(viewer);
    const opening = layOut(State.zeroed(), fields, this.rules);
    return trace(opening, items, Math.min(checkedCount("since", since), items.length)).events;
  }

  /** The items so far, chance included; with a viewer, as they saw them. */
  history(viewer?: Viewer | null): string[] {
    return Array.from(this.#past(viewer).items, spellItem);
  }

  /** The game as "fen FIELDS moves ITEMS"; with a viewer, as they saw it. */
  position(viewer?: Viewer | null): string {
    const start = `fen ${spellFields(this.#past(viewer).fields)}`;
    return this.itemCount ? `${start} moves ${this.history(viewer).join(" ")}` : start;
  }

  /** A new told game of the first `count` items, which shows all that this one does. */
  until(count: number): Game {
    const { fields, history } = this.#keeper;
    const items = history.subarray(0, checkedCount("a count of items", count));
    return new Game(played(Follower.start(fields, this.rules), items));
  }

  /** A new told game, holding only what that viewer has seen. */
  view(viewer: Viewer): Game {
    return new Game(this.#view(checkedViewer(viewer)));
  }

  /** The table now. A dealt game shows both hands, so show a player `view(player).table()`. */
  table(): Table {
    return snapshot(this.#keeper.state);
  }

  copy(): Game {
    const twin = new Game(this.#keeper);
    twin.#views = new Map(this.#views);
    return twin;
  }

  #play(items: BigInt64Array): void {
    this.#keeper = played(this.#keeper, items);
  }

  #past(viewer: Viewer | null | undefined, start = 0) {
    const { fields, history } = this.#keeper;
    const items = history.slice(start);
    if (viewer === undefined || viewer === null) return { fields, items };
    kernels.hideItems(items, checkedViewer(viewer));
    return { fields: seenBy(fields, viewer), items };
  }

  #view(viewer: Viewer): Follower {
    const earlier = this.#views.get(viewer);
    const { fields, items } = this.#past(viewer, earlier?.history.length);
    const view = played(earlier ?? Follower.start(fields, this.rules), items);
    this.#views.set(viewer, view);
    return view;
  }
}

/** No error quotes these words, which may hold a seed or a hand. */
function readStart(words: string[], rules: Readonly<Rules>): Keeper {
  if (words.join(" ") === "startpos") return Dealer.start(0, rules);
  if (words[0] !== "fen") {
    const forms = "`startpos`, `fen seed N` or `fen FIELDS`, and then `moves ...` if there are any";
    throw new ShrineError("bad_notation", `a position is ${forms}`);
  }
  if (words[1] !== "seed") return Follower.start(readFields(words.slice(1)), rules);
  const seed = wholeNumber(words.slice(2).join(" "));
  if (seed !== undefined) return Dealer.start(seed, rules);
  const message = "seed takes one whole number; moves follow the word `moves`";
  throw new ShrineError("bad_notation", message);
}

function played<T extends Keeper>(before: T, items: BigInt64Array): T {
  if (!items.length) return before;
  const { keeper, played, reason } = before.play(items);
  if (played < items.length) throw refusal(keeper, items[played], reason);
  return keeper as T;
}

function refusal({ state, history }: Keeper, item: bigint, reason: string | undefined) {
  const cause = describePhase(state) + (reason && !resultOf(state) ? `, and ${reason}` : "");
  const where = `item ${history.length + 1}, turn ${state.turn}`;
  return new ShrineError(
    "illegal_move",
    `${quote(spellItem(item))} is illegal (${where}): ${cause}`,
  );
}

/** @internal */
export function checkedViewer(viewer: Viewer): Viewer {
  if ([0, 1, 2].includes(viewer)) return viewer;
  const message = `a player is 1 or 2, or 0 for a spectator, not ${quote(viewer)}`;
  throw new ShrineError("bad_position", message);
}

/** @internal */
export function checkedCount(name: string, count: number): number {
  if (Number.isInteger(count) && count >= 0) return count;
  throw new ShrineError("bad_position", `${name} is a whole number, from 0, not ${quote(count)}`);
}
