/** The worker of `Engine` and of `startUgi`. Sent a line first, it loads itself and speaks UGI. */

import { adopt, init } from "./core/loading.js";
import type { Opening, Order, Report } from "./engine/messages.js";
import { serveEngine } from "./engine/serving.js";
import { platform } from "./platform/platform.js";
import { Inbox } from "./ugi/inbox.js";

// For the command, which so needs no copy of them.
export { Inbox, init };

const port = platform.ownerPort<Opening | Order | string, Report | string>();
let receive: (message: never) => void = open;
port.listen((message) => receive(message as never));

function open(first: Opening | string): void {
  if (typeof first === "string") speakUgi(init())(first);
  else if (first.settings) receive = serveEngine(adopt(first), first.settings, port.post);
  else speakUgi(adopt(first));
}

function speakUgi(loading: Promise<void>): (lines: string) => void {
  const inbox = new Inbox(loading, port.post, port.close);
  const hear = (lines: string) => {
    for (const line of String(lines).split("\n")) inbox.receive(line);
  };
  receive = hear;
  return hear;
}
