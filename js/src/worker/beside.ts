import { compile, readFile } from "../host/files.js";
import type { Parts } from "./serve.js";

/** For the command and the bare worker. Bundlers find the files by this very form of words. */
export async function partsBeside(): Promise<Parts> {
  const [module, net] = await Promise.all([
    readFile("shrine.wasm", new URL("./shrine.wasm", import.meta.url)).then(compile),
    readFile("net.bin", new URL("./net.bin", import.meta.url)),
  ]);
  return { module, net };
}
