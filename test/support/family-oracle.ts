// Random rules of the families that oracle.ts lacks. Each comes as its spelling and its meaning, so
// that the product's parser is tested too. A grid is rows of states.
import fc from "fast-check";

const counts = (most) => fc.subarray(Array.from({ length: most + 1 }, (_, count) => count));

function countAround(at, range, isIn) {
  let count = 0;
  for (let down = -range; down <= range; down++) {
    for (let across = -range; across <= range; across++)
      if (isIn(down, across)) count += Number(at(down, across) === 1);
  }
  return count;
}

const AROUND = {
  "": (down, across) => down !== 0 || across !== 0,
  H: (down, across) => down !== -across,
  V: (down, across) => Math.abs(down) + Math.abs(across) === 1,
};

const STATES = fc.constantFrom(3, 3, 4, 5, 6, 25, 26, 130, 256);

const generations = fc.constantFrom("", "", "H", "V").chain((suffix) => {
  const most = { "": 8, H: 6, V: 4 }[suffix];
  return fc.tuple(counts(most), counts(most), STATES).map(([birth, survival, states]) => ({
    text: `B${birth.join("")}/S${survival.join("")}/C${states}${suffix}`,
    states,
    reach: 1,
    lives: (at) => (at(0, 0) ? survival : birth).includes(countAround(at, 1, AROUND[suffix])),
  }));
});

const SHAPES = {
  M: () => () => true,
  N: (range) => (down, across) => Math.abs(down) + Math.abs(across) <= range,
  C: (range) => (down, across) => Math.hypot(down, across) < range + 0.5,
};

const share = fc.integer({ min: 5, max: 70 });

const largerThanLife = fc
  .record({
    range: fc.constantFrom(1, 2, 3, 5, 7, 8, 9),
    shape: fc.constantFrom("M", "M", "N", "C"),
    states: fc.oneof(fc.constant(2), STATES),
    middle: fc.nat(1),
    ends: fc.tuple(share, share, share, share),
  })
  .map(({ range, shape, states, middle, ends }) => {
    const isIn = SHAPES[shape](range);
    const area = countAround(() => 1, range, isIn);
    const [birth, survival] = [ends.slice(0, 2), ends.slice(2)].map((pair) =>
      pair.map((percent) => Math.ceil((percent * (area - 1)) / 100)).sort((a, b) => a - b),
    );
    return {
      text: `R${range},C${states > 2 ? states : 0},M${middle},S${survival.join("..")},B${birth.join("..")},N${shape}`,
      states,
      reach: range,
      lives(at) {
        const count = countAround(at, range, isIn) - (middle ? 0 : at(0, 0));
        const [least, most] = at(0, 0) ? survival : birth;
        return count >= least && count <= most;
      },
    };
  });

const hrot = fc
  .tuple(counts(24), counts(24), fc.constantFrom(2, 4))
  .map(([birth, survival, states]) => ({
    text: `R2,C${states},S${survival.join()},B${birth.join()}`,
    states,
    reach: 2,
    lives: (at) => (at(0, 0) ? survival : birth).includes(countAround(at, 2, AROUND[""])),
  }));

/** The cells of a MAP rule's entry, the highest bit first, by the length of its text. */
const MAP_CELLS = {
  86: [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [down, across])),
  22: [
    [1, 0],
    [1, 1],
    [0, -1],
    [0, 0],
    [0, 1],
    [-1, -1],
    [-1, 0],
  ],
  6: [
    [-1, 0],
    [0, -1],
    [0, 0],
    [0, 1],
    [1, 0],
  ],
};

const map = fc
  .tuple(fc.uint8Array({ minLength: 64, maxLength: 64 }), fc.constantFrom(86, 22, 6))
  .map(([bytes, length]) => ({
    text: `MAP${Buffer.from(bytes).toString("base64").slice(0, length)}`,
    states: 2,
    reach: 1,
    lives(at) {
      const entry = MAP_CELLS[length].reduce((bits, cell) => 2 * bits + at(...cell), 0);
      return ((bytes[entry >> 3] >> (7 - (entry % 8))) & 1) === 1;
    },
  }));

const elementary = fc.nat(255).map((number) => ({
  text: `W${number}`,
  states: 2,
  reach: 1,
  lives: (at) =>
    number.toString(2).padStart(8, "0")[7 - 4 * at(0, -1) - 2 * at(0, 0) - at(0, 1)] === "1",
}));

const line = fc
  .tuple(fc.nat(9), fc.nat(9), fc.array(fc.nat(3), { minLength: 19, maxLength: 19 }))
  .map(([left, right, actions]) => ({
    text: `L${left}R${right}/${actions.slice(0, left + right + 1).join("")}`,
    states: 2,
    reach: 9,
    lives(at) {
      let count = -at(0, 0);
      for (let across = -left; across <= right; across++) count += at(0, across);
      return [false, true, at(0, 0) === 1, at(0, 0) === 0][actions[count]];
    },
  }));

export const FAMILIES = { generations, largerThanLife, hrot, map, elementary, line };

export const isBornAlone = (rule) => rule.lives(() => 0);

const wrap = (place, side) => ((place % side) + side) % side;

export function stepStates(grid, rule, boundary) {
  const [rows, cols] = [grid.length, grid[0].length];
  const cellAt = {
    dead: (row, col) => grid[row]?.[col] ?? 0,
    torus: (row, col) => grid[wrap(row, rows)][wrap(col, cols)],
    cylinder: (row, col) => grid[row]?.[wrap(col, cols)] ?? 0,
  }[boundary];
  return grid.map((states, row) =>
    states.map((state, col) => {
      if (state < 2 && rule.lives((down, across) => cellAt(row + down, col + across))) return 1;
      return state === 0 || state === rule.states - 1 ? 0 : state + 1;
    }),
  );
}

export const statesIn = (cells, { rows, cols }, margin = 0) =>
  Array.from({ length: rows + 2 * margin }, (_, row) =>
    Array.from({ length: cols + 2 * margin }, (_, col) =>
      cells.stateAt(row - margin, col - margin),
    ),
  );
