/** The commands of protocol/PROTOCOL.md, one at a time. */

import {
  type HiddenZone,
  oddsRequest,
  readSettings,
  type Settings,
  searchRequest,
} from "../engine/requests.js";
import { Searcher, type SearchResult } from "../engine/searcher.js";
import { quote, ShrineError } from "../errors.js";
import { Game } from "../game/game.js";
import { OPTIONS, RULE_OPTIONS, VERSION } from "../generated/constants.js";
import { optionNamed, readOption } from "../options.js";
import { lookUp } from "../text.js";
import { declaration, infoLines, spellTable } from "./display.js";
import { readLimits } from "./limits.js";

type Values = Record<string, string | bigint | undefined>;

const QUERIES = "gameover, p1turn, result, next, moves, state, view p1|p2 or odds hand|deck|buried";
const HELP = [
  "ugi, isready, setoption name NAME value VALUE, uginewgame, d, stop, quit",
  "position startpos|fen seed N|fen FIELDS [moves ...]",
  "go [nodes N] [movetime MS] [depth N] [p1time MS p2time MS] [infinite] [searchmoves ...]",
  `query ${QUERIES}`,
];
const ENGINE_OPTIONS = {
  Level: "level",
  Seed: "seed",
  Hash: "hashMb",
  MoveOverhead: "moveOverhead",
  Evaluator: "evaluator",
};

export class Interpreter {
  readonly #send: (...lines: string[]) => void;
  #values: Values = {}; // of the options that have been set
  #engine: { settings: Settings; searcher: Searcher } | undefined;
  #game: Game | undefined;
  #source = { text: "", rules: "" }; // of the game

  constructor(send: (line: string) => void) {
    this.#send = (...lines) => lines.forEach((line) => void send(line));
  }

  async carryOut(name: string, text: string, stop: AbortSignal): Promise<void> {
    switch (name) {
      case "ugi": {
        const identity = [
          `id name Shrine AI ${VERSION} (WebAssembly)`,
          "id author the Shrine AI developers",
        ];
        return this.#send(...identity, ...OPTIONS.map(declaration), "ugiok");
      }
      case "isready":
        await this.#ready();
        return this.#send("readyok");
      case "setoption":
        return this.#setOption(text);
      case "uginewgame":
        return this.clearPosition();
      case "position":
        return this.#setPosition(text);
      case "go":
        return this.#go(text, stop);
      case "query":
        return this.#send(["response", ...(await this.#query(text))].join(" "));
      case "d":
        return this.#send(spellTable(this.#placed().table()), `Next: ${this.#placed().awaited}.`);
      case "help":
        return this.#send(...HELP);
      default:
        throw new ShrineError(
          "bad_notation",
          `unknown command ${quote(name)}; \`help\` lists them`,
        );
    }
  }

  clearPosition(): void {
    this.#game = undefined;
  }

  async #ready() {
    this.#engine ??= await newEngine(this.#values);
    return this.#engine;
  }

  async #setOption(text: string): Promise<void> {
    const [head, value] = text.split(/(?:^|\s)value(?!\S)(.*)/is);
    const [word, ...name] = head.trim().split(/\s+/);
    if (word.toLowerCase() !== "name" || value === undefined) {
      throw new ShrineError("bad_option", "write `setoption name NAME value VALUE`");
    }
    const option = optionNamed(name.join(" "));
    const values = { ...this.#values, [option.name]: readOption(option.name, value) };
    if (option.name in ENGINE_OPTIONS)
      this.#engine = await newEngine(values, this.#engine?.searcher);
    this.#values = values;
  }

  /** Referees send the whole game at every move, so only what is new in it is played. */
  #setPosition(text: string): void {
    const named = RULE_OPTIONS.map(({ name }) => [name, this.#values[name]]);
    const [game, previous, rules] = [this.#game, this.#source, String(named)];
    this.#game = undefined;
    this.#source = { text, rules };
    const goesOn = previous.text.includes(" moves ") && `${text} `.startsWith(`${previous.text} `);
    if (game && goesOn && rules === previous.rules) {
      try {
        game.playAll(text.slice(previous.text.length));
        this.#game = game;
      } catch {} // the verdict is left to a reading of the whole
    }
    this.#game ??= Game.fromPosition(text, Object.fromEntries(named));
  }

  async #go(text: string, stop: AbortSignal): Promise<void> {
    const game = this.#placed();
    const { settings, searcher } = await this.#ready();
    const started = performance.now();
    const request = searchRequest(game, readLimits(text, game.mover), settings);
    const report = (result: SearchResult) =>
      this.#send(...infoLines(result, Number(this.#values.MultiPV ?? 1)));
    const result = await searcher.search(request, started, stop, report);
    report(result);
    this.#send(`bestmove ${result.move}`);
  }

  async #query(text: string): Promise<unknown[]> {
    const game = this.#placed();
    const odds = (zone: HiddenZone) => async () => {
      const means = (await this.#ready()).searcher.odds(oddsRequest(game, zone));
      return Object.entries(means).map(([card, mean]) => `${card} ${Number(mean.toPrecision(6))}`);
    };
    const answers: Record<string, () => unknown[] | Promise<unknown[]>> = {
      gameover: () => [game.result !== null],
      p1turn: () => [(game.mover ?? game.table().turn) % 2 === 1],
      result: () => [game.result ?? "none"],
      next: () => [game.next],
      moves: () => game.legalMoves(),
      state: () => [spellTable(game.table())],
      "view p1": () => [game.position(1)],
      "view p2": () => [game.position(2)],
      "odds hand": odds("hand"),
      "odds deck": odds("deck"),
      "odds buried": odds("buried"),
    };
    const answer = lookUp(answers, text.toLowerCase().replace(/\s+/g, " "));
    if (answer) return answer();
    throw new ShrineError("bad_notation", `unknown query ${quote(text)}; ask for ${QUERIES}`);
  }

  #placed(): Game {
    if (this.#game) return this.#game;
    throw new ShrineError("failed", "there is no position; send `position` first");
  }
}

async function newEngine(values: Values, old?: Searcher) {
  const given = Object.entries(ENGINE_OPTIONS).map(([name, key]) => [key, values[name]]);
  const settings = readSettings(Object.fromEntries(given));
  return { settings, searcher: old?.adopt(settings) ?? (await Searcher.create(settings)) };
}
