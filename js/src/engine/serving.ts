import { messageOf, ShrineError } from "../errors.js";
import type { Job, Order, Report } from "./messages.js";
import type { Settings } from "./requests.js";
import { Searcher, type SearchResult } from "./searcher.js";

/** The worker's side of an `Engine`. Returns what takes its orders. */
export function serveEngine(
  loading: Promise<void>,
  settings: Settings,
  post: (report: Report) => void,
  closed: AbortSignal,
): (order: Order) => void {
  const ready = loading.then(() => Searcher.create(settings));
  const stops = new Map<number, AbortController>();
  closed.addEventListener("abort", () => {
    for (const stop of stops.values()) stop.abort();
  });
  let queue: Promise<unknown> = ready.catch(() => {}); // each job reports such a failure

  async function carryOut(id: number, job: Job, received: number, stop: AbortSignal) {
    try {
      const searcher = await ready;
      if ("odds" in job) return post({ id, answer: searcher.odds(job.odds) });
      const onInfo = job.wantsInfo ? (info: SearchResult) => post({ id, info }) : undefined;
      post({ id, answer: await searcher.search(job.search, received, stop, onInfo) });
    } catch (error) {
      const code = error instanceof ShrineError ? error.code : "engine_failed";
      post({ id, code, message: messageOf(error) });
    } finally {
      stops.delete(id);
    }
  }

  return (order) => {
    if ("stop" in order) return stops.get(order.id)?.abort();
    const stop = new AbortController();
    if (order.isStopped) stop.abort();
    stops.set(order.id, stop);
    // As in Python, the time that a search waits for its turn is its own.
    const received = performance.now();
    queue = queue.then(() => carryOut(order.id, order, received, stop.signal));
  };
}
