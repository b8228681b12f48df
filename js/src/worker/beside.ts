import type { Source } from "../api/types.js";
import { compile, readFile } from "../host/files.js";
import { Workshop } from "./workshop.js";

/** For the command and the bare worker. Bundlers find the files by this very form of words. */
export async function openBeside(read = (address: URL): Source => address): Promise<Workshop> {
  const [module, net] = await Promise.all([
    readFile("shrine.wasm", read(new URL("./shrine.wasm", import.meta.url))).then(compile),
    readFile("net.bin", read(new URL("./net.bin", import.meta.url))),
  ]);
  return Workshop.open({ module, net });
}
