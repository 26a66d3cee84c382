// --engine, as a user meets it. Every sweep here has a cache of its own.
import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  readFileSync,
  readdirSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sweep } from "#dist/index.js";
import { MAIN, lifesweep, scratch, startLifesweep } from "../support/cli.js";
import { findProgram } from "../support/programs.js";
import { freshOutputs, outputs, resultText, succeed } from "../support/sweeps.js";

const gcc = findProgram("gcc");

const SHORT = "sweep --name a --no-chart --sizes 30 --chances 0.4 --trials 40 --generations 200";
/** Planned as a few seconds, and as a minute. These soups die at once, so both take far less. */
const MIDDLING = "sweep --name a --no-chart --workers 1 --sizes 200 --chances 1 --trials 3000";
const LONG = MIDDLING.replace("3000", "6000 --generations 5000");

const environment = (CC, cache) => ({ env: { ...process.env, CC, XDG_CACHE_HOME: cache } });
const engineOf = (folder) => JSON.parse(resultText(folder, "a.json")).engine;
const kernelFolder = (cache) => join(cache, "lifesweep", "kernels");
const kernelsIn = (cache) =>
  existsSync(kernelFolder(cache)) ? readdirSync(kernelFolder(cache)).sort() : [];

/** Runs a sweep that must succeed with the files that WebAssembly writes, and gives its engine. */
function engineUsed(line, flags, compiler, cache) {
  const folder = scratch();
  const { status, stderr } = lifesweep(
    `${line} ${flags}`.trim(),
    folder,
    environment(compiler, cache),
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(outputs(folder)).toEqual(freshOutputs(`${line} --engine wasm`));
  return engineOf(folder);
}

function refusal(compiler, cache) {
  const folder = scratch();
  const { status, stderr } = lifesweep(
    `${SHORT} --engine native`,
    folder,
    environment(compiler, cache),
  );
  expect([status, outputs(folder)]).toEqual([2, {}]);
  return stderr;
}

/** A compiler that notes each use in its `log`, and then runs a line of shell. */
function wrapper(line = `exec ${gcc} "$@"`) {
  const [path, log] = ["cc", "log"].map((name) => join(scratch(), name));
  writeFileSync(log, "");
  writeFileSync(path, `#!/bin/sh\necho "$*" >> ${log}\n${line}\n`, { mode: 0o755 });
  return { path, uses: () => readFileSync(log, "utf8").split("\n").filter(Boolean) };
}

test("an unknown engine is refused, with the choices", () => {
  const { status, stderr } = lifesweep(`${SHORT} --engine gpu`, scratch());
  expect(status).toBe(2);
  expect(stderr).toContain('--engine: "gpu" is not an engine. Choose auto, wasm or native.');
});

test("without a compiler, auto falls back and native says why it cannot", () => {
  const cache = scratch();
  expect(engineUsed(MIDDLING, "", "no-such-cc", cache)).toBe("wasm");
  expect(refusal("no-such-cc", cache)).toMatch(
    /--engine: native cannot be used, because the(re is no| C compiler no-such-cc was not found)/,
  );
  expect(readdirSync(cache)).toEqual([]);
});

test("the engine is no part of the spec, and an experiment file may choose it", () => {
  const folder = scratch();
  writeFileSync(join(folder, "native.yaml"), "engine: native\n");
  succeed(SHORT, folder);
  const manifest = JSON.parse(resultText(folder, "a.json"));
  expect(manifest.engine).toBe("wasm");
  expect(JSON.stringify([manifest.spec, manifest.command])).not.toMatch(/engine|wasm/);
  const fromFile = SHORT.replace("sweep", "sweep native.yaml");
  expect(succeed(fromFile, folder).status).toBe("already finished");
  expect(lifesweep(`${fromFile} --settle`, folder).stderr).toMatch(
    /native\.yaml.*native cannot be used/,
  );
});

test("the library takes the engine as an option", async () => {
  const options = { sizes: 8, trials: 1, chart: false, out: scratch(), name: "a" };
  await expect(sweep({ ...options, engine: "native" })).rejects.toThrow(/native cannot be used/);
  await sweep({ ...options, engine: "wasm" });
  expect(engineOf(options.out)).toBe("wasm");
});

test("a script for a cluster passes the engine on", () => {
  const { stdout } = lifesweep(`${SHORT} --engine native --slurm 2 --print-script`, scratch());
  expect(stdout).toMatch(/ sweep .* --engine native /);
});

describe.skipIf(!gcc)("with a compiler", () => {
  test("native gives the same files for every boundary and measure, on two workers", () => {
    const line =
      "sweep --name a --no-chart --sizes 20,90 --chances 0.2,0.5 --trials 70 --generations 0,9,300 " +
      "--boundaries dead,torus,plane --measure activity --settle --census";
    expect(engineUsed(line, "--engine native --workers 2", gcc, scratch())).toBe("native");
  });

  test("auto leaves the README's sweep alone, and a longer one is native by its third run", () => {
    const [cache, compiler] = [scratch(), wrapper()];
    const standard =
      "sweep --name a --no-chart --workers 1 --sizes 50,100,200 --chance-step 0.05 --trials 20";
    expect(engineUsed(standard, "", compiler.path, cache)).toBe("wasm");
    expect(compiler.uses()).toEqual([]);
    const longer = standard.replace("--trials 20", "--trials 400");
    expect(engineUsed(longer, "", compiler.path, cache)).toBe("wasm");
    expect(compiler.uses()).toEqual([expect.stringContaining("-dM")]);
    expect([2, 3].some(() => engineUsed(longer, "", compiler.path, cache) === "native")).toBe(true);
    engineUsed(SHORT, "--engine native", compiler.path, cache);
    const tiny = `${SHORT.replace("40 --generations 200", "40000")} --workers 1`;
    expect(engineUsed(tiny, "", compiler.path, cache)).toBe("wasm");
    engineUsed(MIDDLING, "--engine native", compiler.path, cache);
    const uses = compiler.uses().length;
    expect(engineUsed(MIDDLING, "", compiler.path, cache)).toBe("native");
    expect(compiler.uses().slice(uses)).toEqual([expect.stringContaining("-dM")]);
  });

  test("each source, compiler and set of processor features has its own kernels in one cache", () => {
    const cache = scratch();
    // The same command on another node, where -march=native means something else.
    const node = wrapper(`exec ${gcc} "$@" $(cat ${cache}/features)`);
    const countAfter = (features, line = SHORT) => {
      writeFileSync(join(cache, "features"), features);
      expect(engineUsed(line, "--engine native", node.path, cache)).toBe("native");
      return kernelsIn(cache).length;
    };
    const count = countAfter("");
    expect(countAfter(process.arch === "x64" ? "-mno-bmi2" : "-march=armv8-a+crc")).toBe(2 * count);
    expect(countAfter('-U__VERSION__ -D__VERSION__="newer"')).toBe(3 * count);
    expect(countAfter("")).toBe(3 * count);
    expect(countAfter("", `${SHORT} --rules highlife`)).toBe(3 * count + 1);
  });

  test("shards fill an empty cache at the same time, and the merged manifest has their engine", async () => {
    const [cache, folder] = [scratch(), scratch()];
    const shards = ["native", "native", "wasm"].map((engine, index) =>
      startLifesweep(
        `${SHORT} --engine ${engine} --shard ${index + 1}/3`,
        folder,
        environment(gcc, cache),
      ),
    );
    for (const { ended } of shards) expect(await ended).toMatchObject({ status: 0, stderr: "" });
    succeed("merge a --no-chart", folder);
    expect(outputs(folder)).toEqual(freshOutputs(`${SHORT} --engine wasm`));
    expect(engineOf(folder)).toBe("native");
    expect(kernelsIn(cache).filter((name) => !name.endsWith(".node"))).toEqual([]);
  });

  test("kernels that were cut short are compiled again", () => {
    const cache = scratch();
    engineUsed(SHORT, "--engine native", gcc, cache);
    for (const name of kernelsIn(cache)) truncateSync(join(kernelFolder(cache), name), 5000);
    expect(engineUsed(SHORT, "--engine native", gcc, cache)).toBe("native");
  });

  test.each([
    [
      "fails",
      `case "$*" in *-shared*) echo no linker >&2; exit 1;; esac; exec ${gcc} "$@"`,
      /failed \(1\)\. no linker/,
    ],
    [
      "makes no addon",
      `case "$*" in *-shared*) echo 'int a;';; esac | ${gcc} "$@"`,
      /could not be loaded/,
    ],
    [
      "miscompiles",
      `sed 's/__builtin_popcountll/1 + &/' | ${gcc} "$@"`,
      /gave other cells than WebAssembly/,
    ],
  ])("if it %s, no kernel is trusted, auto falls back and native says why", (_, line, reason) => {
    const [cache, compiler] = [scratch(), wrapper(line)];
    expect(refusal(compiler.path, cache)).toMatch(reason);
    expect(engineUsed(LONG, "", compiler.path, cache)).toBe("wasm");
    expect(refusal(compiler.path, cache)).toMatch(reason);
  });

  test("a cache that other users can write to is not used, whatever it holds", () => {
    const cache = scratch();
    engineUsed(MIDDLING, "--engine native", gcc, cache);
    chmodSync(cache, 0o777);
    expect(refusal(gcc, cache)).toMatch(/other users can write to/);
    expect(engineUsed(MIDDLING, "", gcc, cache)).toBe("wasm");
  });

  test("it compiles and runs under ulimit -v, on a plane that grows", () => {
    const line =
      "sweep --name a --no-chart --sizes 10 --chances 0.4 --trials 3 --boundaries plane --rules B2/S --generations 500";
    const cwd = scratch();
    const words = [
      "-c",
      'ulimit -v 8388608; exec "$@"',
      "sh",
      process.execPath,
      MAIN,
      ...line.split(" "),
      "--engine",
      "native",
    ];
    expect(spawnSync("sh", words, { cwd, ...environment(gcc, scratch()) }).status).toBe(0);
    expect([engineOf(cwd), outputs(cwd)]).toEqual(["native", freshOutputs(line)]);
  });
});
