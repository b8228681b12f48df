import type { ErrorCode } from "../generated/constants.js";
import type { OddsRequest, SearchRequest } from "./requests.js";
import type { SearchResult } from "./searcher.js";

export type Job = { search: SearchRequest; wantsInfo: boolean } | { odds: OddsRequest };
export type Order = { id: number; isStopped?: boolean } & (Job | { stop: true });

export type Report = { id: number } & (
  | { info: SearchResult }
  | { answer: unknown }
  | { code: ErrorCode; message: string }
);
