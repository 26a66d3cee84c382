// The kernels as C, with each compiler and size of vector, against the oracle and WebAssembly.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BitGrid } from "../../src/cells/bit-grid.js";
import { SparseCells } from "../../src/cells/sparse-cells.js";
import { WASM_KERNELS, WASM } from "../../src/kernels/kernels.js";
import { findCompiler } from "../../src/native/compiler.js";
import { playTrials } from "../../src/players/choose.js";
import { TileBoard } from "../../src/players/plane/tiles/tile-board.js";
import { parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { side, soupKey } from "../support/arbitraries.js";
import { boardProperties } from "../support/board-properties.js";
import { findProgram } from "../support/programs.js";
import { randomProperties } from "../support/random-properties.js";
import { loadedKernels, servedKernels } from "./back-ends.js";

const [gcc, clang] = ["gcc", "clang"].map((name) => findProgram(name));
const [armGcc, qemu] = ["aarch64-linux-gnu-gcc", "qemu-aarch64"].map((name) => findProgram(name));

/** A compiler for each size of vector that this machine has. */
function atEachWidth(program) {
  const narrowings = process.arch === "x64" ? ["", "-mno-avx512f", "-mno-avx"] : [""];
  const all = narrowings.map((flag) => findCompiler(`${program} ${flag}`.trim()));
  return [...new Map(all.map((each) => [each.processor.vectorBytes, each])).values()];
}

function soupProperty(kernels) {
  test("soups are those of WebAssembly", () => {
    const chance = fc.oneof(
      fc.constant(0.5),
      fc.nat(1e6).map((n) => n / 1e6),
    );
    const size = fc.record({ rows: side(1, 400), cols: side(1, 400), chance });
    const property = fc.property(soupKey, size, (key, size) => {
      const [grid, expected] = [new BitGrid(size.rows, size.cols), drawSoup({ ...key, ...size })];
      expect(drawSoup({ ...key, ...size }, kernels, grid).population).toBe(expected.population);
      expect(grid.words.join()).toBe(expected.words.join());
    });
    fc.assert(property, { numRuns: 30 });
  });
}

function play(space, goal, trials, kernels) {
  const found = Array.from({ length: trials }, () => []);
  const waiting = found.map((seen, trial) => ({
    start: () => drawSoup({ ...space, seed: 1, chance: 0.1 + (trial % 7) / 10, trial }),
    measure: (cells) => seen.push(cells.population(), cells.activity()),
    settled: (settling) => seen.push(settling),
  }));
  playTrials({ ...goal, space, kernels, expected: { trials, generations: 3000 } }, () =>
    waiting.shift(),
  );
  return found;
}

function longTrials(kernels) {
  test.each([
    ["life", "dead", 90, 131, 70],
    ["life", "torus", 131, 90, 70],
    ["life", "torus", 517, 300, 2],
    ["life", "plane", 40, 50, 10],
    ["B3/S2-i34q", "torus", 131, 90, 40],
    ["B2-a/S12", "plane", 40, 50, 10],
    ["B2/S34H", "dead", 90, 131, 40],
    ["B2/S345/C6", "klein", 30, 41, 40],
    ["W110", "torus", 1, 131, 40],
    ["bosco", "torus", 40, 70, 3],
    ["R9,C4,M0,S60..150,B70..110,NC", "dead", 30, 41, 2],
  ])(
    "long trials that sleep and change board end as in WebAssembly: %s, %s, %ix%i",
    (rule, boundary, rows, cols, trials) => {
      const space = { rule: parseRule(rule), boundary, rows, cols };
      for (const settle of [false, true]) {
        const goal = { generations: [33, 500, 3000], settle };
        expect(play(space, goal, trials, kernels)).toEqual(play(space, goal, trials, WASM_KERNELS));
      }
    },
  );

  test("tiles follow their memory when it grows", () => {
    const [found, expected] = [kernels, WASM_KERNELS].map((each) => {
      const board = new TileBoard({ rule: parseRule("B1/S012345678") }, each);
      const seed = new SparseCells();
      seed.set(0, 0, true);
      board.load(0, seed);
      board.step(600);
      return board.population();
    });
    expect(found).toBe(expected);
  });
}

describe.each([
  ["gcc", gcc],
  ["clang", clang],
])("with %s", async (_, program) => {
  if (!program) return test.skip("needs the compiler");
  for (const compiler of atEachWidth(program)) {
    describe(`at ${8 * compiler.processor.vectorBytes} bits`, () => {
      const kernels = loadedKernels(compiler);
      boardProperties(kernels, 0.08);
      randomProperties(kernels, 0.08);
      soupProperty(kernels);
      longTrials(kernels);
    });
  }
});

describe("under AddressSanitizer", async () => {
  if (!gcc) return test.skip("needs gcc");
  const compiler = findCompiler(`${gcc} -fsanitize=address,undefined -fno-sanitize-recover=all`);
  const kernels = servedKernels({ ...compiler, command: [...compiler.command, "-O1"] });
  boardProperties(kernels, 0.03);
  randomProperties(kernels, 0.03);
  soupProperty(kernels);
});

describe.skipIf(!armGcc || !qemu)("with NEON, under qemu", () => {
  const kernels = servedKernels({ command: [armGcc, "-O2", "-w", "-static"], processor: WASM }, [
    qemu,
  ]);
  boardProperties(kernels, 0.03);
  randomProperties(kernels, 0.03);
  soupProperty(kernels);
});
