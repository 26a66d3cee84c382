// @module-tag long
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { FEW_ADDRESSES } from "../../src/sweep/threads/addresses.js";
import { MAIN, ROOT, scratch } from "../support/cli.js";
import { underAddressLimit, withAddressLimit } from "../support/resources.js";
import { freshOutputs, holdsTrials, outputs, until } from "../support/sweeps.js";

const limited = (line, folder = scratch()) => underAddressLimit([MAIN, ...line.split(" ")], folder);

describe.runIf(process.platform === "linux")("under ulimit -v", () => {
  test.each([2, 1024])("a sweep with %d workers gives the usual bytes", (workers) => {
    const line = "sweep --sizes 30,400 --chances 0.3 --boundaries dead,plane --generations 200";
    const folder = scratch();
    expect(limited(`${line} --workers ${workers}`, folder)).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(outputs(folder)).toEqual(freshOutputs(line));
  });

  test("run works, and an error keeps its status", () => {
    expect(limited("run --pattern acorn --generations 5206").stdout).toContain("population 633");
    expect(limited("run --pattern acron").status).toBe(2);
  });

  test.each([
    ["SIGINT", [130, null], "run the same command again"],
    ["SIGTERM", [143, null], "run the same command again"],
    ["SIGKILL", [null, "SIGKILL"], ""],
  ] as const)("%s ends the relaunched sweep too", async (signal, end, message) => {
    const cwd = scratch();
    const line = "sweep --name s --sizes 8 --trials 2000000 --workers 2";
    const child = spawn("sh", withAddressLimit([MAIN, ...line.split(" ")]), { cwd });
    onTestFinished(() => void child.kill("SIGKILL"));
    await until(() => holdsTrials(join(cwd, "results/s.journal")));
    child.kill(signal);
    // The pipe stays open for as long as either process lives.
    const [stderr, ended] = await Promise.all([text(child.stderr), once(child, "close")]);
    expect([ended, stderr]).toEqual([end, expect.stringContaining(message)]);
    expect(Object.keys(outputs(cwd))).not.toContain("results/s.csv");
  });

  test("the library works with the flag, and without it works or names the flag", () => {
    const program = `
      const { sweep } = await import("${pathToFileURL(join(ROOT, "dist/index.js")).href}");
      console.log(await sweep({ sizes: 8, chart: false }).then(() => "done", String));`;
    const run = (...flags) =>
      underAddressLimit([...flags, "--input-type=module", "-e", program], scratch()).stdout;
    expect(run(FEW_ADDRESSES)).toBe("done\n");
    // Later versions of Node notice the limit by themselves.
    expect(run()).toMatch(new RegExp(`^done|${FEW_ADDRESSES}`));
  });
});
