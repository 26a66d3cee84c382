import fc from "fast-check";
import { expect, it } from "vitest";
import { findingsOf } from "../../src/report/findings/findings.js";
import { hypothesis } from "../../src/report/sections/authors-words.js";
import { findings } from "../../src/report/sections/findings.js";
import { method } from "../../src/report/sections/method.js";
import { answerOf } from "../../src/report/sections/opening.js";
import { resultsTable } from "../../src/report/sections/table.js";
import { madeUpSummary } from "../charts/made-up-results.js";
import { summaryOf, sweepOf, upTo } from "./rows.js";

const chances = [0.1, 0.3, 0.5, 0.7];

function reportOf(rows, manifest?) {
  const sweep = sweepOf(rows, manifest);
  return { sweep, findings: findingsOf(sweep) };
}

const found = (rows, heading) =>
  reportOf(rows).findings.find((finding) => finding.heading.includes(heading));
const said = (rows, heading) => found(rows, heading).statements;

it.each([
  ["rules", "rule", ["B3/S23", "B36/S23"], ["rule B3/S23 (Life)", "rule B36/S23 (HighLife)"]],
  ["boundaries", "boundary", ["dead", "torus"], ["dead edges", "torus"]],
])("never pools %s", (axis, column, values, subjects) => {
  const first = (point) => point[column] === values[0];
  const rows = summaryOf(
    { chances, sizes: [10, 20, 40], [axis]: values },
    (point) =>
      point.rows ** (first(point) ? 2 : 1) *
      (point.chance === (first(point) ? 0.3 : 0.5) ? 1 : 0.5),
  );
  const best = said(rows, "by initial chance").map(({ subject, text }) => [
    subject,
    /highest at chance ([\d.]+),/.exec(text)[1],
  ]);
  expect(best).toEqual(
    subjects.flatMap((subject, at) =>
      [10, 20, 40].map((side) => [`${subject}, ${side} × ${side} cells`, ["0.3", "0.5"][at]]),
    ),
  );
  expect(said(rows, "by size").map(({ text }) => text)).toEqual([
    expect.stringMatching(/power 1\.000.*about in proportion.*density showed no clear/),
    expect.stringMatching(/power 0\.50.*slower than in proportion\. Average density fell/),
  ]);
});

it("predicts from each curve's own rule", () => {
  const axes = { chances: [0.5], rules: ["B2/S", "B3/S23"], generations: [1] };
  const rows = summaryOf(axes, () => (2500 * 35) / 128);
  expect(said(rows, "mean-field").map(({ text }) => text)).toEqual([
    // Half the cells are dead, and 28 in 256 of those have two neighbours.
    expect.stringMatching(/predicts a density of 0\.0547,.*clearly differ/),
    expect.stringMatching(/predicts a density of 0\.273,.*do not rule the prediction out/),
  ]);
});

