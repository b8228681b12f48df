/** The coach's two works. Each is stepped until the share that is done is 1. */

import { ShrineError } from "../errors.js";
import { COMPARISON, REVIEW } from "../generated/constants.js";
import type { Job, Order } from "./jobs.js";
import type { Workshop } from "./workshop.js";

export async function compare(shop: Workshop, job: Job & { op: "compare" }, order: Order) {
  const { kernels, nets } = shop;
  const work = kernels.reserve(COMPARISON);
  try {
    kernels.beginComparison(work, job.view, job.move, job.better);
    while (kernels.stepComparison(work, ...nets) < 1) await pace(shop, order);
    return kernels.putComparison(job.reader, work).text;
  } finally {
    kernels.release(work);
  }
}

export async function review(
  shop: Workshop,
  job: Job & { op: "review" },
  order: Order,
  tell: (done: string) => void,
) {
  shop.fitEngine(job.room);
  const { kernels, nets, engine } = shop;
  const game = kernels.keep(job.game);
  try {
    const work = kernels.reserve(REVIEW, kernels.reviewRoom(game));
    kernels.beginReview(work, game, engine, job.nodes, 0);
    for (let before = 0; ; await pace(shop, order)) {
      const done = kernels.stepReview(work, game, engine, ...nets);
      if (Math.floor(100 * done) > Math.floor(100 * before)) tell(`${done}`);
      if (done >= 1) break;
      before = done;
      await shop.search(() => order.isStopped && kernels.stopSearch(engine));
    }
    return kernels.putReview(job.reader, work, game).text;
  } finally {
    kernels.release(game);
  }
}

async function pace(shop: Workshop, order: Order): Promise<void> {
  await shop.pace();
  if (order.isStopped) throw new ShrineError("cancelled", "the signal has ended the work");
}
