import type { ErrorCode } from "./generated/constants.js";

/** Bad input, or a file that cannot be loaded. The message may be reworded; `code` stays. */
export class ShrineError extends Error {
  override readonly name = "ShrineError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

const QUOTED_LENGTH = 48;

/** A short, printable piece of some input. It never holds a seed. */
export function quote(value: unknown): string {
  const text = String(value).replace(/(?<=seed )\d+|\d{9,}/gi, "<number>");
  const piece = text.slice(0, QUOTED_LENGTH).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "?");
  return text.length > QUOTED_LENGTH ? `'${piece}...'` : `'${piece}'`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
