/** The script of a worker. */

import { builtin } from "../host/platform.js";
import { partsBeside } from "./beside.js";
import { serve } from "./serve.js";

const port = (builtin?.("node:worker_threads").parentPort ?? self) as unknown as MessagePort;
const never = new AbortController().signal; // its owner ends the whole thread
const receive = serve(
  (it) => port.postMessage(it),
  () => port.close(),
  never,
  partsBeside,
);
port.addEventListener("message", ({ data }) => receive(data));
port.addEventListener("messageerror", () => {
  throw new Error("compiled code cannot be sent to it");
});
