import { bytesOf } from "./struct.js";

/** Memory that stays inside an instance for as long as that lives. */
export interface Resident {
  readonly address: number;
  readonly byteLength: number;
}
export type Block = ArrayBufferView | Resident;
export type Integer = number | bigint;

const PAGE = 65536;
const aligned = (address: number) => Math.ceil(address / 64) * 64;

/**
 * The compiled code and its memory. A block that is not resident is copied in for a call, and out
 * again after it. So a game owns nothing in here, and there is nothing to free.
 */
export class Instance {
  readonly #exports: WebAssembly.Exports;
  readonly #memory: WebAssembly.Memory;
  #bytes: Uint8Array;
  #end: number; // of what is resident

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports;
    this.#memory = instance.exports.memory as WebAssembly.Memory;
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#end = aligned((instance.exports.__heap_base as WebAssembly.Global).value);
  }

  /** Zeroed memory. Reserve it before the first call, which would leave its arguments there. */
  reserve(byteLength: number, content?: Uint8Array): Resident {
    const address = this.#end;
    this.#end = this.#makeRoom(address + byteLength);
    if (content) this.#bytes.set(content, address);
    return { address, byteLength };
  }

  /** Compiled code trusts its pointers. */
  protected sized(block: Block, size: number): Block {
    if (block.byteLength !== size) throw new TypeError(`a kernel needs a record of ${size} bytes`);
    return block;
  }

  protected call(symbol: string, ...given: (Block | Integer)[]): Integer {
    const lent: [Uint8Array, number][] = [];
    let free = this.#end;
    const flat = given.map((value) => {
      if (typeof value !== "object") return value;
      if (!ArrayBuffer.isView(value)) return value.address;
      const address = free;
      const bytes = bytesOf(value);
      free = this.#makeRoom(address + bytes.length);
      this.#bytes.set(bytes, address);
      lent.push([bytes, address]);
      return address;
    });
    const result = (this.#exports[symbol] as (...flat: Integer[]) => Integer)(...flat);
    for (const [bytes, address] of lent) {
      bytes.set(this.#bytes.subarray(address, address + bytes.length));
    }
    return result;
  }

  #makeRoom(end: number): number {
    if (end > this.#bytes.length) {
      this.#memory.grow(Math.ceil((end - this.#bytes.length) / PAGE));
      this.#bytes = new Uint8Array(this.#memory.buffer);
    }
    return aligned(end);
  }
}
