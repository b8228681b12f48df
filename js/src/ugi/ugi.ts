import { connect } from "../host/workers.js";

export interface Ugi {
  /** Sends a command, or several on lines of their own. */
  send(line: string): void;
  close(): void;
}

/** Starts an engine that speaks UGI in a worker. `onLine` gets each line of its replies. */
export function startUgi(onLine: (line: string) => void): Ugi {
  const worker = connect("ugi", onLine, (error) => onLine(`info string error: ${error.message}`));
  return { send: (line) => worker.post(String(line)), close: worker.close };
}
