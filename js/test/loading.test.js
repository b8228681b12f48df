import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { cardText, Engine, Game, init, Words } from "shrine-ai";

const [wasm, net] = ["shrine.wasm", "net.bin"].map((name) =>
  readFileSync(new URL(import.meta.resolve(`shrine-ai/${name}`))),
);
const ANSWERS = {
  "/page": (response) => response.end("\n<!doctype html><title>My site</title>"),
  "/missing": (response) => response.writeHead(404).end(),
  "/short": (response) => response.end(net.subarray(1)),
  "/older": (response) => response.end(Buffer.concat([wasm.subarray(0, -1), Buffer.from("!")])),
  "/stalled": (response) => response.write(wasm.subarray(0, 99)),
  "/silent": () => {},
  "/net": (response) => response.end(net),
};
const server = createServer((request, response) => ANSWERS[request.url](response));
await once(server.listen(0, "127.0.0.1"), "listening");
const site = `http://127.0.0.1:${server.address().port}`;
after(() => server.close().closeAllConnections());

test("before init, the error says what to do", () => {
  assert.throws(() => Game.fromSeed(1), /await init\(\)/);
  assert.throws(() => new Engine(), /await init\(\)/);
  assert.ok(new Words(1));
  assert.equal(cardText("Tr"), "10♥");
});

for (const [path, cause, timeout] of [
  ["/page", "an HTML page"],
  ["/missing", "answered 404"],
  ["/short", "cut short"],
  ["/older", "another release"],
  ["/stalled", "silent", 100],
  ["/silent", "silent", 100],
]) {
  test(`a rejection names the address and the cause: ${path}`, async () => {
    for (const file of ["wasm", "net"]) {
      const message = new RegExp(`${site}${path}: .*${cause}`);
      await assert.rejects(init({ [file]: site + path, timeout }), { code: "failed", message });
    }
  });
}

test("without SIMD the refusal is clear", async (context) => {
  context.mock.method(WebAssembly, "validate", () => false);
  await assert.rejects(init(), /lacks WebAssembly with SIMD/);
});

test("init takes bytes and addresses, and a missing worker is named", async () => {
  await init({ wasm, net: `${site}/net`, worker: "./no-worker.js" });
  const search = new Engine().search(Game.fromSeed(1));
  await assert.rejects(search, { code: "engine_failed", message: /no-worker\.js/ });
});
