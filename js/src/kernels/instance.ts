import { ShrineError } from "../errors.js";
import { REFUSED, TEXT } from "../generated/constants.js";
import type { ErrorCode } from "../generated/names.js";
import { decode, encode } from "../host/platform.js";

/** An address inside an instance; or bytes or text, which are lent to it for one call. */
export type Memory = { address: number } | Uint8Array | string;

/** What an entry point returned, and what it wrote. */
export type Reply = { value: bigint; text: string };

const PAGE = 65536;
const aligned = (address: number) => Math.ceil(address / 64) * 64;

/** The compiled code and its memory. A game owns nothing in here, so there is nothing to free. */
export class Instance {
  replyRoom = 1 << 16;
  readonly #exports: WebAssembly.Exports;
  readonly #memory: WebAssembly.Memory;
  #end: number; // of what is reserved
  #touched = 0; // all beyond this is still zero

  constructor({ exports }: WebAssembly.Instance) {
    this.#exports = exports;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#end = aligned((exports.__heap_base as WebAssembly.Global).value);
  }

  /** A zeroed record; with `room`, a block. It may take the place of all from `over` on. */
  reserve(size: number, room = 0, over = { address: this.#end }) {
    const [{ address }, touched] = [over, this.#touched];
    this.#end = this.#reach(address + size + room);
    this.#bytes().fill(0, address, Math.min(touched, this.#end));
    if (room) this.#setNumber(address + size - 8, room);
    return { address };
  }

  keep(content: Uint8Array) {
    const kept = this.reserve(content.length);
    this.#bytes().set(content, kept.address);
    return kept;
  }

  /** Reserves it for one piece of work, and then frees it with all that was reserved after it. */
  borrow<T>(size: number, room: number, use: (work: Memory) => Promise<T>): Promise<T> {
    const work = this.reserve(size, room);
    return use(work).finally(() => (this.#end = work.address));
  }

  /** For an entry point that takes `out` first. It is asked again if that was too small. */
  protected ask(name: string, given: (Memory | bigint | number)[], room = this.replyRoom): Reply {
    const address = this.#end;
    const free = this.#putText(address, new Uint8Array(), room);
    const value = this.call(name, [{ address }, ...given], free) as bigint;
    const size = Number(new DataView(this.#memory.buffer).getBigInt64(address, true));
    if (size > room) return this.ask(name, given, size);
    const text = decode(this.#bytes().subarray(address + TEXT, address + TEXT + size));
    if (value !== BigInt(REFUSED)) return { value, text };
    const [code, message] = text.split(/ (.*)/s);
    throw new ShrineError(code as ErrorCode, message);
  }

  protected call(name: string, given: (Memory | bigint | number)[], start = this.#end) {
    const lent: [Uint8Array, number][] = [];
    let free = start;
    const flat = given.map((value) => {
      const address = free;
      if (typeof value === "string") free = this.#putText(address, encode(value));
      else if (typeof value !== "object") return value;
      else if ("address" in value) return value.address;
      else {
        free = this.#reach(address + value.length);
        this.#bytes().set(value, address);
        if (!name.startsWith("put_")) lent.push([value, address]); // those change nothing
      }
      return address;
    });
    const result = (this.#exports[`shrine_${name}`] as CallableFunction)(...flat);
    for (const [bytes, at] of lent) bytes.set(this.#bytes().subarray(at, at + bytes.length));
    return result as bigint | number;
  }

  #putText(address: number, content: Uint8Array, room = content.length): number {
    const end = this.#reach(address + TEXT + room);
    this.#bytes().fill(0, address, address + TEXT);
    this.#bytes().set(content, address + TEXT);
    this.#setNumber(address, content.length);
    this.#setNumber(address + TEXT - 8, room);
    return end;
  }

  #reach(end: number): number {
    const lacking = aligned(end) - this.#memory.buffer.byteLength;
    if (lacking > 0) this.#memory.grow(Math.ceil(lacking / PAGE));
    this.#touched = Math.max(this.#touched, end);
    return aligned(end);
  }

  #setNumber(address: number, value: number): void {
    new DataView(this.#memory.buffer).setBigInt64(address, BigInt(value), true);
  }

  #bytes(): Uint8Array {
    return new Uint8Array(this.#memory.buffer);
  }
}
