/** A line to the code of worker/serve.ts, wherever that may run. */

import { ShrineError } from "../errors.js";
import { STAMP } from "../generated/constants.js";
import { type Opening, serve } from "../worker/serve.js";
import { PATIENCE } from "./files.js";
import { loaded } from "./loading.js";
import { type Builtin, builtin, pathOf } from "./platform.js";

declare const WORKER_SOURCE: string; // build.js puts in the text of worker.js

/** While it is held, it keeps a Node process alive. */
export type Line = { post(message: unknown): void; hold(isHeld: boolean): void; close(): void };

/** It throws where a worker is forbidden outright. Other failures come later. */
type Way = (ears: Ears) => Line;
type Ears = { hear(message: unknown): void; fail(reason: string): void };

const SHORT_PATIENCE = 5000; // ms for a file that can be done without
const ENDED = "it has ended";
const failedWays = new Set<Way>();
const blobs: Record<string, string> = {};

/** Tries each way in turn. What is posted before one has answered is posted again to the next. */
export function connect<Report>(
  role: Opening["role"],
  onReport: (report: Report) => void,
  onFailure: (error: ShrineError) => void,
): Line {
  const { parts, worker, timeout } = loaded();
  const named: Way = (ears) => fromAddress(ears, worker as string);
  const ways = worker ? [named] : usualWays().filter((it) => !failedWays.has(it));
  let backlog: unknown[] | undefined = [{ ...parts, role }];
  let [line, isHeld]: [Line | undefined, boolean] = [undefined, true];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function close() {
    clearTimeout(timer);
    line?.close();
    line = undefined;
  }

  function tryNext(): void {
    const way = ways.shift() ?? onThisThread;
    let mine: Line;
    const fail = (reason: string) => {
      if (line !== mine) return;
      close();
      if (backlog && !worker && way !== onThisThread) {
        failedWays.add(way);
        return tryNext();
      }
      if (!backlog && role === "ugi" && reason === ENDED) return; // after `quit`
      const name = worker ? `the worker ${worker}` : "the worker";
      onFailure(new ShrineError("engine_failed", `cannot run ${name}: ${reason}`));
    };
    const hear = (message: unknown) => {
      if (line !== mine) return;
      if (!backlog) return onReport(message as Report);
      if (message !== STAMP) return fail("it is from another release than shrine-ai.js");
      clearTimeout(timer);
      backlog = undefined;
    };
    try {
      line = mine = way({ hear, fail });
      for (const message of backlog ?? []) line.post(message);
    } catch {
      close();
      tryNext();
      return;
    }
    line.hold(isHeld);
    const patience = worker ? timeout : way === beside ? SHORT_PATIENCE : PATIENCE;
    timer = setTimeout(fail, patience, `it is empty, or its server was silent for ${patience} ms`);
    timer.unref?.();
  }

  tryNext();
  return {
    post(message) {
      backlog?.push(message);
      line?.post(message);
    },
    hold(value) {
      isHeld = value;
      line?.hold(value);
    },
    close,
  };
}

/** A policy may forbid `blob:`, so the file comes first wherever it is known to have been put. */
function usualWays(): Way[] {
  if (builtin) return [fromSource];
  try {
    const file = fileBeside();
    const isThere = import.meta.url?.endsWith("/shrine-ai.js") || !file.href.endsWith("/worker.js");
    return isThere && file.origin === location.origin ? [beside, fromSource] : [fromSource, beside];
  } catch {
    return [fromSource]; // a bundler has taken this script's address away
  }
}

// Bundlers find the file by this very form of words, and give it a new name.
const fileBeside = () => new URL("./worker.js", import.meta.url);
const beside: Way = (ears) => fromAddress(ears, fileBeside());
const fromSource: Way = (ears) =>
  builtin ? inNode(ears, builtin, WORKER_SOURCE, true) : onTheWeb(ears, blobOf(WORKER_SOURCE));

function fromAddress(ears: Ears, address: string | URL): Line {
  if (builtin) return inNode(ears, builtin, pathOf(builtin, address), false);
  const { href, origin } = new URL(address, location.href);
  // A worker must start from the page's own origin, but it may then import from a CDN.
  const start = origin === location.origin ? href : blobOf(`import ${JSON.stringify(href)};`);
  return onTheWeb(ears, start, "module");
}

function blobOf(source: string): string {
  blobs[source] ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return blobs[source];
}

function onTheWeb({ hear, fail }: Ears, address: string, type?: WorkerType): Line {
  const worker = new Worker(address, { type });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    fail(event.message || "it is missing, or no JavaScript, or the policy's worker-src omits it");
  };
  return { post: (it) => worker.postMessage(it), hold() {}, close: () => worker.terminate() };
}

function inNode({ hear, fail }: Ears, node: Builtin, script: string, isSource: boolean): Line {
  // It would inherit flags such as --input-type.
  const worker = new (node("node:worker_threads").Worker)(script, { eval: isSource, execArgv: [] });
  worker.on("message", hear).on("error", (error) => fail(`${error}`));
  worker.on("exit", () => fail(ENDED));
  const hold = (isHeld: boolean) => (isHeld ? worker.ref() : worker.unref());
  return { post: (it) => worker.postMessage(it), hold, close: () => worker.terminate() };
}

/** The work comes in slices, so the page still answers. */
const onThisThread: Way = ({ hear }) => {
  const later = (job: () => void) => void Promise.resolve().then(job);
  const reply = (message: unknown) => later(() => hear(message));
  let receive: (message: unknown) => void = (opening) => {
    receive = serve(opening as Opening, reply, () => {});
  };
  const post = (message: unknown) => later(() => receive(message));
  return { post, hold() {}, close: () => post(null) };
};
