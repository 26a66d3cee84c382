import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { lifesweep, scratch, startLifesweep } from "../../support/cli.js";

const outcome = (line, cwd = scratch()) => JSON.parse(lifesweep(`run ${line} --json`, cwd).stdout);

test("a pattern runs 100 generations on the plane, and only the outcome is printed", () => {
  expect(lifesweep("run --pattern glider", scratch())).toMatchObject({
    status: 0,
    stdout: "Generation 100, population 5\n",
    stderr: "",
  });
});

test("a plain grid keeps its edges, and a warning about a file goes to standard error", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "board.txt"), "1 1\r\n1 1\r\n");
  const { stdout, stderr } = lifesweep("run --pattern board.txt --json", cwd);
  expect(JSON.parse(stdout)).toMatchObject({ boundary: "dead", population: 4 });
  expect(stderr).toMatch(/"board.txt": the numbers are read as a 2x2 grid.*could be a list/);
});

test("a chosen seed is printed, and brings the soup back", () => {
  const line = "run --size 20x30 --chance 35% --generations 0 --print";
  const first = lifesweep(line, scratch());
  const [flag] = /--seed \d+/.exec(first.stderr);
  expect(lifesweep(`${line} ${flag}`, scratch())).toMatchObject({
    stdout: first.stdout,
    stderr: "",
  });
});

test.each([
  ["block", "stable from generation 0, as a still life"],
  ["diehard --generations 131", "stable from generation 130, with no cells alive"],
  ["glider", "periodic from generation 0, with period 4"],
  ["r-pentomino", "Not settled by generation 100."],
])("--settle describes %s", (pattern, words) => {
  expect(lifesweep(`run --settle --pattern ${pattern}`, scratch()).stdout).toContain(words);
});

test("--census lists the objects of the last generation, as text or in the JSON", () => {
  const line = "--pattern thunderbird --generations settled --census";
  expect(lifesweep(`run ${line}`, scratch()).stdout).toContain(
    "It is periodic from generation 243, with period 2.\nCount  Name     Object\n    4  blinker  xp2_7\n",
  );
  expect(outcome(line)).toMatchObject({
    generation: 100_000,
    settled_at: 243,
    census: [
      { object: "xp2_7", name: "blinker", count: 4 },
      { object: "xs6_696", name: "beehive", count: 4 },
      { object: "xs5_253", name: "boat", count: 2 },
    ],
  });
});

test("--pattern opens an apgcode, even one too long for a file's name", () => {
  expect(outcome("--pattern xq4_153 --census").census).toEqual([
    { object: "xq4_153", name: "glider", count: 1 },
  ]);
  expect(outcome(`--pattern xs400_${"33w".repeat(100)}`).population).toBe(400);
  expect(lifesweep("run --pattern xs4_3", scratch()).stderr).toContain("promises 4 live cells");
});

test("--settle fills the JSON only once the cycle has come round", () => {
  const line = "--pattern glider --size 8 --boundary torus --settle --generations";
  expect(outcome(`${line} 31`)).toMatchObject({ settled_at: null, period: null });
  expect(outcome(`${line} 32`)).toMatchObject({ settled_at: 0, period: 32 });
});

test("--neighbors counts across the edges of a torus", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "one.rle"), "x = 4, y = 4, rule = B3/S23:T4,4\no!");
  expect(lifesweep("run --pattern one.rle --generations 0 --neighbors", cwd).stdout).toContain(
    "O . . .   0 1 0 1\n. . . .   1 1 0 1\n. . . .   0 0 0 0\n. . . .   1 1 0 1\n",
  );
});

test("--neighbors counts only the rule's own neighbours", () => {
  const line = "run --pattern xs1_1 --size 3 --generations 0 --neighbors --rule B2/S34H";
  expect(lifesweep(line, scratch()).stdout).toContain(
    ". . .   1 1 0\n. O .   1 0 1\n. . .   0 1 1\n",
  );
});

