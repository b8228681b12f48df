// Shrine in a terminal, as a client of `shrine-ai serve`. It knows no rule of the game.
//
//     node gui.mjs [SEED [COMMAND...]]

import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { createInterface } from "node:readline";

const [given, program = "shrine-ai", ...flags] = process.argv.slice(2);
const seed = given ?? BigInt(`0x${randomBytes(16).toString("hex")}`);
const service = spawn(program, [...flags, "serve"], { stdio: ["pipe", "pipe", "inherit"] });
const waiting = new Map();
let lastId = 0;

createInterface({ input: service.stdout }).on("line", (line) => {
  const reply = JSON.parse(line);
  waiting.get(reply.id)(reply);
  waiting.delete(reply.id);
});
service.on("error", (error) => fail(`Cannot run ${program}: ${error.message}`));
service.on("close", () => waiting.size && fail("The service has ended."));

function fail(message) {
  console.error(message);
  process.exit(1);
}

async function ask(request) {
  const id = ++lastId;
  service.stdin.write(JSON.stringify({ id, ...request }) + "\n");
  const reply = await new Promise((resolve) => waiting.set(id, resolve));
  return reply.error ? fail(reply.error) : reply;
}

const keyboard = createInterface({ input: process.stdin });
const typed = keyboard[Symbol.asyncIterator]();

async function choose({ table, prompt, moves }) {
  console.log(`\nTheir shrine: ${table.shrines[1].join(" ")}`);
  console.log(`Your shrine:  ${table.shrines[0].join(" ")}`);
  console.log(`Your hand:    ${table.hands[0].join(" ")}\n${prompt.text}`);
  moves.forEach((offer, index) => console.log(`  ${index + 1}. ${offer.title}. ${offer.effect}`));
  for (;;) {
    const { value, done } = await typed.next();
    if (done) return null;
    const offer = moves[Number(value) - 1];
    if (offer) return offer.move;
    console.log(`Type a number from 1 to ${moves.length}.`);
  }
}

await ask({ op: "ping" }); // answered once the service is ready
let position = `fen seed ${seed} moves`;
let since = 0;
for (;;) {
  const state = await ask({ op: "state", position, player: 1, since, steps: true });
  since = state.items;
  for (const step of state.steps) console.log(step.text);
  for (const { card, source, target } of state.events) {
    console.log(`    ${card}: ${source} -> ${target}`); // here a GUI would move a card
  }
  if (state.result) {
    console.log(`Result: ${state.result}`);
    break;
  }
  const move =
    state.next === "p1"
      ? await choose(state)
      : (await ask({ op: "search", position, player: 2, level: 4, movetime: 200 })).move;
  if (!move) break;
  position += ` ${move}`;
}
keyboard.close();
service.stdin.end();
