// A user's function cannot mislead, hang or lose work in silence.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sweep } from "#dist/index.js";
import { lifesweep, scratch, startLifesweep } from "../support/cli.js";
import { resultRows, succeed, until } from "../support/sweeps.js";

const LINE = "sweep --name s --sizes 8 --chances 0.4 --generations 5 --measure ./m.mjs";

function folderWith(files) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), text.replaceAll("HERE", folder));
  }
  return folder;
}

test("a mean says how many values it rests on, in the summary, the chart, the report and the precision", () => {
  const folder = folderWith({
    "m.mjs": "export const rare = (_, { trial }) => (trial % 50 ? undefined : 100 + trial / 50);",
  });
  const { shortOfPrecision } = succeed(
    `${LINE} --trials 100 --precision 20% --precision-of rare --max-trials 200`,
    folder,
  );
  expect(shortOfPrecision).toMatchObject([{ trials: 200, n_rare: 4 }]);
  expect(Object.keys(resultRows(folder, "s.csv")[0]).at(-1)).toBe("n_rare");
  succeed("chart s --y rare --output c.svg", folder);
  succeed("report s --output s.md", folder);
  expect(readFileSync(join(folder, "c.svg"), "utf8")).toContain("rests on 4 values a point");
  expect(readFileSync(join(folder, "s.md"), "utf8")).toContain("4 of 200");
});

test.each([
  ["a package", 'import { k } from "k";', "node_modules/k/index.js"],
  ["a whole path", 'import { k } from "HERE/lib/k.mjs";', "lib/k.mjs"],
  [
    "a file that it reads",
    'const k = (await import("node:fs")).readFileSync("HERE/k.txt").length;',
    "k.txt",
  ],
])("a change in %s is noticed when the sweep is extended", (_, line, file) => {
  const folder = folderWith({
    "m.mjs": `${line} export const f = () => k;`,
    [file]: "export const k = 1;",
    "node_modules/k/package.json": '{"type":"module","main":"index.js"}',
  });
  succeed(`${LINE} --trials 2 --no-chart`, folder);
  writeFileSync(join(folder, file), "export const k = 22;");
  expect(lifesweep(`${LINE} --trials 4`, folder)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/imports/),
  });
});

test("so is a change in what a linked module imports", () => {
  const folder = folderWith({
    "lib/m.mjs": 'import { k } from "./k.mjs"; export const f = () => k;',
    "lib/k.mjs": "export const k = 1;",
  });
  symlinkSync(join(folder, "lib/m.mjs"), join(folder, "m.mjs"));
  succeed(`${LINE} --trials 2 --no-chart`, folder);
  writeFileSync(join(folder, "lib/k.mjs"), "export const k = 2;");
  expect(lifesweep(`${LINE} --trials 4`, folder).stderr).toContain("another version");
});

test("a module that runs beside a function is refused once it has changed, as Node would run the old one", async () => {
  const path = join(folderWith({ "m.mjs": "export const f = () => 1;" }), "m.mjs");
  const measure = [path, { g: () => 0 }];
  const run = () => sweep({ sizes: 8, chances: 0.4, generations: 5, save: false, measure });
  for (let again = 0; again < 2; again++) expect((await run()).summary[0].mean_f).toBe(1);
  writeFileSync(path, "export const f = () => 2;");
  await expect(run()).rejects.toThrow("was changed after this program loaded it");
});

test("a function that keeps a counter is refused", () => {
  const folder = folderWith({ "m.mjs": "let n = 0; export const f = () => n++;" });
  expect(lifesweep(LINE, folder).stderr).toMatch(
    /f in .\/m.mjs gave 0 and then 1.*must not keep state/,
  );
});

/** How many trials a journal holds. */
const keptIn = (folder) =>
  [...readFileSync(join(folder, "results/s.journal"), "latin1").matchAll(/"count":(\d+)/g)].reduce(
    (sum, [, count]) => sum + +count,
    0,
  );

test("one that exits is named with its trial, and finished trials are kept", () => {
  const folder = folderWith({
    "m.mjs": "export const f = (_, { trial }) => (trial === 90 ? process.exit(3) : 1);",
  });
  const { stderr } = lifesweep(`${LINE} --trials 100 --workers 1`, folder, {});
  expect(stderr).toMatch(/f in .\/m.mjs ended its worker[^]*trial 90 /);
  expect(keptIn(folder)).toBeGreaterThan(50);
});

test(
  "one that never returns is named, and Ctrl-C keeps what was finished",
  { tags: "long" },
  async () => {
    const folder = folderWith({
      "m.mjs": "export function f(_, { trial }) { while (trial === 90); return 1; }",
    });
    const { child, output, ended } = startLifesweep(`${LINE} --trials 100 --workers 1`, folder);
    await until(() => /f in .\/m.mjs has not returned.*trial 90 /.test(output.stderr));
    child.kill("SIGINT");
    expect((await ended).status).toBe(130);
    expect(keptIn(folder)).toBeGreaterThan(50);
  },
);

test("a module is given ships however far they have flown", () => {
  const folder = folderWith({ "m.mjs": "export const f = (life) => life.getBounds().top;" });
  const line =
    "sweep --pattern glider --sizes 8 --boundaries plane --generations 1e12 --settle --measure ./m.mjs --json";
  expect(JSON.parse(lifesweep(line, folder).stdout).summary[0].mean_f).toBe(2.5e11);
});

test("a second parameter that has a default keeps it", async () => {
  const measure = { own: (_, value = 3) => value, told: (_, { trial }) => trial };
  const { summary } = await sweep({ sizes: 8, chances: 0.4, trials: 1, save: false, measure });
  expect(summary[0]).toMatchObject({ mean_own: 3, mean_told: 1 });
});
