/** What runs in a worker, or in its place. */

import { STAMP } from "../generated/constants.js";
import { serveJobs } from "./jobs.js";
import { speakUgi } from "./ugi.js";
import { type Parts, Workshop } from "./workshop.js";

export type Opening = Parts & { role: "engine" | "ugi" };

/** Answers with the stamp of the release. Returns what takes the messages, and null at the end. */
export function serve(opening: Opening, post: (message: unknown) => void, end: () => void) {
  post(STAMP);
  const shop = Workshop.open(opening);
  if (opening.role === "engine") return serveJobs(shop, post) as (message: unknown) => void;
  const hear = speakUgi(shop, post, end);
  return (lines: unknown) => hear(String(lines ?? "quit"));
}
