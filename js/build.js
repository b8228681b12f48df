// Makes the package in build/package, from src/ and what `python -m tools.javascript` put there.

import { execSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const OUT = "build/package";
const read = (path) => readFileSync(path, "utf8");

rmSync("build", { recursive: true, force: true });
execSync("tsc", { stdio: "inherit" });

// Two files that each stand alone, so that a page with no bundler makes few requests.
await build({
  entryPoints: { "shrine-ai": "src/index.ts", worker: "src/worker.ts" },
  outdir: OUT,
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
});
await build({ entryPoints: ["src/command.ts"], outdir: OUT });

for (const name of ["shrine.wasm", "net.bin"]) cpSync(`src/generated/${name}`, `${OUT}/${name}`);
const types = new Set(["index.d.ts"]); // and all that it leads to
for (const file of types) {
  cpSync(`build/types/${file}`, `${OUT}/types/${file}`);
  for (const [, path] of read(`build/types/${file}`).matchAll(/"(\.[^"]*)\.js"/g)) {
    types.add(join(dirname(file), `${path}.d.ts`));
  }
}
cpSync("README.md", `${OUT}/README.md`);
const hashes = read("node_modules/@noble/hashes/LICENSE");
writeFileSync(`${OUT}/THIRD-PARTY.txt`, `SHAKE-256 comes from @noble/hashes.\n\n${hashes}`);

const manifest = {
  name: "shrine-ai",
  version: read("src/generated/constants.ts").match(/ VERSION = "(.*)"/)[1],
  description: "The rules of the card game Shrine and an engine for it, in WebAssembly",
  type: "module",
  engines: { node: ">=20.16" },
  bin: { "shrine-ai": "command.js" },
  types: "./types/index.d.ts",
  exports: {
    ".": { types: "./types/index.d.ts", default: "./shrine-ai.js" },
    "./worker.js": "./worker.js",
    "./shrine.wasm": "./shrine.wasm",
    "./net.bin": "./net.bin",
    "./package.json": "./package.json",
  },
};
writeFileSync(`${OUT}/package.json`, JSON.stringify(manifest, null, 2));
