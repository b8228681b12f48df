import { ShrineError } from "../errors.js";
import type { Game } from "../game/game.js";
import { connect, type Line } from "../host/workers.js";
import type { Job, Report } from "./messages.js";
import {
  type EngineOptions,
  type HiddenZone,
  type Limits,
  oddsRequest,
  readSettings,
  type Settings,
  searchRequest,
} from "./requests.js";
import type { SearchResult } from "./searcher.js";

export interface SearchOptions extends Limits {
  /** Ends the search, which then resolves with its best move so far. */
  signal?: AbortSignal;
  /** Gets the result so far, about twice a second. */
  onInfo?: (result: SearchResult) => void;
}

interface Waiter {
  resolve(answer: unknown): void;
  reject(error: unknown): void;
  onInfo: SearchOptions["onInfo"];
}

/**
 * Chooses moves, in a worker that is sent what the mover sees and nothing else. It keeps nothing
 * from search to search. Calls that overlap take turns.
 */
export class Engine {
  readonly #settings: Settings;
  readonly #worker: Line;
  readonly #waiters = new Map<number, Waiter>();
  #lastId = 0;
  #end: ShrineError | undefined;

  constructor(options: EngineOptions = {}) {
    this.#settings = readSettings(options);
    this.#worker = connect<Report>(
      this.#settings,
      (it) => this.#receive(it),
      (it) => this.#shutDown(it),
    );
    this.#worker.hold(false);
  }

  /** Searches a dealt game from its mover's view, or a told game with all that it shows. */
  async search(game: Game, options: SearchOptions = {}): Promise<SearchResult> {
    const { signal, onInfo, ...limits } = options;
    const search = searchRequest(game, limits, this.#settings);
    if (search.isEndless && !signal) {
      throw new ShrineError("bad_search", "an infinite search needs a `signal`");
    }
    return this.#ask({ search, wantsInfo: Boolean(onInfo) }, signal, onInfo);
  }

  /** How many of each card the mover expects in the other "hand", the "deck" or "buried". */
  async odds(game: Game, zone: HiddenZone): Promise<Record<string, number>> {
    return this.#ask({ odds: oddsRequest(game, zone) });
  }

  /** Ends the worker. Whatever still waits for it is rejected with the code "cancelled". */
  close(): void {
    this.#shutDown(new ShrineError("cancelled", "the engine is closed"));
  }

  async #ask<T>(job: Job, signal?: AbortSignal, onInfo?: Waiter["onInfo"]): Promise<T> {
    if (this.#end) throw this.#end;
    const id = ++this.#lastId;
    const stop = () => this.#worker.post({ id, stop: true });
    signal?.addEventListener("abort", stop);
    try {
      return await new Promise<T>((resolve, reject) => {
        this.#waiters.set(id, { resolve, reject, onInfo });
        this.#worker.hold(true);
        this.#worker.post({ id, ...job, isStopped: signal?.aborted });
      });
    } finally {
      signal?.removeEventListener("abort", stop);
      this.#waiters.delete(id);
      this.#worker.hold(this.#waiters.size > 0);
    }
  }

  #receive(report: Report): void {
    const waiter = this.#waiters.get(report.id);
    if ("answer" in report) waiter?.resolve(report.answer);
    else if ("code" in report) waiter?.reject(new ShrineError(report.code, report.message));
    else {
      try {
        waiter?.onInfo?.(report.info);
      } catch (error) {
        this.#worker.post({ id: report.id, stop: true });
        waiter?.reject(error);
      }
    }
  }

  #shutDown(end: ShrineError): void {
    this.#end ??= end;
    this.#worker.close();
    for (const waiter of this.#waiters.values()) waiter.reject(this.#end);
  }
}
