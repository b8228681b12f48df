import { ShrineError } from "../errors.js";
import { ENDED, ENGINE, NET_SPANS, NEWS, STAMP, WAITING } from "../generated/constants.js";
import { Kernels } from "../generated/kernels.js";
import { breathe, fromBase64, inflate } from "../host/platform.js";

/** `net` is the file `net.bin`, or its base64. */
export type Parts = { module: WebAssembly.Module; net: Uint8Array | string };
type Kept = { address: number };

// Milliseconds between looks at the messages; and the same where a look is slow.
const [SLICE, LONG_SLICE] = [5, 40];

/** An instance with the nets and an engine's memory, for one job at a time. */
export class Workshop {
  readonly kernels: Kernels;
  readonly nets: [Kept, Kept, Kept, Kept];
  engine!: Kept;
  /** To be called after each message. */
  wake = () => {};
  #room = 0;
  #sliceEnd = 0;

  private constructor(instance: WebAssembly.Instance, nets: Uint8Array[]) {
    this.kernels = new Kernels(instance);
    this.nets = nets.map((record) => this.kernels.keep(record)) as typeof this.nets;
  }

  static async open({ module, net }: Parts): Promise<Workshop> {
    return new Workshop(...(await Promise.all([WebAssembly.instantiate(module), unpack(net)])));
  }

  /** The engine is reserved last, so that another size takes its place. */
  fitEngine(room: number): Kept {
    try {
      if (room !== this.#room) this.engine = this.kernels.reserve(ENGINE, room, this.engine);
      this.#room = room;
      return this.engine;
    } catch (cause) {
      throw new ShrineError("bad_option", "there is not enough memory for that Hash", { cause });
    }
  }

  /** Steps the search that has begun to its end. `heed` comes before each step, and may stop it. */
  async search(heed: () => void, onNews?: () => void): Promise<void> {
    for (let status = -1, took = 0; status !== ENDED; ) {
      heed();
      const now = performance.now();
      status = this.kernels.stepSearch(this.engine, ...this.nets, 0, now, took, SLICE);
      took = performance.now() - now;
      if (status === NEWS) onNews?.();
      if (status === WAITING) await new Promise<void>((resolve) => (this.wake = resolve));
      else if (status !== ENDED) await this.pace();
    }
  }

  /** The engine, with its findings so far gathered. */
  findings(): Kept {
    this.kernels.gatherFindings(this.engine, ...this.nets, performance.now());
    return this.engine;
  }

  /** Lets messages in, and a page draw, once a slice is over. */
  async pace(): Promise<void> {
    const before = performance.now();
    if (before < this.#sliceEnd) return;
    await breathe();
    const now = performance.now();
    this.#sliceEnd = now + (now - before > 2 && !globalThis.document ? LONG_SLICE : SLICE);
  }
}

/** The nets' records, from what tools/javascript/net_blob.py wrote. */
async function unpack(net: Parts["net"]): Promise<Uint8Array[]> {
  const file = typeof net === "string" ? fromBase64(net) : net;
  const planes = await inflate(file.subarray(0, -3 - STAMP.length));
  const words = new Int16Array(planes.length / 2);
  for (let index = 0, count = words.length; index < count; index++) {
    const folded = planes[index] | (planes[count + index] << 8);
    words[index] = (folded >> 1) ^ -(folded & 1);
  }
  const netWords = NET_SPANS[0][1] / 2; // the critic is stored less half of the value net
  for (let index = 0; index < netWords; index++) words[netWords + index] += words[index] >> 1;
  return NET_SPANS.map(([start, size]) => new Uint8Array(words.buffer, start, size));
}
