/** A game as a record of docs/records.md, in both directions. */

import { messageOf, ShrineError } from "../errors.js";
import { RECORD_VERSION, RULE_NAMES } from "../generated/constants.js";
import { given } from "./checks.js";
import type { Game } from "./game.js";
import type { GameRecord } from "./types.js";

/** What else `earlier` held is kept, as far as it still holds. */
export function recordOf(game: Game, seed: string | null, earlier?: GameRecord): GameRecord {
  const [position, { result }] = [game.position(), game];
  if (earlier?.position === position) return copied(earlier);
  const { detail, luck, verdict, times, ...kept } = copied(earlier ?? ({} as GameRecord));
  const end = result ? (result === "draw" ? "turn-limit" : "shrine") : "unfinished";
  const options = { ...earlier?.options, ...game.rules };
  const players = kept.players ?? [{ name: "Player 1" }, { name: "Player 2" }];
  const record = { ...kept, version: RECORD_VERSION, position, result, end, options, players };
  return seed ? { ...record, seed } : record;
}

/** The game, and a copy of the record. */
export function readRecord(source: unknown, games: typeof Game): [Game, GameRecord] {
  const record = parsed(typeof source === "string" ? source : JSON.stringify(source));
  const { version, position, options, seed } = record ?? {};
  if (!Number.isInteger(version) || version < 1 || typeof position !== "string" || !options) {
    throw badRecord("that is no game record, which has a `version`, a `position` and `options`");
  }
  if (version > RECORD_VERSION) {
    throw badRecord(`the record has version ${version}; upgrade shrine-ai to read it`);
  }
  // While a rule is missing, any other key may be it misspelt. Otherwise that is the user's own.
  const known = given(options).filter(([name]) => RULE_NAMES.includes(name.toLowerCase()));
  const rules = known.length === RULE_NAMES.length ? Object.fromEntries(known) : options;
  try {
    const told = games.fromPosition(position, rules);
    const kept = { ...record, position: told.position() };
    return [seed == null ? told : dealtAgain(games.fromSeed(seed, rules), told), kept];
  } catch (cause) {
    throw badRecord(`the record cannot be replayed: ${messageOf(cause)}`);
  }
}

function dealtAgain(dealt: Game, told: Game): Game {
  try {
    dealt.playAll(told.history().filter((item) => !item.startsWith("+")));
    if (dealt.position().startsWith(told.position())) return dealt;
  } catch {} // a move that needs other cards has the same cause
  throw new Error("its seed deals another game");
}

function parsed(text = ""): GameRecord {
  try {
    return JSON.parse(text.trim()); // which takes a byte-order mark too
  } catch {
    throw badRecord("that is not the JSON of one record"); // the cause might quote a seed
  }
}

const copied = (record: GameRecord): GameRecord => JSON.parse(JSON.stringify(record));
const badRecord = (message: string) => new ShrineError("bad_record", message);
