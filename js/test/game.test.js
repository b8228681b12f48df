import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Game, init, parseMove, Words } from "shrine-ai";

const memories = [];
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (module) => {
  const instance = await instantiate(module);
  memories.push(instance.exports.memory);
  return instance;
};
await init();

const TOLD = "fen hand1 Ar,Kr,9b,5b,3r hand2 ?,?,?,?,? shrine1 ?,?,?,?,9r shrine2 ?,?,?,?,5r";

test("a refusal has its code, and changes nothing", () => {
  const game = Game.fromPosition(`${TOLD} moves draw +4r`);
  const before = game.position();
  for (const [code, attempt] of [
    ["illegal_move", () => game.play("attack:9b")],
    ["illegal_move", () => game.playAll("pass draw +? take")],
    ["illegal_move", () => game.play("dagger:4r/Ar@shrine")],
    ["illegal_move", () => game.play("attack:5r,5r,5r,5r")],
    ["illegal_move", () => game.preview("draw")],
    ["illegal_move", () => Game.fromSeed(1).undo()],
    ["bad_notation", () => game.play("pass draw")],
    ["bad_notation", () => game.play(undefined)],
    ["bad_position", () => game.view(3)],
    ["bad_position", () => game.view()],
    ["bad_position", () => game.events(1, -1)],
    ["bad_position", () => game.view(2).legalMoves()],
    ["bad_position", () => Game.fromSeed(2n ** 128n)],
    ["bad_position", () => Game.fromSeed(2 ** 60)],
    ["bad_option", () => Game.fromSeed(1, { Heal: "all" })],
    ["bad_option", () => Game.fromSeed(1, { Level: 3 })],
  ]) {
    assert.throws(attempt, { name: "ShrineError", code }, String(attempt));
  }
  assert.equal(game.position(), before);
});

test("a move is read as people type it", () => {
  const { move, cost } = parseMove(" Resurrect: 3♥,5S, 4d / Attack:10c ");
  assert.equal(move, "resurrect:5b,4r,3r/attack:Tb");
  assert.deepEqual(cost, ["5b", "4r", "3r"]);
});

test("a copy, a view and a table are apart from their game", () => {
  const game = Game.fromSeed(7n);
  const [twin, view, before] = [game.copy(), game.view(1), game.view(1).position()];
  twin.play("draw");
  view.play("draw");
  game.table().hands[0].pop();
  assert.equal(game.view(1).position(), before);
  assert.equal(game.table().hands[0].length, 5);
  assert.equal(twin.view(1).table().hands[0].length, 6);
  assert.equal(twin.undo(), "draw");
  assert.equal(twin.view(1).position(), before);
  assert.equal(view.undo(), "draw");
  assert.equal(view.position(), before);
});

test("a name stays text", () => {
  const game = Game.fromPosition("fen seed 7 moves draw");
  const [step] = new Words(2, { opponent: "$& {card}" }).steps(game);
  assert.equal(step.text, "$& {card} drew a card.");
});

test("a seed may be text", () => {
  const most = 2n ** 128n - 1n;
  assert.equal(Game.fromSeed(`${most}`).position(), Game.fromSeed(most).position());
  assert.equal(Game.fromSeed(most).toJSON().seed, `${most}`);
  assert.throws(() => Game.fromSeed("7 moves draw"), { code: "bad_position" });
});

test("a saved game deals on, and a saved view stays a view", () => {
  const game = Game.fromPosition("fen seed 7 moves draw pass", { Heal: "sum" });
  const again = Game.fromJSON(`\ufeff${JSON.stringify(game, null, 2)}\r\n`);
  for (const each of [game, again]) each.play("draw");
  assert.deepEqual(again.toJSON(), game.toJSON());
  assert.deepEqual([again.isDealt, again.rules.Heal], [true, "sum"]);
  const view = game.view(2).toJSON();
  assert.ok(!("seed" in view));
  assert.equal(Game.fromJSON(view).position(), game.position(2));
});

test("what is no record is refused with its cause", () => {
  const record = Game.fromPosition("fen seed 7 moves draw").toJSON();
  for (const [message, source] of [
    [/not the JSON/, "{"],
    [/not the JSON/, undefined],
    [/no game record/, null],
    [/no game record/, {}],
    [/upgrade/, { ...record, version: 99 }],
    [/another game/, { ...record, seed: "8" }],
    [/illegal/, { ...record, position: `${record.position} draw` }],
    [/heel/i, { ...record, options: { Heel: "sum" } }],
  ]) {
    assert.throws(() => Game.fromJSON(source), { code: "bad_record", message });
  }
});

test("the first deal's events lay out the table that a player sees", () => {
  const game = Game.fromSeed(7);
  const [events, { hands, shrines }] = [game.dealEvents(1), game.view(1).table()];
  const into = (zone) => events.filter((it) => it.target === zone).map((it) => it.card);
  assert.deepEqual(["hand1", "hand2", "shrine1", "shrine2"].map(into), [...hands, ...shrines]);
  assert.ok(events.every(({ item, source }) => item === -1 && source === "deck"));
});

test("a language of one's own falls back on English, and a bad one is refused", () => {
  const game = Game.fromPosition("fen seed 7 moves draw");
  const words = new Words(1, { language: { version: 1, phrases: { "title.pass": "Skip" } } });
  assert.equal(words.title(game, "pass").text, "Skip");
  assert.equal(words.prompt(game).text, new Words(1).prompt(game).text);
  assert.throws(() => new Words(1, { language: "{" }), { code: "bad_option" });
});

test("a game outgrows its first memory", () => {
  const game = Game.fromSeed(7, { TurnLimit: 300 });
  while (game.mover) {
    const moves = game.legalMoves();
    game.play(moves.find((it) => ["draw", "pass", "allow"].includes(it)) ?? moves[0]);
  }
  assert.ok(game.itemCount > 600);
  assert.equal(game.view(1).position(), game.position(1));
  assert.equal(Game.fromJSON(game.toJSON()).position(), game.position());
});

test("10,000 games that are dropped leave nothing behind", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  async function usedAfter(games) {
    for (let seed = 0; seed < games; seed++) {
      const game = Game.fromSeed(seed);
      game.play("draw");
      game.view(1);
    }
    for (const _ of [1, 2]) await setTimeout(10, collect());
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return { script: heapUsed + arrayBuffers, compiled: memories[0].buffer.byteLength };
  }
  const [before, after] = [await usedAfter(500), await usedAfter(10_000)];
  assert.equal(after.compiled, before.compiled);
  assert.ok(after.script - before.script < 1e6, `${after.script - before.script} bytes more`);
});
