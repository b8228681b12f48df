/** What a searcher is asked. Everything is checked here, and a game becomes its mover's view. */

import { bytesOf } from "../core/struct.js";
import { quote, ShrineError } from "../errors.js";
import { Game, knowledgeOf, type Player } from "../game/game.js";
import { type Move, parseMove, readItems } from "../game/items.js";
import {
  BURIED,
  CHOICES_AHEAD,
  DECK,
  DEFAULT_MOVETIME,
  GLANCES,
  MAX_DEPTH,
  MOST_DOUBT,
  NODES_AT_DEPTH_ONE,
} from "../generated/constants.js";
import { readOption } from "../options.js";
import { lookUp, splitWords } from "../text.js";

export interface EngineOptions {
  /** From 1 to 10, which is full strength and the default. */
  level?: number;
  /** Of the search's own random choices. It has no effect on a deal. */
  seed?: bigint | number;
  /** The most memory for the search tree: 32 by default. */
  hashMb?: number;
  /** The milliseconds of a clock that are kept back for messages: 30 by default. */
  moveOverhead?: number;
  /** "playout" is the weak textbook search. */
  evaluator?: "net" | "playout";
}

/** The first limit reached ends a search. With none it takes a second. Times are in ms. */
export interface Limits {
  nodes?: number;
  movetime?: number;
  depth?: number;
  /** What the mover has left. */
  clock?: number;
  increment?: number;
  /** Search until stopped. */
  infinite?: boolean;
  /** Confines the choice. */
  moves?: readonly Move[];
}

export type HiddenZone = "hand" | "deck" | "buried";
export type Settings = ReturnType<typeof readSettings>;
export type SearchRequest = ReturnType<typeof searchRequest>;
export type OddsRequest = ReturnType<typeof oddsRequest>;

const FOREVER = 1e15; // ms or nodes

export function readSettings(options: EngineOptions) {
  const { level, seed, hashMb, moveOverhead, evaluator, ...others } = options;
  for (const name of Object.keys(others)) {
    throw new ShrineError("bad_option", `unknown option ${quote(name)}`);
  }
  return {
    level: Number(readOption("Level", level)),
    seed: BigInt(readOption("Seed", seed)),
    hashMb: Number(readOption("Hash", hashMb)),
    moveOverhead: Number(readOption("MoveOverhead", moveOverhead)),
    evaluator: readOption("Evaluator", evaluator) as "net" | "playout",
  };
}

export function searchRequest(game: Game, limits: Limits, settings: Settings) {
  const budget = plan(limits, settings.moveOverhead);
  const { mover } = checked(game);
  if (!mover) throw badSearch(game.result ? "the game is over" : "chance is next, not a move");
  const legal = game.legalMoves();
  const moves = readItems(splitWords(choices(legal, limits.moves ?? undefined).join(" ")));
  if (budget.time === 0 || (legal.length === 1 && !limits.infinite)) {
    Object.assign(budget, { nodes: Math.min(budget.nodes, GLANCES[settings.evaluator]), time: 0 });
  }
  return { knowledge: bytesOf(knowledgeOf(game, mover)), moves, ...budget };
}

/** When nobody is to move, the view is the turn's owner's. */
export function oddsRequest(game: Game, zone: HiddenZone) {
  const reader = checked(game).mover ?? ((2 - (game.table().turn % 2)) as Player);
  const row = lookUp({ hand: 2 - reader, deck: DECK, buried: BURIED }, zone);
  if (row === undefined) throw badSearch(`a zone is hand, deck or buried, not ${quote(zone)}`);
  return { knowledge: bytesOf(knowledgeOf(game, reader)), row };
}

function plan(limits: Limits, overhead: number) {
  const given: Limits = Object.fromEntries(Object.entries(limits).filter(([, it]) => it !== null));
  const { nodes, movetime, depth, clock, increment = 0, infinite, moves: _, ...others } = given;
  for (const name of Object.keys(others)) throw badSearch(`${quote(name)} is not a limit`);
  const [counts, times]: number[][] = [[], []];
  let usualTime = Infinity; // on a clock: what a choice of ordinary doubt may take
  if (nodes !== undefined) counts.push(count("nodes", nodes));
  if (depth !== undefined) {
    counts.push(NODES_AT_DEPTH_ONE * Math.min(count("depth", depth), MAX_DEPTH) ** 2);
  }
  if (movetime !== undefined) times.push(time("movetime", movetime));
  if (clock !== undefined) {
    const usable = Math.max(time("clock", clock) - overhead, 0);
    usualTime = usable / CHOICES_AHEAD + 0.8 * time("increment", increment);
    times.push(Math.min(MOST_DOUBT * usualTime, usable / 3)); // the increment comes afterwards
  }
  const isBare = !counts.length && !times.length;
  if (isBare && !infinite) times.push(DEFAULT_MOVETIME);
  return {
    nodes: Math.max(Math.min(...counts, FOREVER), 1),
    time: Math.min(...times, FOREVER),
    usualTime,
    isEndless: isBare && Boolean(infinite),
  };
}

/** In the order of the legal moves, so that their own order changes nothing. */
function choices(legal: Move[], wanted: readonly Move[] | undefined): Move[] {
  if (wanted === undefined) return legal;
  const chosen = [wanted].flat().map((text) => parseMove(text).move);
  if (!chosen.length) throw badSearch("no moves were given to choose from");
  for (const move of chosen.filter((move) => !legal.includes(move))) {
    const message = `${quote(move)} is illegal here, so it cannot be searched`;
    throw new ShrineError("illegal_move", message);
  }
  return legal.filter((move) => chosen.includes(move));
}

function count(name: string, value: number): number {
  if (Number.isInteger(value) && value >= 0) return value;
  throw badSearch(`${name} must be a whole number, 0 or more, not ${quote(value)}`);
}

/** A time that has run out is no error. */
function time(name: string, value: number): number {
  if (typeof value === "number" && !Number.isNaN(value)) return Math.max(value, 0);
  throw badSearch(`${name} must be a number of milliseconds, not ${quote(value)}`);
}

function checked(game: Game): Game {
  if (game instanceof Game) return game;
  throw new TypeError("the engine needs a Game");
}

const badSearch = (message: string) => new ShrineError("bad_search", message);