it("claims no shape, difference or interval from single trials", () => {
  const axes = { chances, sizes: [10, 20], boundaries: ["dead", "torus"] };
  const { findings: all } = reportOf(summaryOf(axes, ({ chance }) => 100 * chance, { trials: 1 }));
  const texts = all.flatMap(({ statements }) => statements.map(({ text }) => text));
  expect(texts).toContain(
    "Survivors in single trials ranged from 10 at chance 0.1 to 70 at chance 0.7.",
  );
  expect(texts.join(" ")).not.toMatch(/clear|rose|fell|plateau|power|\(\d/);
});

it("ranks many rules, and keeps Life wherever it leaves rules out", () => {
  const others = upTo(
    60,
    (index) =>
      `B${2 + (index % 5)}/S${(index + 16)
        .toString(2)
        .split("")
        .flatMap((bit, at) => (bit === "1" ? at : []))
        .join("")}8`,
  );
  const rules = [...new Set(others), "B3/S23"];
  const rows = summaryOf({ chances, rules }, ({ rule }) =>
    rule === "B3/S23" ? 305 : 10 * rules.indexOf(rule),
  );
  const { statements, figures } = found(rows, "ranked");
  const place = rules.length - 31;
  expect(statements[0].text).toMatch(
    new RegExp(
      `Of ${rules.length} rules, ${rules.at(-2)} gave the most.*\\(Life\\) ranked ${place}`,
    ),
  );
  const table = figures.find(({ kind }) => kind === "table");
  expect(table.rows).toHaveLength(20);
  expect(table.rows[15].slice(0, 2)).toEqual([String(place), "B3/S23 (Life)"]);
  expect(said(rows, "by initial chance").map(({ subject }) => subject)).toContain(
    "rule B3/S23 (Life)",
  );
});

it.each(["Wrapping the edges keeps more alive", "Je mehr, desto besser"])(
  "puts each measure and axis beside: %s",
  (text) => {
    const topics = [
      "survivors by initial chance",
      "settling time by initial chance",
      "survivors by boundary",
      "survivors by size",
    ];
    const rows = madeUpSummary({
      sizes: [10, 20],
      boundaries: ["dead", "torus"],
      settle: true,
      trials: 3,
    });
    const blocks = hypothesis(reportOf(rows, { hypothesis: text }));
    expect(blocks.at(-1).items.map(({ lead }) => lead)).toEqual(
      expect.arrayContaining(topics.map((topic) => expect.stringContaining(topic))),
    );
    expect(JSON.stringify(blocks)).not.toMatch(/confirm|support|reject|refute|wrong|right/);
  },
);

it("shows a part of a very large sweep, and counts it", () => {
  const axes = {
    chances: upTo(11, (index) => index / 10),
    boundaries: ["dead", "torus"],
    sizes: upTo(20, (index) => 10 + index),
    generations: upTo(30, (index) => index + 1),
  };
  const report = reportOf(summaryOf(axes, ({ chance, cols }) => 1 + chance * cols));
  expect(
    Math.max(...report.findings.map(({ statements }) => statements.length)),
  ).toBeLessThanOrEqual(12);
  expect(JSON.stringify(findings(report))).toContain("of the 20 sizes (10 × 10, ");
  const [, note, table] = resultsTable(report);
  expect(table.rows.length).toBeLessThanOrEqual(66);
  expect(note.text).toContain(`${table.rows.length} of the 13,200 points`);
});

it("writes whole sentences for any shape of sweep, and opens with a few", () => {
  const some = (...values) => fc.subarray(values, { minLength: 1 });
  const shapes = fc.record({
    rules: some("B2/S", "B3/S23", "B34/S34", "B36/S23"),
    boundaries: some("dead", "plane", "torus"),
    sizes: some(4, 10, [10, 40], 20),
    chances: some(0, 0.1, 0.3, 0.5, 0.9, 1),
    generations: some(0, 30, 1000),
    trials: fc.constantFrom(1, 2, 6),
    settle: fc.boolean(),
  });
  const property = fc.property(shapes, (shape) => {
    const report = reportOf(madeUpSummary(shape));
    const answer = answerOf(report);
    expect(answer.length).toBeLessThanOrEqual(4);
    expect(answer.length).toBeGreaterThanOrEqual(2);
    const texts = report.findings.flatMap(({ statements }) => statements.map(({ text }) => text));
    for (const text of [...answer, ...texts])
      expect(text).toMatch(/^[A-Z](?!.*( {2}|\.\.| [,.])).*\.$/);
    const blocks = [method, findings, resultsTable].flatMap((section) => section(report));
    const words = JSON.stringify([answer, blocks.filter(({ kind }) => kind !== "chart")]);
    expect(words.replace("lifesweep undefined on Node undefined", "")).not.toMatch(
      /NaN|undefined|Infinity|∞|\[object|false|Left out/,
    );
  });
  fc.assert(property, { numRuns: 15 });
});
