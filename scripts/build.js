// Compiles src/ into the folder that ready.js names, which then moves the files into dist/.
// Run it through npm, which puts the installed tools on the path.
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { APART, bundle, bundleForNode } from "./bundle.js";

const draft = process.argv[2];
const { status } = spawnSync(`tsc --outDir ${draft}`, { stdio: "inherit", shell: true });
if (status !== 0) process.exit(1);
chmodSync(`${draft}/cli/main.js`, 0o755);

/** @type {{ writeKernelFiles: (root: string) => void }} */
const { writeKernelFiles } = await import(
  pathToFileURL(`${draft}/sweep/threads/kernel-files.js`).href
);
writeKernelFiles(draft);

// The library stays as compiled. The command and the worker are bundled, because finding and
// linking hundreds of modules would take longer than a small sweep does.
await bundleForNode(`${draft}/bundles`, "command", "src/cli/dispatch.ts");
await bundleForNode(`${draft}/bundles`, "worker", "src/sweep/threads/worker.ts");
await bundleForNode(`${draft}/bundles`, "compiler", "src/sweep/threads/compile-kernels.ts");
for (const library of APART) await bundleForNode(`${draft}/bundles`, library, library);
// The worker looks for the kernels beside itself.
cpSync(`${draft}/sweep/threads/kernels`, `${draft}/bundles/kernels`, { recursive: true });
execFileSync(
  process.execPath,
  [...process.execArgv, "scripts/store-bytecode.js", `${draft}/bundles`],
  {
    stdio: ["ignore", "ignore", "inherit"],
  },
);

await bundle(`${draft}/web/page/licenses.txt`, {
  entryPoints: ["index.html", "icon.svg", "style.css", "main.ts"].map(
    (file) => `src/web/page/${file}`,
  ),
  outdir: `${draft}/web/page`,
  entryNames: "[name]",
  // Browsers run no modules from a disk, so the page and its workers are one plain script.
  format: "iife",
  define: {
    LIFESWEEP_VERSION: JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version),
  },
  loader: { ".html": "copy", ".svg": "copy" },
});
