import { ShrineError } from "../errors.js";
import { MOST_HASH_MB, NODES, ORDERS } from "../generated/constants.js";
import { kernels } from "../host/loading.js";
import { connect } from "../host/workers.js";
import { json } from "../kernels/blocks.js";
import type { Jobs, Report } from "../worker/jobs.js";
import { asCount, asWord, given } from "./checks.js";
import { blockOf, codeOf, type Game, parseMove, shownOf } from "./game.js";
import type * as T from "./types.js";
import { Words } from "./words.js";

type Job = { [Name in keyof Jobs]: [Name, ...Parameters<Jobs[Name]>] }[keyof Jobs];

/**
 * Chooses moves and judges them, in a worker. Except for a review, that is sent what the mover
 * sees and nothing else. It keeps nothing from call to call. Calls that overlap take turns.
 */
export class Engine {
  /** @internal Not a private member, which no proxy could reach. */
  readonly inner: () => ReturnType<typeof openLine> & { settings: string };

  constructor(options: T.EngineOptions = {}) {
    const named = given(options, "level seed hashMb moveOverhead evaluator");
    const settings = named.map(([name, it]) => `${name.replace("Mb", "")} ${asWord(it)}`).join(" ");
    if (Number(options.hashMb) > MOST_HASH_MB) {
      throw new ShrineError("bad_option", `Hash must be ${MOST_HASH_MB} at most`);
    }
    ordersOf(settings);
    const inner = { settings, ...openLine() };
    this.inner = () => inner;
  }

  /** Searches a dealt game from its mover's view, or a told game with all that it shows. */
  async search(game: Game, options: T.SearchOptions = {}): Promise<T.SearchResult> {
    const { signal, onInfo, infinite, moves, ...numbers } = options;
    const limits = given(numbers, "nodes movetime depth clock increment", "bad_search");
    if (infinite && !signal && limits.every(([name]) => name === "increment")) {
      throw new ShrineError("bad_search", "an infinite search needs a `signal`");
    }
    const words = [this.inner().settings, ...limits.flat().map(asDecimal)];
    if (infinite) words.push("infinite");
    if (moves != null) words.push("searchmoves", ...[moves].flat().map((it) => parseMove(it).move));
    return this.inner().ask(
      ["search", shownOf(game), ...ordersOf(words.join(" "))],
      signal,
      onInfo,
    );
  }

  /** How many of each card the mover expects in the other "hand", the "deck" or "buried". */
  async odds(game: Game, zone: T.HiddenZone): Promise<Record<string, number>> {
    const { settings, ask } = this.inner();
    return ask(["odds", shownOf(game), ordersOf(settings)[0], `${zone}`]);
  }

  /** Why `better` is better than `move`, by what the mover sees. It takes your word that it is. */
  async compare(game: Game, move: T.Move, better: T.Move, options: T.CompareOptions = {}) {
    given(options, "words signal");
    const [view, reader] = [shownOf(game), (options.words ?? new Words(game.mover)).reader()];
    const job: Job = ["compare", view, reader, codeOf(move), codeOf(better)];
    return this.inner().ask<T.Comparison>(job, options.signal);
  }

  /** The mistakes and the luck of a game that shows every card. */
  async review(game: Game, options: T.ReviewOptions = {}): Promise<T.Review> {
    given(options, "nodes words signal onProgress");
    const nodes = asCount(options.nodes ?? NODES, "nodes", "bad_search");
    const [, room] = ordersOf(this.inner().settings);
    const reader = (options.words ?? new Words()).reader();
    const job: Job = ["review", blockOf(game), reader, nodes, room];
    return this.inner().ask(job, options.signal, options.onProgress);
  }

  /** Ends the worker. Whatever still waits for it is rejected with the code "cancelled". */
  close(): void {
    this.inner().close();
  }
}

/** Starts an engine that speaks UGI in a worker. `onLine` gets each line of its replies. */
export function startUgi(onLine: (line: string) => void): T.Ugi {
  const line = connect("ugi", onLine, (error) => onLine(`info string error: ${error.message}`));
  return { send: (text) => line.post(String(text)), close: line.close };
}

/** With no exponent, which the compiled code does not read. */
function asDecimal(value: unknown): string {
  if (typeof value !== "number") return asWord(value);
  const bounded = Math.max(Math.min(value, 1e15), -1);
  return Number.isInteger(bounded) ? `${bounded}` : bounded.toFixed(6);
}

function ordersOf(text: string): [orders: Uint8Array, room: number] {
  const orders = new Uint8Array(ORDERS);
  return [orders, Number(kernels().parseOrders(orders, text).value)];
}

function openLine() {
  const waiters = new Map<number, (report: Report | ShrineError) => void>();
  const line = connect<Report>("engine", (report) => waiters.get(report.id)?.(report), shutDown);
  let [lastId, end]: [number, ShrineError?] = [0];
  line.hold(false);

  function shutDown(error: ShrineError) {
    end ??= error;
    line.close();
    for (const waiter of waiters.values()) waiter(end);
  }

  async function ask<R>(job: Job, signal?: AbortSignal, onNews?: (news: never) => void) {
    if (end) throw end;
    const id = ++lastId;
    const stop = () => line.post({ id });
    signal?.addEventListener("abort", stop);
    try {
      return await new Promise<R>((resolve, reject) => {
        waiters.set(id, (report) => {
          if (report instanceof ShrineError) return reject(report);
          if (report.code) return reject(new ShrineError(report.code, report.text));
          try {
            (report.isNews ? onNews : resolve)?.(json(report) as never);
          } catch (error) {
            stop();
            reject(error);
          }
        });
        line.hold(true);
        line.post({ id, job, wantsNews: Boolean(onNews), isStopped: Boolean(signal?.aborted) });
      });
    } finally {
      signal?.removeEventListener("abort", stop);
      waiters.delete(id);
      line.hold(waiters.size > 0);
    }
  }

  return { ask, close: () => shutDown(new ShrineError("cancelled", "the engine is closed")) };
}
