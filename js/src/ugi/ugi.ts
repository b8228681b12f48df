import { loaded } from "../core/loading.js";
import type { Opening } from "../engine/messages.js";
import { platform } from "../platform/platform.js";

export interface Ugi {
  /** Sends a command, or several on lines of their own. */
  send(line: string): void;
  close(): void;
}

/** Starts an engine that speaks UGI in a worker. `onLine` gets each line of its replies. */
export function startUgi(onLine: (line: string) => void): Ugi {
  const { module, net, worker: address } = loaded();
  const worker = platform.startWorker<string, Opening | string>(address);
  worker.listen(onLine);
  worker.onFailure((reason) => onLine(`info string error: cannot run the worker ${reason}`));
  worker.post({ module, net });
  return { send: (line) => worker.post(String(line)), close: () => worker.close() };
}
