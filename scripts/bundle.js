// Bundling with esbuild, for the browser and for Node.
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

/**
 * Bundles, and writes the notices that the bundled libraries' licences ask for.
 * @type {(notices: string, options: import("esbuild").BuildOptions) => Promise<void>}
 */
export async function bundle(notices, options) {
  const { metafile } = await build({
    ...options,
    bundle: true,
    minify: true,
    metafile: true,
    target: "es2022",
    logLevel: "warning",
  });
  const libraries = new Set(
    Object.keys(metafile.inputs).flatMap(
      (file) => /.*node_modules\/(?:@.+?\/)?[^/]+/.exec(file) ?? [],
    ),
  );
  const texts = [...libraries].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map(
        (file) =>
          `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`,
      ),
  );
  writeFileSync(notices, texts.join("\n\n"));
}

/** @type {import("esbuild").BuildOptions} */
const FOR_NODE = {
  platform: "node",
  format: "cjs",
  // load-bundle.cjs calls this function.
  banner: { js: '(function (module, require, bundleUrl) { "use strict";' },
  footer: { js: "})" },
  define: { "import.meta.url": "bundleUrl" },
  // Stored bytecode cannot use import(). What is imported on demand is still only run on demand.
  supported: { "dynamic-import": false },
  // These find files beside themselves, or are seldom needed.
  external: ["@resvg/resvg-js", "yaml", "papaparse"],
  alias: {
    "string-width": "./scripts/stand-ins/string-width.js",
    "vega-canvas": "./scripts/stand-ins/vega-canvas.js",
  },
};

/** These are larger than all the rest, so each has a bundle that is read only for a chart. */
export const APART = ["vega", "vega-lite"];

/** @type {import("esbuild").Plugin} */
const LEAVE_APART = {
  name: "leave-apart",
  setup: (bundler) =>
    bundler.onResolve({ filter: new RegExp(`^(${APART.join("|")})$`) }, ({ kind, path }) =>
      kind === "entry-point" ? undefined : { path: `./${path}.cjs`, external: true },
    ),
};

/**
 * Writes a bundle for Node, and `name`.cjs, which loads it.
 * @type {(folder: string, name: string, entry: string) => Promise<void>}
 */
export async function bundleForNode(folder, name, entry) {
  const outfile = `${folder}/${name}.js`;
  const options = { ...FOR_NODE, entryPoints: [entry], outfile, plugins: [LEAVE_APART] };
  await bundle(`${folder}/${name}-licenses.txt`, options);
  const text = readFileSync(outfile, "utf8");
  const file = `${name}-${createHash("sha256").update(text).digest("hex").slice(0, 12)}.js`;
  renameSync(outfile, `${folder}/${file}`);
  copyFileSync("scripts/load-bundle.cjs", `${folder}/load-bundle.cjs`);
  const loader = `module.exports = require("./load-bundle.cjs").load("${file}");\n`;
  writeFileSync(`${folder}/${name}.cjs`, loader);
}
