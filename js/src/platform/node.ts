import { download } from "./download.js";
import type { Platform, WorkerPort } from "./types.js";

// Its modules are fetched by a call, since a bundler would stumble over an import.
const threads = () => process.getBuiltinModule("node:worker_threads");

export const node: Platform = {
  async readFile(address, timeout) {
    if (!process.getBuiltinModule) throw new Error("Node 20.16 or later is needed");
    if (/^https?:/i.test(String(address))) return download(address, timeout);
    return new Uint8Array(process.getBuiltinModule("node:fs").readFileSync(located(address)));
  },

  async inflate(packed) {
    return process.getBuiltinModule("node:zlib").inflateSync(packed, { chunkSize: 4 << 20 });
  },

  startWorker<In, Out>(address: string | URL): WorkerPort<In, Out> {
    // It would inherit flags such as --input-type, which Node refuses for a file.
    const worker = new (threads().Worker)(located(address), { execArgv: [] });
    return {
      post: (message) => worker.postMessage(message),
      listen: (listener) => worker.on("message", listener),
      close: () => worker.terminate(),
      hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
      onFailure: (listener) => worker.on("error", (error) => listener(`${address}: ${error}`)),
    };
  },

  ownerPort: () => ({
    post: (message) => threads().parentPort?.postMessage(message),
    listen: (listener) => threads().parentPort?.on("message", listener),
    close: () => threads().parentPort?.close(),
  }),

  breathe: () => new Promise((resolve) => setImmediate(resolve)),
};

function located(address: string | URL): string | URL {
  return String(address).startsWith("file:") ? new URL(address) : address;
}
