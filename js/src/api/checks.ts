/** JavaScript's values as the compiled code takes them. That judges all the rest. */

import { ShrineError } from "../errors.js";
import { ALL_SEEING } from "../generated/constants.js";
import type { ErrorCode } from "../generated/names.js";

/** It is never quoted, since a wrong argument may be a seed or a hand. */
export function asText(value: unknown, what: string): string {
  if (typeof value === "string") return value;
  throw new ShrineError("bad_notation", `${what} must be text, not ${typeof value}`);
}

/** One word, whatever it holds. */
export const asWord = (value: unknown) => `${value}`.trim().replace(/[\s=,;]|^$/g, "?");

export function asViewer(viewer: unknown): number {
  if (viewer === 0 || viewer === 1 || viewer === 2) return viewer;
  throw new ShrineError("bad_position", "a player is 1 or 2, or 0 for a spectator");
}

export const viewerOrAll = (viewer: unknown) => (viewer == null ? ALL_SEEING : asViewer(viewer));

export function asCount(count: number, what: string, code: ErrorCode = "bad_position"): number {
  if (Number.isInteger(count) && count >= 0) return Math.min(count, Number.MAX_SAFE_INTEGER);
  throw new ShrineError(code, `${what} is a whole number, from 0`);
}

/** Those that are neither null nor undefined. */
export function given(options: object, known?: string, code: ErrorCode = "bad_option") {
  const entries = Object.entries(options).filter(([, value]) => value != null);
  const stranger = known && entries.find(([name]) => !known.split(" ").includes(name));
  if (!stranger) return entries;
  throw new ShrineError(code, `'${stranger[0]}' is not one of ${known.replaceAll(" ", ", ")}`);
}
