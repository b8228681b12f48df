import { node } from "./node.js";
import { web } from "./web.js";

export const platform = globalThis.process?.versions?.node ? node : web;
