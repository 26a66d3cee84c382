// Each measure of space against a naive version, which is given the same trials as a measure of one's own.
import { expect, test } from "vitest";
import { sweep } from "../../src/index.js";

const keysOf = (landscape) => new Set(landscape.liveCells().map(({ row, col }) => `${row},${col}`));

/** The name of the cell at a place, if there is one. */
const placeOn =
  ({ boundary, rows, cols }) =>
  (row, col) => {
    if (boundary === "torus") return `${(row + rows) % rows},${(col + cols) % cols}`;
    if (boundary === "cylinder")
      return row >= 0 && row < rows ? `${row},${(col + cols) % cols}` : undefined;
    return row >= 0 && row < rows && col >= 0 && col < cols ? `${row},${col}` : undefined;
  };

function sizes(landscape, { point }) {
  const [left, found] = [keysOf(landscape), []];
  const place = point.boundary === "plane" ? (row, col) => `${row},${col}` : placeOn(point);
  for (const first of left) {
    const island = new Set([first]);
    for (const key of island) {
      left.delete(key);
      const [row, col] = key.split(",").map(Number);
      for (const down of [-1, 0, 1])
        for (const across of [-1, 0, 1])
          if (left.has(place(row + down, col + across)))
            island.add(place(row + down, col + across));
    }
    found.push(island.size);
  }
  return found;
}

const NAIVE = {
  naive_clusters: (...given) => sizes(...given).length,
  naive_largest_cluster: (...given) => Math.max(0, ...sizes(...given)),
  naive_entropy(landscape, { point }) {
    const [live, place, looks] = [keysOf(landscape), placeOn(point), []];
    for (let row = 0; row < point.rows; row++) {
      for (let col = 0; col < point.cols; col++) {
        const block = [0, 1, 2, 3].map((at) =>
          point.rows > 1 ? place(row + (at >> 1), col + (at & 1)) : place(0, col + at),
        );
        if (!block.includes(undefined)) looks.push(block.map((key) => live.has(key)).join());
      }
    }
    const shares = [...new Set(looks)].map(
      (look) => looks.filter((each) => each === look).length / looks.length,
    );
    return -shares.reduce((sum, share) => sum + share * Math.log2(share), 0);
  },
  naive_damage(landscape, { start, point }) {
    const cell = start.getCell(point.rows >> 1, point.cols >> 1);
    cell.setAlive(!cell.getAlive());
    start.advance(point.generations);
    const [ours, theirs] = [landscape, start].map(keysOf);
    return [...ours, ...theirs].filter((key) => ours.has(key) !== theirs.has(key)).length;
  },
};

const NAMES = ["damage", "entropy", "clusters", "largest_cluster"];

test.each([
  { boundaries: "dead,torus,cylinder,plane", sizes: "2x5,9x33,7x70" },
  { boundaries: "torus", sizes: 12, synchrony: 0.7, noise: 0.01 },
  { rules: "L2R2/00132", sizes: 70 },
  { boundaries: "plane", sizes: 8, settle: true, generations: 400 },
])("%j", async (options) => {
  const { trialRows } = await sweep({
    chances: [0.1, 0.5],
    generations: [0, 1, 25],
    trials: 3,
    ...options,
    measure: [...NAMES, NAIVE],
    save: false,
  });
  expect(trialRows.some(({ damage }) => damage > 1)).toBe(true);
  for (const row of trialRows)
    for (const name of NAMES) expect(row[name], name).toBeCloseTo(row[`naive_${name}`], 8);
});

test("they change no other value, and are the same on workers and for many rules", async () => {
  const options = {
    rules: "B3[678]/S23[8]",
    sizes: 40,
    chances: 0.4,
    generations: [5, 300],
    trials: 70,
    save: false,
  };
  const [plain, measured, single] = await Promise.all([
    sweep(options),
    sweep({ ...options, measure: NAMES }),
    sweep({ ...options, rules: "B3/S23", measure: NAMES }),
  ]);
  expect(measured.trialRows).toMatchObject(plain.trialRows);
  expect(measured.trialRows.filter(({ rule }) => rule === "B3/S23")).toEqual(single.trialRows);
});
