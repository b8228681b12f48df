import type { Parts } from "../core/loading.js";
import type { ErrorCode } from "../generated/constants.js";
import type { OddsRequest, SearchRequest, Settings } from "./requests.js";
import type { SearchResult } from "./searcher.js";

/** The first message to a worker. With no settings, it is to speak UGI. */
export interface Opening extends Parts {
  settings?: Settings;
}

export type Job = { search: SearchRequest; wantsInfo: boolean } | { odds: OddsRequest };
export type Order = { id: number; isStopped?: boolean } & (Job | { stop: true });

export type Report = { id: number } & (
  | { info: SearchResult }
  | { answer: unknown }
  | { code: ErrorCode; message: string }
);