test("frames are named by generation so that they sort, and leftovers are pointed out", () => {
  const cwd = scratch();
  const line = "run --pattern blinker --size 5x7 --frames a/b --scale 3 --generations";
  lifesweep(`${line} 1001 --every 500`, cwd);
  const names = readdirSync(join(cwd, "a/b")).sort();
  expect(names).toEqual(["life_frame_0000.png", "life_frame_0500.png", "life_frame_1000.png"]);
  expect(decode(readFileSync(join(cwd, "a/b", names[0])))).toMatchObject({ width: 21, height: 15 });
  expect(lifesweep(`${line} 1`, cwd).stderr).toContain("frames of an earlier run: 3");
  expect(readdirSync(join(cwd, "a/b"))).toContain("life_frame_001.png");
});

test("a saved grid, gzipped or not, goes on as the unbroken run does", () => {
  const cwd = scratch();
  const soup = "--size 21x30 --chance 0.4 --seed 3 --rule highlife --boundary torus";
  lifesweep(`run ${soup} --generations 10 --save half.rle`, cwd);
  writeFileSync(join(cwd, "half.rle.gz"), gzipSync(readFileSync(join(cwd, "half.rle"))));
  lifesweep(`run ${soup} --generations 30 --save whole.cells`, cwd);
  const cells = (name) => readFileSync(join(cwd, name), "utf8").replace(/^!Generation \d+/, "");
  for (const half of ["half.rle", "half.rle.gz"]) {
    lifesweep(`run --pattern ${half} --generations 20 --save ${half}.cells`, cwd);
    expect(cells(`${half}.cells`)).toBe(cells("whole.cells"));
  }
});

test("flags override a file's rule and grid, and a folder does not hide a built-in name", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "p.lif"), "x = 3, y = 1, rule = B36/S23:T9,9\n3o!");
  mkdirSync(join(cwd, "acorn"));
  expect(outcome("--pattern p.lif --rule life --boundary plane", cwd)).toEqual({
    rule: "B3/S23",
    boundary: "plane",
    generation: 100,
    population: 3,
  });
  expect(outcome("--pattern acorn --generations 5206", cwd).population).toBe(633);
});

test("a reader that closes the pipe ends an endless print", async () => {
  const line = "run --size 30 --chance 0.3 --seed 1 --print --generations 1000000000";
  const { child, ended } = startLifesweep(line, scratch());
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});

const FILES = {
  "wide.rle": () => "200o!",
  "bad.rle": () => "x = 1, y = 1\no?!",
  "cut.rle.gz": () => gzipSync("3o!").subarray(0, 12),
  "vast.rle.gz": () => gzipSync(Buffer.alloc(2 ** 26 + 1, "b"), { level: 1 }),
};

test.each([
  ["--size 20", "--size with --chance"],
  ["--size 2.5 --chance 0.5", '--size: "2.5"'],
  ["--pattern glidr", "Did you mean glider?"],
  ["--pattern glider --chance 0.5", "a soup needs a size"],
  ["--pattern glider --rule B0/S2/C3", "B0"],
  ["--pattern glider --print --json", "both need standard output"],
  ["--pattern glider --frames f --save out.txt", "End it in .rle, .cells, .csv, .mc or .mc.gz"],
  ["--pattern glider --size 500 --frames f --gif g.gif --scale 200", "smaller scale"],
  ["--pattern wide.rle --gif wide.rle/g.gif", "cannot be written"],
  ["--pattern wide.rle --size 50 --save out.rle", /1x200.*50x50/],
  ["--pattern bad.rle", '--pattern "bad.rle": line 2: "?"'],
  ["--pattern cut.rle.gz", "not a whole gzip file"],
  ["--pattern vast.rle.gz", "limit of 64 MB"],
])("run %s is refused, and writes nothing", (line, message) => {
  const cwd = scratch();
  const given = Object.keys(FILES).filter((name) => line.includes(name));
  for (const name of given) writeFileSync(join(cwd, name), FILES[name]());
  const { status, stdout, stderr } = lifesweep(`run ${line}`, cwd);
  expect(stderr).toMatch(message);
  expect([status, stdout, readdirSync(cwd)]).toEqual([2, "", given]);
});

test("patterns --json lists names with their facts", () => {
  const { patterns } = JSON.parse(lifesweep("patterns --json", scratch()).stdout);
  expect(patterns.find(({ name }) => name === "gosper-gun")).toMatchObject({
    rows: 9,
    cols: 36,
    population: 36,
  });
});
