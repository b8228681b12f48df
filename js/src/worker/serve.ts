/** What runs in a worker, or in its place. */

import { adopt } from "../core/adopted.js";
import type { Settings } from "../engine/requests.js";
import { serveEngine } from "../engine/serving.js";
import { STAMP } from "../generated/build.js";
import { Inbox } from "../ugi/inbox.js";

export interface Parts {
  module: WebAssembly.Module;
  /** The file `net.bin`, or its base64. */
  net: Uint8Array | string;
}

/** The first message, which is answered with the stamp of the release. */
export interface Opening extends Parts {
  role: "ugi" | Settings;
}

/** Returns what takes the messages. If the first is a line of UGI, the parts come from `load`. */
export function serve(
  post: (message: unknown) => void,
  end: () => void,
  closed: AbortSignal,
  load?: () => Promise<Parts>,
): (message: unknown) => void {
  let receive = (first: never): void => {
    const opening = first as Opening | string;
    if (typeof opening === "string") {
      receive = speakUgi((load as () => Promise<Parts>)());
      receive(first);
      return;
    }
    post(STAMP);
    if (opening.role === "ugi") receive = speakUgi(Promise.resolve(opening));
    else receive = serveEngine(adopt(opening), opening.role, post, closed);
  };
  function speakUgi(parts: Promise<Parts>) {
    const inbox = new Inbox(parts.then(adopt), post, end);
    closed.addEventListener("abort", () => inbox.receive("quit"));
    return (lines: string) => {
      for (const line of String(lines).split("\n")) inbox.receive(line);
    };
  }
  return (message) => receive(message as never);
}
