// Makes the package in build/package, from src/ and what `python -m tools.javascript` put there.

import { execSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const OUT = "build/package";
const read = (path) => readFileSync(path, "utf8");

rmSync("build", { recursive: true, force: true });
execSync("tsc", { stdio: "inherit" });

// Each file stands alone, so that a page with no bundler makes few requests.
const bundle = (platform, entryPoints, options) =>
  build({
    entryPoints,
    outdir: OUT,
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    alias: { "#platform": `./src/platform/${platform}.ts` },
    ...options,
  });
await bundle("web", { "shrine-ai": "src/index.ts", worker: "src/worker.ts" });
await bundle(
  "node",
  { "shrine-ai.node": "src/index.ts", "worker.node": "src/worker.ts", command: "src/command.ts" },
  { platform: "node", splitting: true, chunkNames: "shared-[hash].node" },
);

for (const name of ["shrine.wasm", "net.bin"]) cpSync(`src/generated/${name}`, `${OUT}/${name}`);
cpSync("build/types", `${OUT}/types`, { recursive: true });
cpSync("README.md", `${OUT}/README.md`);
const hashes = read("node_modules/@noble/hashes/LICENSE");
writeFileSync(`${OUT}/THIRD-PARTY.txt`, `SHAKE-256 comes from @noble/hashes.\n\n${hashes}`);

const manifest = {
  name: "shrine-ai",
  version: read("src/generated/constants.ts").match(/ VERSION = "(.*)"/)[1],
  description: "The rules of the card game Shrine and an engine for it, in WebAssembly",
  type: "module",
  engines: { node: ">=20" },
  bin: { "shrine-ai": "command.js" },
  types: "./types/index.d.ts",
  exports: {
    ".": { types: "./types/index.d.ts", node: "./shrine-ai.node.js", default: "./shrine-ai.js" },
    "./worker.js": { node: "./worker.node.js", default: "./worker.js" },
    "./shrine.wasm": "./shrine.wasm",
    "./net.bin": "./net.bin",
    "./package.json": "./package.json",
  },
};
writeFileSync(`${OUT}/package.json`, JSON.stringify(manifest, null, 2));
