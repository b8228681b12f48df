import assert from "node:assert/strict";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { Engine, Game, init, startUgi, Words } from "shrine-ai";

await init();
const game = Game.fromPosition("fen seed 7 moves draw");
const engine = new Engine();

test("the worker is sent the same, whatever the mover cannot see", async (context) => {
  const sent = context.mock.method(Worker.prototype, "postMessage");
  const sentFor = async (game) => {
    await engine.search(game, { nodes: 1 });
    return sent.mock.calls.at(-1).arguments[0].job;
  };
  const fromView = await sentFor(game.view(1));
  assert.deepEqual(await sentFor(game), fromView);
  assert.notDeepEqual(await sentFor(Game.fromPosition(game.position())), fromView);
});

test("a signal ends a search with a move, after reports of progress", async () => {
  const stop = new AbortController();
  let reported;
  const onInfo = (result) => {
    reported = result;
    stop.abort();
  };
  const result = await engine.search(game, { infinite: true, signal: stop.signal, onInfo });
  assert.ok(game.legalMoves().includes(result.move));
  assert.ok(result.nodes >= reported.nodes && reported.nodes > 0);
});

test("a signal reaches a search that has not begun, and no other", async () => {
  const [first, second] = await Promise.all([
    engine.search(game, { nodes: 300 }),
    engine.search(game, { nodes: 1e9, signal: AbortSignal.abort() }),
  ]);
  assert.deepEqual([first.nodes, second.nodes], [300, 1]);
});

test("times and moves limit a search", async () => {
  assert.ok((await engine.search(game, { movetime: 30 })).seconds >= 0.03);
  assert.equal((await engine.search(game, { clock: 0 })).nodes, 1);
  assert.equal((await engine.search(game, { clock: 500, moves: ["PASS"] })).move, "pass");
  assert.equal((await engine.search(Game.fromSeed(7n), { movetime: 1e6 })).nodes, 1);
});

test("a time ends a search that has only one sound move", { timeout: 20_000 }, async () => {
  const fields = "hand1 Ar,Jb,Jr hand2 ?,? shrine1 9r shrine2 ?,?,?,?,4r turn 2";
  const sure = Game.fromPosition(`fen ${fields} moves draw +? attack:9b`);
  assert.notEqual((await engine.search(sure, { movetime: 100 })).move, "allow");
});

for (const [kind, limits] of Object.entries({
  movetime: () => ({ movetime: 2 }),
  clock: () => ({ clock: 100, increment: 1 }),
  depth: () => ({ depth: 1 }),
  infinite: () => ({ infinite: true, signal: AbortSignal.timeout(2) }),
})) {
  test(`a whole game is played under ${kind}`, { timeout: 60_000 }, async () => {
    const whole = Game.fromSeed(3);
    while (whole.mover) whole.play((await engine.search(whole, limits())).move);
    assert.ok(whole.result);
  });
}

test("null is no limit", async () => {
  const none = { movetime: null, depth: null, clock: null, increment: null, moves: null };
  assert.equal((await engine.search(game, { nodes: 5, ...none })).nodes, 5);
});

test("what cannot be searched is refused with its code", async () => {
  for (const [code, limits, position = game] of [
    ["bad_search", { nodes: -1 }],
    ["bad_search", { movetime: "soon" }],
    ["bad_search", { nodes: "5 level 1" }],
    ["bad_search", { movetime: Number.NaN }],
    ["bad_search", { moveTime: 5 }],
    ["bad_search", { infinite: true }],
    ["bad_search", { moves: [] }],
    ["illegal_move", { moves: ["draw"] }],
    ["bad_search", {}, game.until(1)],
    ["bad_position", {}, game.view(2)],
  ]) {
    await assert.rejects(engine.search(position, limits), { code });
  }
  await assert.rejects(engine.odds(game, "sleeve"), { code: "bad_search" });
  for (const options of [
    { level: 11 },
    { level: 1.5 },
    { threads: 2 },
    { hashMb: 0 },
    { hashMb: 257 },
  ]) {
    assert.throws(() => new Engine(options), { code: "bad_option" });
  }
});

test("an error in onInfo ends the search, and not the engine", async () => {
  const onInfo = () => assert.fail("mine");
  await assert.rejects(engine.search(game, { movetime: 1e6, onInfo }), /mine/);
  assert.equal((await engine.search(game, { nodes: 5 })).nodes, 5);
});

test("a review tells its progress, and a signal cancels it", async () => {
  const [short, shares] = [Game.fromPosition("fen seed 7 moves draw pass draw pass"), []];
  const { moves } = await engine.review(short, {
    nodes: 2000,
    onProgress: (it) => shares.push(it),
  });
  assert.equal(moves.length, 4);
  assert.deepEqual(shares, shares.toSorted());
  assert.ok(shares.length > 2 && shares.at(-1) === 1);
  const stop = new AbortController();
  const endless = engine.review(short, { nodes: 1e12, signal: stop.signal });
  setTimeout(() => stop.abort(), 20);
  await assert.rejects(endless, { code: "cancelled" });
  await assert.rejects(engine.review(short.view(1)), { code: "bad_record" });
  await assert.rejects(engine.review(short, { nodes: 0 }), { code: "bad_search" });
  await assert.rejects(engine.compare(game, "pass", "draw"), { code: "illegal_move" });
  assert.equal((await engine.search(game, { nodes: 5 })).nodes, 5);
});

test("a game, an engine and words work behind a proxy, which sees each move", async () => {
  let changes = 0;
  const deep = (value) =>
    Object(value) !== value
      ? value
      : new Proxy(value, {
          get: (...where) => deep(Reflect.get(...where)),
          set: (...where) => ++changes && Reflect.set(...where),
        });
  const [watched, words] = [deep(Game.fromSeed(7)), deep(new Words(1))];
  watched.play("draw");
  assert.equal(changes, 1);
  assert.deepEqual(words.offers(watched), new Words(1).offers(game));
  const limits = deep({ nodes: 50, moves: game.legalMoves() });
  const { lines } = await deep(engine).search(watched, limits);
  assert.deepEqual(lines, (await engine.search(game, { nodes: 50 })).lines);
  assert.equal(watched.undo(), "draw");
  assert.equal(changes, 2);
});

test("closing leaves nobody waiting", async () => {
  const other = new Engine();
  const search = other.search(game, { movetime: 1e6 });
  other.close();
  await assert.rejects(search, { code: "cancelled" });
  await assert.rejects(other.odds(game, "hand"), { code: "cancelled" });
});

test("a worker speaks UGI", async () => {
  const { move } = await engine.search(game, { nodes: 200 });
  const lines = [];
  await new Promise((resolve) => {
    const ugi = startUgi((line) => {
      lines.push(line);
      if (line.startsWith("bestmove")) resolve(ugi.close());
    });
    ugi.send("ugi\nsetoption name MultiPV value 2\nposition fen seed 7 moves draw\ngo nodes 200");
  });
  assert.ok(lines.includes("ugiok") && lines.at(-3).includes(" multipv 2 "));
  assert.equal(lines.at(-1), `bestmove ${move}`);
});
