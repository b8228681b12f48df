import type { ErrorCode } from "./generated/names.js";

/** Bad input, or a part that cannot be loaded. The message may be reworded; `code` stays. */
export class ShrineError extends Error {
  override readonly name = "ShrineError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** @internal */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
