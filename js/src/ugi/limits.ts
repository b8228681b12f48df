/** The LIMITS of `go`. */

import type { Limits } from "../engine/requests.js";
import { quote, ShrineError } from "../errors.js";
import { splitWords, wholeNumber } from "../text.js";

const COUNTS = ["nodes", "depth"];
const TIMES = ["movetime", "p1time", "p2time", "p1inc", "p2inc"];

/** Whether only a later command ends the search. Beside another limit, `infinite` is void. */
export function isInfinite(text: string): boolean {
  const { words } = split(text);
  return words.length > 0 && words.every((word) => word === "infinite");
}

export function readLimits(text: string, mover: number | null): Limits {
  const { words, moves } = split(text);
  if (isInfinite(text)) return { infinite: true, moves };
  const rest = words.filter((word) => word !== "infinite");
  const given: Record<string, number | undefined> = {};
  for (let index = 0; index < rest.length; index += 2) {
    const [name, value = ""] = [rest[index], rest[index + 1]];
    if (![...COUNTS, ...TIMES].includes(name)) {
      throw new ShrineError("bad_search", `${quote(name)} is not a limit of go`);
    }
    const number = wholeNumber(value);
    if (number === undefined || (number < 0 && COUNTS.includes(name))) {
      throw new ShrineError("bad_search", `${name} needs a whole number, not ${quote(value)}`);
    }
    given[name] = Math.max(Number(number), COUNTS.includes(name) ? 1 : 0);
  }
  const { nodes, depth, movetime, [`p${mover}time`]: clock } = given;
  if (mover && rest.length && (nodes ?? depth ?? movetime ?? clock) === undefined) {
    throw new ShrineError("bad_search", `p${mover} is to move, but go has no p${mover}time`);
  }
  return { nodes, depth, movetime, clock, increment: given[`p${mover}inc`], moves };
}

function split(text: string) {
  const [limits, named] = text.toLowerCase().split(/searchmoves(.*)/s);
  const words = limits.replace(/(^|\s)movestogo\s+[0-9]+(?!\S)/g, "").match(/\S+/g) ?? [];
  return { words: [...words], moves: named === undefined ? undefined : splitWords(named) };
}
