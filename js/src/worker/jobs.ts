/** The worker's side of an `Engine`. */

import { messageOf, ShrineError } from "../errors.js";
import { COMPARISON, REVIEW } from "../generated/constants.js";
import type { ErrorCode } from "../generated/names.js";
import type { Workshop } from "./workshop.js";

export type Jobs = ReturnType<typeof jobsFor>;
/** With no job, which is a name and its arguments, it stops the one of that id. */
export type Order = { id: number; job?: unknown[]; wantsNews?: boolean; isStopped?: boolean };
/** Its text is JSON; or with a `code`, an error's message. */
export type Report = { id: number; text: string; isNews?: boolean; code?: ErrorCode };

/** Returns what takes the orders, and null when there will be no more. */
export function serveJobs(opening: Promise<Workshop>, post: (report: Report) => void) {
  const open = new Map<number, Order>();
  const opened = opening.catch(() => {}); // each job reports such a failure
  let queue: Promise<unknown> = opened;

  async function carryOut(order: Order, received: number): Promise<void> {
    const [id, [name, ...given]] = [order.id, order.job as [keyof Jobs]];
    const tell = (text: string) => order.wantsNews && post({ id, text, isNews: true });
    try {
      const job: CallableFunction = jobsFor(await opening, order, received, tell)[name];
      post({ id, text: await job(...given) });
    } catch (error) {
      const code = error instanceof ShrineError ? error.code : "engine_failed";
      post({ id, code, text: messageOf(error) });
    }
    open.delete(id);
  }

  return (order: Order | null) => {
    if (order?.job) {
      open.set(order.id, order);
      const received = performance.now(); // as in Python, a search's wait for its turn counts
      queue = queue.then(() => carryOut(order, received));
    } else {
      for (const it of open.values()) it.isStopped ||= !order || order.id === it.id;
      opened.then((shop) => shop?.wake());
    }
  };
}

/** Each gives JSON. */
function jobsFor(shop: Workshop, order: Order, received: number, tell: (news: string) => void) {
  const { kernels, nets } = shop;
  const heed = () => order.isStopped && kernels.stopSearch(shop.engine);
  const findings = () => kernels.putFindings(shop.findings()).text;
  async function pace() {
    await shop.pace();
    if (order.isStopped) throw new ShrineError("cancelled", "the signal has ended the work");
  }

  return {
    async search(view: Uint8Array, orders: Uint8Array, room: number) {
      kernels.beginSearch(shop.fitEngine(room), ...nets, orders, view, received);
      await shop.search(heed, () => order.wantsNews && tell(findings()));
      return findings();
    },

    odds: (view: Uint8Array, orders: Uint8Array, zone: string) =>
      kernels.putOdds(...nets, orders, view, zone).text,

    compare: (view: Uint8Array, reader: Uint8Array, move: bigint, better: bigint) =>
      kernels.borrow(COMPARISON, 0, async (work) => {
        kernels.beginComparison(work, view, move, better);
        while (kernels.stepComparison(work, ...nets) < 1) await pace();
        return kernels.putComparison(reader, work).text;
      }),

    review(whole: Uint8Array, reader: Uint8Array, nodes: number, room: number) {
      const engine = shop.fitEngine(room);
      return kernels.borrow(REVIEW, kernels.reviewRoom(whole), async (work) => {
        const game = kernels.keep(whole);
        kernels.beginReview(work, game, engine, nodes, 0);
        for (let before = 0; ; await pace()) {
          const done = kernels.stepReview(work, game, engine, ...nets);
          if (Math.floor(100 * done) > Math.floor(100 * before)) tell(`${done}`);
          if (done >= 1) return kernels.putReview(reader, work, game).text;
          before = done;
          await shop.search(heed);
        }
      });
    },
  };
}
