#!/usr/bin/env node
/** The package's command: UGI on the standard streams. */

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { openBeside } from "./worker/beside.js";
import { speakUgi } from "./worker/ugi.js";

if (process.argv.length > 2) {
  console.error("This command is a UGI engine, and takes no arguments. Start it and type `help`.");
  process.exit(2);
}
process.stdout.on("error", () => process.exit(0)); // nobody is listening any more
const hear = speakUgi(
  openBeside(readFileSync),
  (line) => process.stdout.write(`${line}\n`),
  () => process.stdout.write("", () => process.exit(0)),
);
const lines = createInterface({ input: process.stdin });
lines.on("line", hear).on("close", () => hear(null));
