import { ShrineError } from "../errors.js";
import { Kernels } from "../generated/kernels.js";
import type { Parts } from "../worker/serve.js";

export let parts: Parts;
export let kernels = new Proxy({} as Kernels, {
  get() {
    throw new ShrineError("failed", "shrine-ai is not loaded yet: `await init()` first");
  },
});

export async function adopt(given: Parts): Promise<void> {
  if (parts) return;
  kernels = new Kernels(await WebAssembly.instantiate(given.module));
  parts = given;
}
