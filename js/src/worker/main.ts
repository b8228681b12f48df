/** The script of a worker. Sent a line first, it loads the files beside it and speaks UGI. */

import { builtin } from "../host/platform.js";
import { openBeside } from "./beside.js";
import { serve } from "./serve.js";
import { speakUgi } from "./ugi.js";

const port = (builtin?.("node:worker_threads").parentPort ?? self) as unknown as MessagePort;
const [post, end] = [(message: unknown) => port.postMessage(message), () => port.close()];
let receive: ((message: string) => void) | undefined;

port.addEventListener("message", ({ data }) => {
  if (typeof data === "string") receive ??= speakUgi(openBeside(), post, end);
  if (receive) receive(data);
  else receive = serve(data, post, end);
});
port.addEventListener("messageerror", () => {
  throw new Error("compiled code cannot be sent to it");
});
