/** What differs between Node and the web. A Node without `getBuiltinModule` counts as the web. */

export type Builtin = NodeJS.Process["getBuiltinModule"];

/** Node's modules are fetched by a call, since a bundler would stumble over an import. */
export const builtin: Builtin | undefined = globalThis.process?.getBuiltinModule?.bind(
  globalThis.process,
);

const codecs = builtin?.("node:util") ?? globalThis; // jsdom hides the global ones
const [encoder, decoder] = [new codecs.TextEncoder(), new codecs.TextDecoder()];
export const encode = (text: string): Uint8Array => encoder.encode(text);
export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);

export function fromBase64(text: string): Uint8Array {
  if (builtin) return builtin("node:buffer").Buffer.from(text, "base64");
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

export async function inflate(packed: Uint8Array): Promise<Uint8Array> {
  if (builtin) return builtin("node:zlib").inflateSync(packed, { chunkSize: 4 << 20 });
  // Not by way of a Blob, which WebKit would read on the page's thread.
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  const reading = new Response(readable).arrayBuffer();
  const [whole] = await Promise.all([reading, writer.write(packed.slice()), writer.close()]);
  return new Uint8Array(whole);
}

/**
 * Lets messages in. A timer may cost 4 ms, and far more in a hidden tab. A channel costs nothing,
 * but WebKit sends a worker's through the page, which may be busy. So the two race.
 */
export function breathe(): Promise<void> {
  return new Promise((resolve) => {
    if (builtin) return void builtin("node:timers").setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    const wake = () => {
      clearTimeout(timer);
      resolve(port1.close());
    };
    const timer = setTimeout(wake);
    port1.onmessage = wake;
    port2.postMessage(null);
  });
}

/** For Node: a `file:` address, or a path. */
export function pathOf(node: Builtin, address: string | URL): string {
  const text = String(address);
  return /^file:/i.test(text)
    ? node("node:url").fileURLToPath(text)
    : node("node:path").resolve(text);
}
