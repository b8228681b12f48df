import { readFileSync } from "node:fs";
import { parentPort, Worker } from "node:worker_threads";
import { inflateSync } from "node:zlib";
import { download } from "./download.js";
import type { Port, WorkerPort } from "./port.js";

export async function readFile(address: string | URL, timeout: number) {
  if (/^https?:/i.test(String(address))) return download(address, timeout);
  return new Uint8Array(readFileSync(located(address)));
}

export function startWorker<In, Out>(
  address: string | URL = new URL("./worker.node.js", import.meta.url),
): WorkerPort<In, Out> {
  // It would inherit flags such as --input-type, which Node refuses for a file.
  const worker = new Worker(located(address), { execArgv: [] });
  return {
    post: (message) => worker.postMessage(message),
    listen: (listener) => worker.on("message", listener),
    close: () => worker.terminate(),
    hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    onFailure: (listener) => worker.on("error", (error) => listener(`${address}: ${error}`)),
  };
}

export function ownerPort<In, Out>(): Port<In, Out> {
  return {
    post: (message) => parentPort?.postMessage(message),
    listen: (listener) => parentPort?.on("message", listener),
    close: () => parentPort?.close(),
  };
}

export function breathe(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

export async function inflate(packed: Uint8Array): Promise<Uint8Array> {
  return inflateSync(packed, { chunkSize: 4 << 20 });
}

function located(address: string | URL): string | URL {
  return String(address).startsWith("file:") ? new URL(address) : address;
}
