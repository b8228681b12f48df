#!/usr/bin/env node
/** The package's command: UGI on the standard streams. */

import { createInterface } from "node:readline";
import { adopt } from "./core/adopted.js";
import { Inbox } from "./ugi/inbox.js";
import { partsBeside } from "./worker/beside.js";

if (process.argv.length > 2) {
  console.error("This command is a UGI engine, and takes no arguments. Start it and type `help`.");
  process.exit(2);
}
process.stdout.on("error", () => process.exit(0)); // nobody is listening any more
const inbox = new Inbox(
  partsBeside().then(adopt),
  (line) => process.stdout.write(`${line}\n`),
  () => process.stdout.write("", () => process.exit(0)),
);
createInterface({ input: process.stdin })
  .on("line", (line) => inbox.receive(line))
  .on("close", () => inbox.end());
