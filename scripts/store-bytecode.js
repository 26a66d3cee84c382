// Stores V8's bytecode beside the bundles in a folder. Reading bytecode takes time too, so each
// first does some usual work, and only the functions that it called are stored.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

// The command would object to flags that npm kept for itself from the one that started this build.
for (const name of Object.keys(process.env)) if (name.startsWith("npm_")) delete process.env[name];

const folder = resolve(process.argv[2]);
const requireBundled = createRequire(`${folder}/`);

const series = { rule: "B3/S23", boundary: "dead", rows: 100, cols: 100, chance: 0.1 };
const batch = { spec: { generations: [1000], seed: 1 }, ranges: [{ series, first: 1, count: 32 }] };
await requireBundled("./worker.cjs").default({
  batch,
  memory: new ArrayBuffer(2 ** 16),
  modules: [],
});

const { execute } = requireBundled("./command.cjs");
const out = mkdtempSync(`${folder}/sweep-`);
// These are short enough to need no worker, which would be looked for in dist/.
await execute([..."sweep --sizes 16,24,32 --generations 100 --out".split(" "), out]);
await execute("run --pattern gosper-gun --generations 1e9".split(" "));
rmSync(out, { recursive: true });

for (const [file, script] of requireBundled("./load-bundle.cjs").scripts)
  writeFileSync(file, script.createCachedData());
