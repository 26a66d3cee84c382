import { cpSync, symlinkSync, truncateSync, readdirSync } from "node:fs";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, lifesweep, scratch } from "../support/cli.js";
import { preloading } from "../support/resources.js";
import { freshOutputs, outputs } from "../support/sweeps.js";

const LINE = "sweep --sizes 4 --chances 0.5 --trials 3000";

/** Names each bundle as it is loaded, and says whether V8 took its bytecode. */
const announcingBundles = () => ({
  ...process.env,
  ...preloading(`const vm = require("node:vm");
    vm.Script = class extends vm.Script {
      constructor(text, options) {
        super(text, options);
        const name = /([\\w-]+)-\\w+\\.js$/.exec(options.filename)[1];
        require("node:fs").writeSync(2, name + " " + (this.cachedDataRejected === false) + "\\n");
      }
    };`),
});
const loaded = ({ stderr }) => stderr.trim().split("\n").sort();

test("a sweep runs from stored bytecode, and loads Vega only for a chart", () => {
  const run = (line) => loaded(lifesweep(line, scratch(), { env: announcingBundles() }));
  expect(run(LINE)).toEqual(["command true", "vega true", "vega-lite true", "worker true"]);
  expect(run(`${LINE} --no-chart`)).toEqual(["command true", "worker true"]);
});

test("importing the library loads no Vega", () => {
  const program = `
    const session = new (require("node:inspector").Session)();
    session.connect();
    session.on("Debugger.scriptParsed", ({ params }) => console.log(params.url));
    import("lifesweep").then(() => session.post("Debugger.enable"));`;
  const { stdout } = spawnSync(process.execPath, ["-e", program], { cwd: ROOT, encoding: "utf8" });
  expect(stdout).toContain("dist/index.js");
  expect(stdout).not.toContain("node_modules/vega");
});

test("bytecode that is missing or cut short is done without", () => {
  const [copy, folder] = [scratch(), scratch()];
  const filter = (path) => !/command-.*bytecode$/.test(path);
  for (const part of [
    "package.json",
    "dist/cli/main.js",
    "dist/sweep/threads/addresses.js",
    "dist/bundles",
  ]) {
    cpSync(join(ROOT, part), join(copy, part), { recursive: true, filter });
  }
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
  for (const file of readdirSync(join(copy, "dist/bundles"))) {
    if (file.endsWith(".bytecode")) truncateSync(join(copy, "dist/bundles", file), 100_000);
  }
  const ran = spawnSync(process.execPath, [join(copy, "dist/cli/main.js"), ...LINE.split(" ")], {
    cwd: folder,
    env: announcingBundles(),
    encoding: "utf8",
  });
  expect(loaded(ran)).toEqual(["command false", "vega false", "vega-lite false", "worker false"]);
  expect(outputs(folder)).toEqual(freshOutputs(LINE));
});
