import { download } from "./download.js";
import type { Platform, WorkerPort } from "./types.js";

export const web: Platform = {
  readFile: download,

  async inflate(packed) {
    const stream = new Blob([packed.slice()]).stream();
    const inflated = stream.pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(inflated).arrayBuffer());
  },

  startWorker<In, Out>(address: string | URL): WorkerPort<In, Out> {
    const script = new URL(address, location.href);
    // A worker must start from the page's own origin, but it may then import from a CDN.
    const stub = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
    const start = script.origin === location.origin ? script.href : URL.createObjectURL(stub);
    const worker = new Worker(start, { type: "module" });
    return {
      post: (message) => worker.postMessage(message),
      listen: (listener) => worker.addEventListener("message", (event) => listener(event.data)),
      close() {
        worker.terminate();
        URL.revokeObjectURL(start);
      },
      hold() {},
      onFailure: (listener) =>
        worker.addEventListener("error", ({ message }) =>
          listener(`${script}: ${message || "it is missing, or is not served as JavaScript"}`),
        ),
    };
  },

  ownerPort: () => ({
    post: (message) => self.postMessage(message),
    listen: (listener) => self.addEventListener("message", (event) => listener(event.data)),
    close: () => self.close(),
  }),

  // A timer would cost 4 ms, and far more in a hidden tab.
  breathe() {
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve) => {
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(null);
    });
  },
};
