/** `shrine.wasm` and `net.bin`, for those who keep them as files. */

import type { Source } from "../api/types.js";
import { messageOf, ShrineError } from "../errors.js";
import { FILES } from "../generated/constants.js";
import { builtin, decode, pathOf } from "./platform.js";

export const PATIENCE = 30_000; // ms

export async function readFile(name: keyof typeof FILES, source: Source, timeout = PATIENCE) {
  try {
    const [bytes, { size, stamp }] = [await bytesOf(source, timeout), FILES[name]];
    if (/^\s*</.test(decode(bytes.subarray(0, 64)))) throw new Error("that is an HTML page");
    if (bytes.length !== size || !decode(bytes.subarray(-64)).endsWith(stamp)) {
      throw new Error("that is another file, or is cut short, or is from another release");
    }
    return bytes;
  } catch (cause) {
    const place = isAddress(source) ? source : "the bytes given";
    const message = `cannot load ${name} from ${place}: ${messageOf(cause)}`;
    throw new ShrineError("failed", message, { cause });
  }
}

export async function compile(wasm: Uint8Array): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(wasm as BufferSource);
  } catch (cause) {
    const cure = "a content security policy must have 'wasm-unsafe-eval' in its script-src";
    const message = `WebAssembly may not run here: ${cure} (${messageOf(cause)})`;
    throw new ShrineError("failed", message, { cause });
  }
}

const isAddress = (source: Source): source is string | URL => !("byteLength" in Object(source));

async function bytesOf(source: Source, timeout: number): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  }
  if (!isAddress(source)) return new Uint8Array(source).slice();
  if (!builtin || /^(https?|blob|data):/i.test(`${source}`)) return download(source, timeout);
  return builtin("node:fs").readFileSync(pathOf(builtin, source));
}

/** A slow line may take as long as it needs, but a silent one is given up. */
async function download(address: string | URL, timeout: number): Promise<Uint8Array> {
  const watch = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waitAnew = () => {
    clearTimeout(timer);
    timer = setTimeout(() => watch.abort(), timeout);
  };
  try {
    waitAnew();
    const response = await fetch(address, { signal: watch.signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const watched = new TransformStream({
      transform(chunk, out) {
        waitAnew();
        out.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body?.pipeThrough(watched)).arrayBuffer());
  } catch (error) {
    throw watch.signal.aborted ? new Error(`the server was silent for ${timeout} ms`) : error;
  } finally {
    clearTimeout(timer);
  }
}
