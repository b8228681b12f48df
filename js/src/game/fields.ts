/** FIELDS: the table at the start of a game's first turn. */

import { kernels } from "../core/adopted.js";
import { quote, ShrineError } from "../errors.js";
import * as core from "../generated/constants.js";
import { CARD_NAMES, REQUIRED, type Rules, ZONE_ROOM, ZONES } from "../generated/constants.js";
import { Setup, type State } from "../generated/records.js";
import { lookUp, wholeNumber } from "../text.js";
import { nameOf, readCard } from "./cards.js";
import { setCoreRules } from "./rules.js";
import type { Table } from "./table.js";

export interface Fields {
  /** In the order of ZONES. */
  readonly zones: readonly (readonly string[])[];
  readonly turn: number;
}

/** Whether the rules can reach them is found as they are laid out. */
export function readFields(words: readonly string[]): Fields {
  const unreadable = (message: string) => new ShrineError("bad_notation", message);
  const names = [...ZONES, "turn"];
  const values = new Map<string, string>();
  for (let index = 0; index < words.length; index += 2) {
    const [name, value] = [words[index], words[index + 1]];
    if (!names.includes(name)) {
      throw unreadable(`${quote(name)} is not a field; moves follow the word \`moves\``);
    }
    if (values.has(name)) throw unreadable(`${name} is given twice`);
    if (!value || names.includes(value)) {
      throw unreadable(`${name} has no value; an empty zone is written -`);
    }
    values.set(name, value);
  }
  const missing = REQUIRED.filter((name) => !values.has(name));
  if (missing.length) throw unreadable(`the position lacks ${missing.join(", ")}`);
  const turn = readTurn(values.get("turn") ?? "1");
  return { zones: ZONES.map((name) => readZone(name, values.get(name) ?? "-")), turn };
}

export function fieldsOf({ hands, shrines, fields, grave, turn }: Table): Fields {
  return { zones: [...hands, ...shrines, ...fields, grave], turn };
}

export function spellFields({ zones, turn }: Fields): string {
  const spelt = ZONES.map((name, zone) => `${name} ${zones[zone].join(",") || "-"}`);
  return `${spelt.join(" ")} turn ${turn}`;
}

/** 0 is a spectator. */
export function seenBy({ zones, turn }: Fields, player: number): Fields {
  const isHidden = (zone: number) => ZONES[zone].startsWith("hand") && zone + 1 !== player;
  return {
    zones: zones.map((cards, zone) => (isHidden(zone) ? cards.map(() => "?") : cards)),
    turn,
  };
}

/** Starts play on a zeroed state. */
export function layOut(view: State, fields: Fields, rules: Rules): State {
  const setup = Setup.zeroed();
  setCoreRules(setup.rules, rules);
  setup.turn = BigInt(fields.turn);
  fields.zones.forEach((names, zone) => {
    const cards = names.slice(0, ZONE_ROOM).map((name) => CARD_NAMES.indexOf(name));
    setup.sizes[zone] = BigInt(cards.length);
    setup.cards.set(cards, zone * ZONE_ROOM);
  });
  const fault = Number(kernels.setTable(view, setup));
  if (fault) throw new ShrineError("bad_position", explain(fields, fault));
  return view;
}

function explain({ zones }: Fields, fault: number): string {
  const subject = Math.floor(fault / core.FAULT_KINDS); // a seat, or a card
  const [hand, shrine, field] = ["hand", "shrine", "field"].map((name) => name + (subject + 1));
  const size = (name: string) => zones[ZONES.indexOf(name)]?.length;
  const [cards, card] = [zones.flat(), nameOf(subject)];
  return {
    [core.HAND_TOO_LARGE]: `${hand} has ${size(hand)} cards; a turn starts with ${core.HAND_LIMIT} at most`,
    [core.ACE_WITHOUT_TRIAD]: `${field} has an Ace token without a Triad`,
    [core.BAD_TOKEN]: `${field} can hold only one each of A, K, Q and J`,
    [core.SHRINE_TOO_TALL]: `${shrine} has ${size(shrine)} cards; the limit is ${core.SHRINE_LIMIT}, or ${core.TRIAD_SHRINE_LIMIT} with a Triad`,
    [core.BAD_FACE_DOWN]: `${shrine} can have ? only at the bottom, four at most, under a face-up top`,
    [core.NO_SHRINES]: "both shrines are empty",
    [core.THIRD_COPY]: `${card} appears ${cards.filter((it) => it === card).length} times; the pack has two`,
    [core.TOO_MANY_CARDS]: `the table holds ${cards.length} cards, more than the pack has`,
  }[fault % core.FAULT_KINDS] as string;
}

function readTurn(text: string): number {
  const [turn, last] = [wholeNumber(text), core.MAX_TURN_LIMIT + 1];
  if (turn === undefined) {
    throw new ShrineError("bad_notation", `turn must be a whole number, not ${quote(text)}`);
  }
  if (turn < 1 || turn > last) {
    throw new ShrineError("bad_position", `turn must be from 1 to ${last}, not ${quote(text)}`);
  }
  return Number(turn);
}

function readZone(name: string, text: string): string[] {
  const words = text === "-" ? [] : text.split(",");
  if (words.some((word) => lookUp(core.CARD_SPELLINGS, word) === core.JOKER)) {
    throw new ShrineError("bad_position", `${name}: the Joker is never written in a position`);
  }
  const cards = words.map((word) => (word === "?" ? core.UNSEEN : readCard(word, name)));
  if (words.includes("?") && !REQUIRED.includes(name)) {
    throw new ShrineError("bad_position", `${name} is public, so it cannot hold ?`);
  }
  if (/^(hand|field)/.test(name)) cards.sort((one, other) => one - other);
  return cards.map(nameOf);
}
