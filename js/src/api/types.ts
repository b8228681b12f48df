/** The plain values that the package takes and gives. */

import type * as N from "../generated/names.js";
import type { Words } from "./words.js";

export type * from "../generated/names.js";

export type Source = string | URL | ArrayBuffer | ArrayBufferView;

/** The package carries all that it needs. These take the place of its parts. */
export interface InitOptions {
  /** The address or the bytes of `shrine.wasm`. */
  wasm?: Source;
  /** The address or the bytes of `net.bin`. */
  net?: Source;
  /** The address of `worker.js`. */
  worker?: string | URL;
  /** How many milliseconds a server may stay silent. The default is 30,000. */
  timeout?: number;
}

export type Player = 1 | 2;
/** A player, or 0 for a spectator. */
export type Viewer = Player | 0;
export type Result = "p1win" | "p2win" | "draw";
export type HiddenZone = "hand" | "deck" | "buried";
/** As the protocol writes it, such as "attack:5r,4r". */
export type Move = string;

export interface MoveParts {
  /** The one spelling that the package writes. */
  move: Move;
  kind: N.MoveKind;
  /** Every card that the move takes from the hand, in card order. */
  cards: string[];
  /** Those of `cards` that pay for it; for a resurrection, its run. */
  cost: string[];
  /** What a dagger aims at, or the token that blocks: "shrine", "A", "K", "Q" or "J". */
  target: string | null;
  /** What a resurrection does with the risen card: "attack", "dagger", "heal" or "token". */
  use: string | null;
}

/** What a move does if the opponent allows it, up to the next card that chance decides. */
export interface Preview {
  events: N.CardEvent[];
  table: N.Table;
  /** Whether, by what the mover sees, the opponent may be able to foil it. */
  mayBeStopped: boolean;
  result: Result | null;
}

/** A line of a file of records. Keys of your own are kept. */
export interface GameRecord {
  version: number;
  position: string;
  result: Result | null;
  end: string;
  options: N.Rules;
  players: { name: string; human?: boolean }[];
  seed?: string;
  [key: string]: unknown;
}

/** What to call those who are not spoken to. */
export interface Names {
  opponent?: string;
  names?: [string, string];
}

export interface WordsOptions extends Names {
  /** "persian"; or a language file, parsed or as text. What it lacks is said in English. */
  language?: string | object;
}

/** A move that was played, with the outcomes of chance that followed it. */
export interface Step extends Omit<N.BriefStep, "table"> {
  /** False also where the mover's hand is not in sight. */
  forced: boolean;
  /** Cards, "?", "X" or "none". */
  chance: string[];
  /** Before the move, after it, and after each outcome of chance. */
  tables: N.Table[];
  /** The Joker's note as it stands after this step, if that is part of a Balance. */
  balance: N.Phrase[];
}

export interface EngineOptions {
  /** From 1 to 10, which is full strength and the default. */
  level?: number;
  /** Of the search's own random choices. It has no effect on a deal. */
  seed?: bigint | number | string;
  /** The most memory for the search tree: 32 by default. */
  hashMb?: number;
  /** The milliseconds of a clock that are kept back for messages: 30 by default. */
  moveOverhead?: number;
  /** "playout" is the weak textbook search. */
  evaluator?: "net" | "playout";
}

/** The first limit reached ends a search. With none it takes a second. Times are in ms. */
export interface Limits {
  nodes?: number | null;
  movetime?: number | null;
  depth?: number | null;
  /** What the mover has left. */
  clock?: number | null;
  increment?: number | null;
  /** Search until stopped. */
  infinite?: boolean | null;
  /** Confines the choice. */
  moves?: readonly Move[] | null;
}

export interface SearchOptions extends Limits {
  /** Ends the search, which then resolves with its best move so far. */
  signal?: AbortSignal;
  /** Gets the result so far, about twice a second. */
  onInfo?: (result: SearchResult) => void;
}

/** One move that the mover can make, and the search's opinion of it. */
export interface Line extends Omit<N.ServiceLine, "text" | "reasons"> {
  /** Two moves surely differ if their gap exceeds the `Math.hypot` of these. */
  gapMargin: number;
}

export interface SearchResult {
  move: Move;
  winrate: number;
  /** Every move that was open to the search, best first. */
  lines: Line[];
  nodes: number;
  seconds: number;
  /** How many more turns, of either player, are expected. */
  turnsLeft: number | null;
}

export interface CompareOptions {
  /** Whom it speaks to, and in which language. */
  words?: Words;
  /** Ends the work, which is then rejected with the code "cancelled". */
  signal?: AbortSignal;
}

export interface ReviewOptions extends CompareOptions {
  /** The most for each of its two passes: 150,000 by default. More prove smaller mistakes. */
  nodes?: number;
  /** Gets the share that is done, from 0 to 1. */
  onProgress?: (done: number) => void;
}

export interface Ugi {
  /** Sends a command, or several on lines of their own. */
  send(line: string): void;
  close(): void;
}
