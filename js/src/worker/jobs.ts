/** The worker's side of an `Engine`. */

import { messageOf, ShrineError } from "../errors.js";
import type { ErrorCode } from "../generated/names.js";
import { compare, review } from "./coaching.js";
import type { Workshop } from "./workshop.js";

type Searching = { view: Uint8Array; orders: Uint8Array; room: number };
export type Job =
  | ({ op: "search" } & Searching)
  | ({ op: "odds"; zone: string } & Searching)
  | { op: "compare"; view: Uint8Array; reader: Uint8Array; move: bigint; better: bigint }
  | { op: "review"; game: Uint8Array; reader: Uint8Array; nodes: number; room: number };

/** With no job, it stops the one of that id. */
export type Order = { id: number; job?: Job; wantsNews?: boolean; isStopped?: boolean };

/** Its text is JSON; or with a `code`, an error's message. */
export type Report = { id: number; text: string; isNews?: boolean; code?: ErrorCode };

/** Returns what takes the orders, and null when there will be no more. */
export function serveJobs(opening: Promise<Workshop>, post: (report: Report) => void) {
  const open = new Map<number, Order>();
  let queue: Promise<unknown> = opening.catch(() => {}); // each job reports such a failure

  async function carryOut(order: Order, job: Job, received: number): Promise<string> {
    const shop = await opening;
    const { kernels, nets } = shop;
    const tell = (text: string) => order.wantsNews && post({ id: order.id, text, isNews: true });
    if (job.op === "compare") return compare(shop, job, order);
    if (job.op === "review") return review(shop, job, order, tell);
    if (job.op === "odds") return kernels.putOdds(...nets, job.orders, job.view, job.zone).text;
    const findings = () => {
      shop.gather();
      return kernels.putFindings(shop.engine).text;
    };
    shop.fitEngine(job.room);
    kernels.beginSearch(shop.engine, ...nets, job.orders, job.view, received);
    const heed = () => order.isStopped && kernels.stopSearch(shop.engine);
    await shop.search(heed, () => order.wantsNews && tell(findings()));
    return findings();
  }

  return (order: Order | null) => {
    if (!order?.job) {
      for (const it of open.values()) it.isStopped ||= !order || order.id === it.id;
      return void opening.then(
        (shop) => shop.wake(),
        () => {},
      );
    }
    // As in Python, the time that a search waits for its turn is its own.
    const [id, job, received] = [order.id, order.job, performance.now()];
    open.set(id, order);
    queue = queue.then(async () => {
      try {
        post({ id, text: await carryOut(order, job, received) });
      } catch (error) {
        const code = error instanceof ShrineError ? error.code : "engine_failed";
        post({ id, code, text: messageOf(error) });
      }
      open.delete(id);
    });
  };
}
