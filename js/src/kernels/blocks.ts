/** A block is a record that ends in its `room`, and so many bytes more. It holds no address. */

import { NO_ROOM } from "../generated/constants.js";
import type { Reply } from "./instance.js";

/** Its bytes begin with `start`, and are otherwise 0. */
export function newBlock(size: number, room: number, start?: Uint8Array): Uint8Array {
  const block = new Uint8Array(size + room);
  if (start) block.set(start);
  new DataView(block.buffer).setBigInt64(size - 8, BigInt(room), true);
  return block;
}

/** A changed copy, with as much room as the change needs. */
export function changed(size: number, block: Uint8Array, change: (copy: Uint8Array) => Reply) {
  for (let room = block.length - size; ; room *= 2) {
    const copy = newBlock(size, room, block);
    if (change(copy).value !== BigInt(NO_ROOM)) return copy;
  }
}

/** With its keys in JavaScript's spelling. A quote inside a string is escaped, so none matches. */
export function json<T>({ text }: { text: string }): T {
  const camel = (key: string) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return JSON.parse(text.replace(/"[a-z]+_[a-z_]+":/g, camel));
}
