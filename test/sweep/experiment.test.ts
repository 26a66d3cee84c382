import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SETTINGS } from "../../src/cli/sweep-settings.js";
import { InputError } from "../../src/input/input-error.js";
import { readExperiment } from "../../src/sweep/request/experiment.js";
import { flagName, schemaOf } from "../../src/sweep/request/options.js";
import { parseRequest } from "../../src/sweep/request/request.js";
import { ROOT, lifesweep, scratch, writeAnew } from "../support/cli.js";
import { runs } from "../support/runs.js";
import { resultText, succeed } from "../support/sweeps.js";

function experiment(text) {
  const folder = scratch();
  writeFileSync(join(folder, "study.yaml"), text);
  return folder;
}

test.each([
  "sizes: [8, 4x6]\nchances: [0.1, 0.35]\nrules: [B3/S23]\ntrials: 2\nsettle: true\nchart: false\n",
  "sizes: 8, 4x6\nchances: 10%, 35%\nrules: 23/3\ntrials: 2\nsettle: yes\nno-chart: true",
  "\uFEFF# mine\r\nSizes:\r\n  - 4x6\r\n  - 8\r\n\r\nchance_min: .1\r\nchanceMax: 0,35\r\nchance step: 25 %\r\ntrials: '2'\r\nsettle: True\r\nchart: no\r\n",
])("an experiment is read as people type it: %j", (text) => {
  const { name, spec, files } = succeed("sweep study.yaml", experiment(text));
  expect([name, files.chart]).toEqual(["study", undefined]);
  expect(spec).toMatchObject({
    sizes: [
      { rows: 4, cols: 6 },
      { rows: 8, cols: 8 },
    ],
    chances: [0.1, 0.35],
    rules: ["B3/S23"],
    trials: 2,
    settle: true,
  });
});

test("flags override the file, and its words reach the manifest", () => {
  const folder = experiment(
    "name: mine\ntitle: Größe\nhypothesis: >\n  Larger grids\n  keep more.\nsizes: 5\nchances: 0.3\ntrials: 9\nsettle: true\n",
  );
  succeed("sweep study.yaml --trials 2 --chance-step 0.5 --no-settle --no-chart", folder);
  expect(JSON.parse(resultText(folder, "mine.json"))).toMatchObject({
    title: "Größe",
    hypothesis: "Larger grids keep more.",
    spec: { trials: 2, chances: [0, 0.5, 1], settle: false },
  });
});

test.each([
  ["sizes: 8\ntrials: 0\n", 'study.yaml, line 2, trials: "0" is not allowed'],
  ["\n\ntrails: 5\n", "line 3, trails: there is no such key. Did you mean trials?"],
  ["trials: [1, 2]\n", "line 1, trials: give a single value"],
  ["sizes:\n  rows: 5\n", "line 1, sizes: give a value or a list"],
  ["settle: maybe\n", "line 1, settle: give true or false"],
  ["trials: 1\nTrials: 2\n", "line 2, Trials: this key is given twice"],
  ["trials: 1\ntitle: Life: a study\n", "Put quotes around text"],
  ["sizes:\n\t- 5\n", "line 2: Tabs are not allowed"],
  ["generations: [1,000]\n", "ambiguous"],
  ["trials: 1\n---\n", "line 2: a file holds one experiment"],
  ["sizes:\u00a05\rtrials: 0\r", "line 2, trials"],
  ["", "is not an experiment"],
  [Buffer.from("title: Gr\xf6\xdfe", "latin1"), "not valid for encoding utf-8"],
])("the fault in %j is placed", (text, message) => {
  expect(lifesweep("sweep study.yaml", experiment(text))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("any text gives a request or an InputError", () => {
  const path = join(scratch(), "fuzz.yaml");
  const pieces = [
    "sizes",
    "settle",
    "title",
    "rules",
    ": ",
    ":",
    "\n",
    "  ",
    "- ",
    "[",
    "]",
    "{",
    "}",
    "5",
    ",",
    "*a",
    "&a ",
    "? ",
    "!!int ",
    "'",
    "---",
    "|",
    "%",
  ];
  const property = fc.property(
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 }),
    (text) => {
      writeAnew(path, text);
      try {
        return parseRequest(readExperiment(path, SETTINGS).options).spec.trials > 0;
      } catch (error) {
        if (error instanceof InputError) return true;
        throw error;
      }
    },
  );
  fc.assert(property, runs(4000));
});

// After a change to the options, `npm test -- --update` writes the file anew.
test("the JSON Schema for editors is generated from the options", async () => {
  const schema = { title: "lifesweep experiment", ...toJsonSchema(schemaOf(SETTINGS)) };
  schema.properties = Object.fromEntries(
    Object.entries(schema.properties).map(([option, property]) => [
      flagName(option),
      { ...property, description: SETTINGS[option].describe },
    ]),
  );
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    join(ROOT, "experiments/schema.json"),
  );
});
