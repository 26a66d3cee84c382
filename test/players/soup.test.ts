import { createCipheriv, createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { INPUT_BYTES, OUTPUT_BYTES, chacha, setKey } from "../../src/kernels/chacha.js";
import { routines } from "../../src/kernels/code.js";
import { WASM_KERNELS, allocate } from "../../src/kernels/kernels.js";
import { drawSoup } from "../../src/starts/soup.js";
import { side } from "../support/arbitraries.js";
import { toPicture, toRows } from "../support/oracle.js";

function keystream(rounds, key, words) {
  const memory = allocate(INPUT_BYTES + OUTPUT_BYTES + 4 * words);
  const kernel = WASM_KERNELS.start(
    `chacha ${rounds}`,
    () => routines({ chacha: chacha(rounds) }),
    memory,
  );
  setKey(new Int32Array(memory.buffer), key);
  for (let at = 0; at < 4 * words; at += OUTPUT_BYTES) kernel.chacha(INPUT_BYTES + at);
  return Buffer.from(memory.buffer, INPUT_BYTES, 4 * words);
}

test("with 20 rounds the generator is OpenSSL's ChaCha20", () => {
  const key = [1, 2, 3, 4, 5, 6, 7, -8];
  const cipher = createCipheriv("chacha20", Int32Array.from(key), Buffer.alloc(16));
  expect(keystream(20, key, 300)).toEqual(cipher.update(Buffer.alloc(1200)));
});

test("with 8 rounds it gives the published ChaCha8 vector for a zero key", () => {
  expect(keystream(8, Array(8).fill(0), 8).toString("hex")).toBe(
    "3e00ef2f895f40d67f5bb8e81f09a5a12c840ec3ce9a7f3b181be188ef711a1e",
  );
});

test("soups follow the definition in the docs, read cell by cell", () => {
  const chances = fc.oneof(
    fc.constantFrom(0, 0.5, 0.375, 1),
    fc.nat(1e6).map((n) => n / 1e6),
  );
  const keys = fc.record({
    seed: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
    rows: side(1, 10),
    cols: side(1, 70),
    chance: chances,
    trial: fc.integer({ min: 1, max: 1e9 }),
  });
  fc.assert(
    fc.property(keys, (key) => {
      const { seed, rows, cols, chance, trial } = key;
      const stream = keystream(
        8,
        [seed, rows, cols, ...new Uint32Array(Float64Array.of(chance).buffer), trial, 0, 0],
        32 * Math.ceil((rows * cols) / 32),
      );
      let used = 0;
      const digits = chance === 1 ? "1".repeat(99) : chance.toString(2).slice(2);
      const cells = [];
      while (cells.length < rows * cols) {
        const group = Array(32).fill(undefined);
        for (const digit of digits) {
          if (!group.includes(undefined)) break;
          const word = stream.readInt32LE(4 * used++);
          for (let bit = 0; bit < 32; bit++) {
            if (((word >>> bit) & 1) !== Number(digit)) group[bit] ??= digit === "1";
          }
        }
        cells.push(...group.map(Boolean));
      }
      expect(toPicture([toRows(drawSoup(key)).flat()])).toBe(
        toPicture([cells.slice(0, rows * cols)]),
      );
      const alive = cells.slice(0, rows * cols).filter(Boolean).length;
      expect(drawSoup(key).population).toBe(alive);
    }),
    { examples: [[{ seed: 5, rows: 401, cols: 403, chance: 0.3, trial: 2 }]] },
  );
});

// Published results depend on these. If this test fails, the code is wrong, not the test.
test("soups never change", () => {
  const small = drawSoup({ seed: 1, rows: 4, cols: 12, chance: 0.35, trial: 1 });
  expect(toPicture(toRows(small)).split("\n")).toMatchInlineSnapshot(`
    [
      ".....OO...O.",
      "OO..O...O...",
      "....O.O....O",
      "O.O.........",
    ]
  `);
  const large = drawSoup({ seed: 2 ** 32 - 1, rows: 201, cols: 333, chance: 0.05, trial: 1e9 });
  const digest = createHash("sha256")
    .update(toPicture(toRows(large)))
    .digest("hex");
  expect(digest).toMatchInlineSnapshot(
    `"21c540aefffa792f93c4d5591ee4210ec4d60ab40987ae9dfe0e0e1efcaede96"`,
  );
});

test("seeds, chances and trials give unrelated soups", () => {
  const key = { seed: 1, rows: 200, cols: 200, chance: 0.5, trial: 1 };
  const cells = toRows(drawSoup(key)).flat();
  for (const change of [{ seed: 2 }, { trial: 2 }, { chance: 0.500001 }, { rows: 201 }]) {
    const other = toRows(drawSoup({ ...key, ...change })).flat();
    const agreement = cells.filter((cell, index) => cell === other[index]).length / cells.length;
    expect(Math.abs(agreement - 0.5)).toBeLessThan(0.01);
  }
});
