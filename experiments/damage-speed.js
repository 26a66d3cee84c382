// How fast the edges of the damage from one flipped cell move, in cells a generation. Damage that
// heals or stays where it is has no speed. The line must be over twice as long as GENERATIONS.

const GENERATIONS = 4000;

/** Damage that is still this narrow at the end has not spread. */
const NARROW = 100;

function spreadOf(line) {
  const middle = line.getCols() >> 1;
  const twin = line.clone();
  const cell = twin.getCell(0, middle);
  cell.setAlive(!cell.getAlive());
  const [one, other] = [line.clone(), twin].map((each) => {
    each.advance(GENERATIONS);
    return each.toArray()[0];
  });
  const differs = one.map((alive, col) => alive !== other[col]);
  const [first, last] = [differs.indexOf(true), differs.lastIndexOf(true)];
  if (last - first < NARROW) return undefined;
  return { left: (middle - first) / GENERATIONS, right: (last - middle) / GENERATIONS };
}

export const left_speed = (line) => spreadOf(line)?.left;
export const right_speed = (line) => spreadOf(line)?.right;
