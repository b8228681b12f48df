// What the package says, as JSON, for tests/js to compare with what Python says.

import { json } from "node:stream/consumers";
import { Engine, Game, init, parseMove, Words } from "shrine-ai";

const engines = new Map();

const QUESTIONS = {
  /** Plays the moves, and describes the game before each of those at `stops`, and at its end. */
  game(seed, rules, moves, stops) {
    const game = Game.fromSeed(BigInt(seed), rules);
    const turns = moves.map((move, index) => {
      const now = { mover: game.mover, moves: game.legalMoves(), table: game.table() };
      if (stops.includes(index)) {
        const words = new Words(game.mover);
        now.views = [0, 1, 2].map((viewer) => game.view(viewer).table());
        now.offers = words.offers(game);
        now.prompt = words.prompt(game);
        const picked = now.table.hands[game.mover - 1].slice(0, 2);
        now.picked = [
          words.offers(game, picked.slice(1)),
          picked.length ? words.whyNot(game, picked) : [],
        ];
        now.persian = new Words(game.mover, { language: "persian" }).offer(game, move);
        now.preview = game.preview(move);
        delete now.preview.table.mover; // which Python's tables lack
        now.parts = parseMove(move);
      }
      game.play(move);
      return now;
    });
    const pasts = [null, 0, 1, 2].map((viewer) => [game.position(viewer), game.events(viewer)]);
    const steps = [null, 2].map((viewer) =>
      new Words(viewer).steps(game).map(({ tables, ...step }) => step),
    );
    const { result } = game;
    const words = new Words(1, { names: ["Ada", "Bob"] });
    const last = [words.outcome(game), words.balance(words.steps(game))];
    return {
      turns,
      result,
      pasts,
      steps,
      last,
      record: game.toJSON(),
      undone: [game.undo(), game.position()],
    };
  },

  position(text, rules) {
    try {
      const game = Game.fromPosition(text, rules);
      return [game.position(), game.awaited, game.legalMoves()];
    } catch (error) {
      return error.code ?? String(error);
    }
  },

  search: (text, rules, options, limits) =>
    engine(options).search(Game.fromPosition(text, rules), limits),

  compare: (text, rules, move, better) =>
    engine({}).compare(Game.fromPosition(text, rules), move, better),

  review: (text, nodes, player) =>
    engine({}).review(Game.fromPosition(text), { nodes, words: new Words(player) }),

  /** Opens a record, plays the moves, and saves it. */
  goOn(record, moves) {
    const game = Game.fromJSON(record);
    game.playAll(moves);
    return game;
  },

  odds: (text, rules, zone) => engine({}).odds(Game.fromPosition(text, rules), zone),
};

function engine(options) {
  const key = JSON.stringify(options);
  if (!engines.has(key)) engines.set(key, new Engine(options));
  return engines.get(key);
}

await init();
const answers = [];
for (const given of await json(process.stdin)) {
  answers.push(await QUESTIONS[process.argv[2]](...given));
}
console.log(JSON.stringify(answers));
