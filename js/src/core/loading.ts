import { messageOf, ShrineError } from "../errors.js";
import { NET_FILE, WASM_FILE } from "../generated/constants.js";
import { Kernels } from "../generated/kernels.js";
import { platform } from "../platform/platform.js";
import { bytesOf } from "./struct.js";

export type Source = string | URL | ArrayBuffer | ArrayBufferView;

/** Where the package's files are, if they are not beside its script. */
export interface InitOptions {
  /** The address or the bytes of `shrine.wasm`. */
  wasm?: Source;
  /** The address or the bytes of `net.bin`. */
  net?: Source;
  /** The address of `worker.js`. */
  worker?: string | URL;
  /** How many milliseconds a server may stay silent. The default is 30,000. */
  timeout?: number;
}

/** What a worker needs, so that it fetches nothing again. */
export interface Parts {
  module: WebAssembly.Module;
  net: Uint8Array;
}

// A function that returns a vector.
const SIMD_PROBE = Uint8Array.of(
  ...[0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0],
  ...[10, 8, 1, 6, 0, 65, 0, 253, 15, 11],
);

export let kernels = new Proxy({} as Kernels, { get: () => loaded() });
let ready: (Parts & { worker: string | URL }) | undefined;
let loading: Promise<void> | undefined;

/** Loads the compiled code and the net. Await it before all else. If it fails, it can be retried. */
export function init(options: InitOptions = {}): Promise<void> {
  loading ??= load(options).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

export function loaded(): NonNullable<typeof ready> {
  if (!ready) throw new ShrineError("failed", "shrine-ai is not loaded yet: `await init()` first");
  return ready;
}

export async function adopt(parts: Parts, worker?: string | URL): Promise<void> {
  const isOurs = WebAssembly.Module.customSections(parts.module, WASM_FILE.stamp).length > 0;
  if (!isOurs || parts.net.length !== NET_FILE.size) {
    throw new ShrineError("engine_failed", "worker.js is from another release than shrine-ai.js");
  }
  kernels = new Kernels(await WebAssembly.instantiate(parts.module));
  ready = { ...parts, worker: worker ?? new URL("./worker.js", import.meta.url) };
}

async function load({ wasm, net, worker, timeout = 30_000 }: InitOptions): Promise<void> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(SIMD_PROBE)) {
    const needs = "update it, or allow WebAssembly in its settings";
    throw new ShrineError("failed", `this browser lacks WebAssembly with SIMD; ${needs}`);
  }
  // Bundlers find the files by this very form of words.
  wasm ??= new URL("./shrine.wasm", import.meta.url);
  net ??= new URL("./net.bin", import.meta.url);
  const [module, packed] = await Promise.all([
    checked("shrine.wasm", wasm, WASM_FILE, timeout).then(WebAssembly.compile),
    checked("net.bin", net, NET_FILE, timeout),
  ]);
  await adopt({ module, net: packed }, worker);
}

async function checked(name: string, source: Source, wanted: typeof NET_FILE, timeout: number) {
  const isAddress = typeof source === "string" || source instanceof URL;
  try {
    const bytes = isAddress
      ? await platform.readFile(source, timeout)
      : (ArrayBuffer.isView(source) ? bytesOf(source) : new Uint8Array(source)).slice();
    const text = (part: Uint8Array) => new TextDecoder().decode(part);
    if (/^\s*</.test(text(bytes.subarray(0, 64)))) throw new Error("that is an HTML page");
    if (bytes.length !== wanted.size || !text(bytes.subarray(-64)).endsWith(wanted.stamp)) {
      throw new Error("that is another file, or is cut short, or is from another release");
    }
    return bytes;
  } catch (cause) {
    const place = isAddress ? source : "the bytes given";
    const message = `cannot load ${name} from ${place}: ${messageOf(cause)}`;
    throw new ShrineError("failed", message, { cause });
  }
}
