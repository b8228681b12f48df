import { parts } from "../core/adopted.js";
import type { Resident } from "../core/instance.js";
import { ShrineError } from "../errors.js";
import { nameOf } from "../game/cards.js";
import { type Move, spellItem } from "../game/items.js";
import { GLANCES, JOKER, TREE_BYTES } from "../generated/constants.js";
import { Kernels } from "../generated/kernels.js";
import { Findings, Odds, Task } from "../generated/records.js";
import { breathe } from "../host/platform.js";
import { unpackNet } from "./net.js";
import type { OddsRequest, SearchRequest, Settings } from "./requests.js";

/** One move that the mover can make, and the search's opinion of it. */
export interface Line {
  move: Move;
  /** The mover's expected points, a draw counting half. */
  winrate: number;
  /** The winrate's error at 95%. */
  margin: number;
  /** Two moves surely differ if their gap exceeds the `Math.hypot` of these. */
  gapMargin: number;
  nodes: number;
  /** The move, and the likeliest to follow. */
  pv: Move[];
}

export interface SearchResult {
  move: Move;
  winrate: number;
  /** Every move that was open to the search, best first. */
  lines: Line[];
  nodes: number;
  seconds: number;
  /** How many more turns, of either player, are expected. */
  turnsLeft: number | null;
}

type Nets = [value: Resident, critic: Resident, reader: Resident, fitted: Resident];
type Tree = [Resident, Resident, Resident];

// In milliseconds.
const CHUNK = 1; // between looks at the clock
const SLICE = 5; // between looks at the messages
const FIRST_INFO = 100;
const INFO = 500;

/** Searches on the thread that calls it, in a memory of its own. One search at a time. */
export class Searcher {
  readonly #kernels: Kernels;
  #settings: Settings;
  readonly #hasNet: boolean;
  readonly #nets: Nets;
  readonly #tree: Tree;
  readonly #task: Resident;

  private constructor(kernels: Kernels, net: Uint8Array[], settings: Settings) {
    this.#kernels = kernels;
    this.#settings = settings;
    this.#hasNet = settings.evaluator === "net";
    this.#nets = net.map((record) => kernels.reserve(record.length, record)) as Nets;
    const sizes = TREE_BYTES[settings.evaluator][settings.hashMb - 1];
    this.#tree = sizes.map((size) => kernels.reserve(size)) as Tree;
    this.#task = kernels.reserve(Task.size);
  }

  static async create(settings: Settings): Promise<Searcher> {
    const { module, net } = parts;
    const [instance, records] = await Promise.all([
      WebAssembly.instantiate(module),
      unpackNet(net),
    ]);
    try {
      return new Searcher(new Kernels(instance), records, settings);
    } catch (cause) {
      const message = `there is not enough memory for a Hash of ${settings.hashMb} MB`;
      throw new ShrineError("bad_option", message, { cause });
    }
  }

  /** Takes other settings, unless they need another memory. */
  adopt(settings: Settings): this | undefined {
    const { hashMb, evaluator } = this.#settings;
    if (settings.hashMb !== hashMb || settings.evaluator !== evaluator) return undefined;
    this.#settings = settings;
    return this;
  }

  /** Where the chunks fall changes nothing. `started` is by `performance.now`. */
  async search(
    request: SearchRequest,
    started: number,
    stop: AbortSignal,
    onInfo?: (result: SearchResult) => void,
  ): Promise<SearchResult> {
    const { level, seed, evaluator } = this.#settings;
    const { knowledge, moves, time, usualTime } = request;
    const elapsed = () => performance.now() - started;
    this.#kernels.setTask(this.#task, knowledge, moves, this.#nets[3], level, seed, 0, 1);
    let left = Number(this.#kernels.nodesAtLevel(level, request.nodes, Number(this.#hasNet)));
    let [chunk, nextBreath, nextInfo] = [GLANCES[evaluator], elapsed() + SLICE, FIRST_INFO];
    for (;;) {
      const [nodes, before] = [Math.min(chunk, left), elapsed()];
      const doubt = this.#run(nodes);
      const now = elapsed();
      left -= nodes;
      if (!left || now >= time || (usualTime < Infinity && now >= usualTime * doubt)) break;
      if (now >= nextBreath) {
        if (now >= nextInfo) {
          onInfo?.(this.#result(now));
          nextInfo = now + INFO;
        }
        await breathe();
        nextBreath = elapsed() + (elapsed() - now > 2 && !globalThis.document ? 40 : SLICE);
      }
      if (stop.aborted) break;
      // A browser's clock is coarse, so a chunk may seem to take no time at all.
      const speed = nodes / Math.max(now - before, CHUNK / 2);
      chunk = Math.floor(speed * Math.min(CHUNK, (time - now) / 2)) + 1;
    }
    const result = this.#result(elapsed());
    if (request.isEndless && !stop.aborted) {
      onInfo?.(result); // a low level has done all its thinking
      await new Promise((resolve) => stop.addEventListener("abort", resolve));
    }
    return result;
  }

  odds({ knowledge, row }: OddsRequest): Record<string, number> {
    const [odds, width] = [Odds.zeroed(), JOKER + 1];
    this.#kernels.expectCards(odds, knowledge);
    if (this.#hasNet) this.#kernels.inferCards(odds, knowledge, this.#nets[2]);
    const means = [...odds.means.subarray(row * width, (row + 1) * width)];
    return Object.fromEntries(
      means.flatMap((mean, card) => (mean > 0 ? [[nameOf(card), mean]] : [])),
    );
  }

  /** Returns how many times the usual share of a clock this choice deserves. */
  #run(count: number): number {
    const [space, nodes, more] = this.#tree;
    if (this.#hasNet) {
      return this.#kernels.search(this.#task, space, ...this.#nets, nodes, more, count);
    }
    this.#kernels.grow(this.#task, space, nodes, more, count);
    return 1;
  }

  #result(milliseconds: number): SearchResult {
    const [findings, [space, , candidates]] = [Findings.zeroed(), this.#tree];
    if (this.#hasNet) {
      this.#kernels.poolRollouts(findings, this.#task, space, candidates);
      this.#kernels.rankRollouts(findings, this.#task, space, ...this.#nets);
    } else {
      this.#kernels.poolPlayouts(findings, this.#task, space);
      this.#kernels.rankPlayouts(findings, this.#task);
    }
    const lines = Array.from({ length: Number(findings.count) }, (_, index): Line => {
      const line = findings.lines(index);
      const { winrate, margin, gapMargin } = line;
      const pv = Array.from(line.pv.subarray(0, Number(line.length)), spellItem);
      return { move: pv[0], winrate, margin, gapMargin, nodes: Number(line.nodes), pv };
    });
    return {
      move: lines[0].move,
      winrate: lines[0].winrate,
      lines,
      nodes: lines.reduce((sum, line) => sum + line.nodes, 0),
      seconds: milliseconds / 1000,
      turnsLeft: findings.turnsLeft < 0 ? null : findings.turnsLeft,
    };
  }
}
