// Makes the package in build/package, from src/ and what `python -m tools.javascript` put there.

import { execSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const OUT = "build/package";
const read = (path) => readFileSync(path, "utf8");

rmSync("build", { recursive: true, force: true });
execSync("tsc", { stdio: "inherit" });

const common = { bundle: true, target: "es2022", minify: true, format: "esm" };
const noAddress = { "import.meta.url": "undefined" };
const worker = { ...common, entryPoints: ["src/worker/main.ts"] };
await build({ ...worker, outfile: `${OUT}/worker.js` });
const inline = await build({ ...worker, format: "iife", define: noAddress, write: false });

// The library is one file, with the compiled code, the net and its worker inside it.
const define = { WORKER_SOURCE: JSON.stringify(inline.outputFiles[0].text) };
const library = { ...common, entryPoints: ["src/index.ts"], define };
await build({ ...library, outfile: `${OUT}/shrine-ai.js` });
await build({
  ...library,
  outfile: `${OUT}/shrine-ai.cjs`,
  format: "cjs",
  define: { ...define, ...noAddress },
});
await build({ ...common, entryPoints: ["src/command.ts"], outdir: OUT, platform: "node" });

for (const name of ["shrine.wasm", "net.bin"]) cpSync(`src/generated/${name}`, `${OUT}/${name}`);
const types = new Set(["index.d.ts"]); // and all that it leads to
for (const file of types) {
  for (const to of ["types", "types/cjs"]) cpSync(`build/types/${file}`, `${OUT}/${to}/${file}`);
  for (const [, path] of read(`build/types/${file}`).matchAll(/"(\.[^"]*)\.js"/g)) {
    types.add(join(dirname(file), `${path}.d.ts`));
  }
}
writeFileSync(`${OUT}/types/cjs/package.json`, '{ "type": "commonjs" }');
cpSync("README.md", `${OUT}/README.md`);

const manifest = {
  name: "shrine-ai",
  version: read("src/generated/constants.ts").match(/ VERSION = "(.*)"/)[1],
  description: "The rules of the card game Shrine and an engine for it, in WebAssembly",
  type: "module",
  engines: { node: ">=20.16" },
  bin: { "shrine-ai": "command.js" },
  main: "./shrine-ai.cjs",
  module: "./shrine-ai.js",
  types: "./types/index.d.ts",
  exports: {
    ".": {
      require: { types: "./types/cjs/index.d.ts", default: "./shrine-ai.cjs" },
      default: { types: "./types/index.d.ts", default: "./shrine-ai.js" },
    },
    "./worker.js": "./worker.js",
    "./shrine.wasm": "./shrine.wasm",
    "./net.bin": "./net.bin",
    "./package.json": "./package.json",
  },
};
writeFileSync(`${OUT}/package.json`, JSON.stringify(manifest, null, 2));

// The guide's page, ready for a host.
const [SITE, guide] = ["../dist/site", read("../docs/web-guide.md")];
rmSync(SITE, { recursive: true, force: true });
for (const name of ["shrine-ai.js", "worker.js"])
  cpSync(`${OUT}/${name}`, `${SITE}/shrine-ai/${name}`);
writeFileSync(`${SITE}/index.html`, guide.match(/```html\n(.*?)```/s)[1]);
writeFileSync(`${SITE}/offline.js`, guide.match(/```javascript\n(.*?)```/s)[1]);
