import type { InitOptions } from "../api/types.js";
import { ShrineError } from "../errors.js";
import { NET, WASM } from "../generated/carried.js";
import { Kernels } from "../generated/kernels.js";
import type { Parts } from "../worker/workshop.js";
import { compile, PATIENCE, readFile } from "./files.js";
import { fromBase64, inflate } from "./platform.js";

// A function that returns a vector.
const SIMD_PROBE = "AGFzbQEAAAABBQFgAAF7AwIBAAoIAQYAQQD9Dws=";

let ready: { kernels: Kernels; parts: Parts; worker?: string | URL; timeout: number } | undefined;
let loading: Promise<void> | undefined;

/** Readies the compiled code. Await it before all else. If it fails, it can be retried. */
export function init(options: InitOptions = {}): Promise<void> {
  loading ??= load(options).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @internal */
export const [isLoaded, kernels] = [() => Boolean(ready), () => loaded().kernels];

/** @internal */
export function loaded(): NonNullable<typeof ready> {
  if (!ready) throw new ShrineError("failed", "shrine-ai is not loaded yet: `await init()` first");
  return ready;
}

async function load({ wasm, net, worker, timeout = PATIENCE }: InitOptions): Promise<void> {
  const probe = fromBase64(SIMD_PROBE) as BufferSource;
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(probe)) {
    const needs = "update it, or allow WebAssembly in its settings";
    throw new ShrineError("failed", `this browser lacks WebAssembly with SIMD; ${needs}`);
  }
  const code = wasm == null ? inflate(fromBase64(WASM)) : readFile("shrine.wasm", wasm, timeout);
  const [module, packedNet] = await Promise.all([
    code.then(compile),
    net == null ? NET : readFile("net.bin", net, timeout),
  ]);
  const instance = await WebAssembly.instantiate(module);
  ready = { kernels: new Kernels(instance), parts: { module, net: packedNet }, worker, timeout };
}
