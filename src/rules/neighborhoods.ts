// A cell and the eight around it make an arrangement, which is a number with a bit for each:
//
//   0 1 2
//   3 4 5
//   6 7 8

export const ARRANGEMENTS = 512;
/** The bit of the cell itself. */
export const MIDDLE = 1 << 4;

/** Reads three rows of `O` and `.`, apart by spaces. */
const arrangementOf = (picture: string): number =>
  Array.from(picture.replaceAll(" ", "")).reduce(
    (bits, cell, bit) => (cell === "O" ? bits + (1 << bit) : bits),
    0,
  );

export interface Neighborhood {
  readonly name: "Moore" | "hexagonal" | "von Neumann";
  /** What ends the spelling of a rule. */
  readonly suffix: string;
  /** The arrangement of all the neighbours. */
  readonly cells: number;
  readonly size: number;
}

export const MOORE: Neighborhood = {
  name: "Moore",
  suffix: "",
  cells: arrangementOf("OOO O.O OOO"),
  size: 8,
};

/** Push each row half a cell further west than the one above, and these six surround the cell. */
export const HEXAGONAL: Neighborhood = {
  name: "hexagonal",
  suffix: "H",
  cells: arrangementOf("OO. O.O .OO"),
  size: 6,
};

const VON_NEUMANN: Neighborhood = {
  name: "von Neumann",
  suffix: "V",
  cells: arrangementOf(".O. O.O .O."),
  size: 4,
};

export const NEIGHBORHOODS: readonly Neighborhood[] = [MOORE, HEXAGONAL, VON_NEUMANN];

/** How far down and across each neighbour lies, in reading order. */
export const offsetsOf = ({ cells }: Neighborhood): [down: number, across: number][] =>
  [0, 1, 2, 3, 4, 5, 6, 7, 8]
    .filter((bit) => (cells >> bit) & 1)
    .map((bit) => [Math.floor(bit / 3) - 1, (bit % 3) - 1]);

/**
 * Alan Hensel's letters for the ways in which 1 to 4 neighbours can lie, as Golly's help for
 * QuickLife gives them. Each stands for its picture turned and mirrored in every way. With 5 to 7
 * neighbours, the picture for 3 to 1 shows the dead ones.
 */
const HENSEL_PICTURES: readonly Readonly<Record<string, string>>[] = [
  {},
  { c: "O.. ... ...", e: ".O. ... ..." },
  {
    a: "OO. ... ...",
    c: "O.O ... ...",
    e: ".O. O.. ...",
    i: ".O. ... .O.",
    k: ".O. ... ..O",
    n: "O.. ... ..O",
  },
  {
    a: "OO. O.. ...",
    c: "O.O ... O..",
    e: ".O. O.O ...",
    i: "OOO ... ...",
    j: ".OO O.. ...",
    k: ".O. O.. ..O",
    n: "O.O O.. ...",
    q: "OO. ... ..O",
    r: "OO. ... .O.",
    y: "O.O ... .O.",
  },
  {
    a: "OOO O.. ...",
    c: "O.O ... O.O",
    e: ".O. O.O .O.",
    i: "O.O O.O ...",
    j: ".O. O.O O..",
    k: ".OO O.. ..O",
    n: "OOO ... O..",
    q: "OO. O.. ..O",
    r: "OO. O.O ...",
    t: "OOO ... .O.",
    w: ".OO O.. O..",
    y: "O.O ... OO.",
    z: "OO. ... .OO",
  },
];

/** The letters that can follow a count, in alphabetical order. 0 and 8 have none. */
export const lettersFor = (count: number): string[] =>
  Object.keys(HENSEL_PICTURES[Math.min(count, MOORE.size - count)]);

const rearranged = (arrangement: number, sources: readonly number[]): number =>
  sources.reduce((bits, source, bit) => bits + (((arrangement >> source) & 1) << bit), 0);
const turned = (arrangement: number): number =>
  rearranged(arrangement, [6, 3, 0, 7, 4, 1, 8, 5, 2]);
const mirrored = (arrangement: number): number =>
  rearranged(arrangement, [2, 1, 0, 5, 4, 3, 8, 7, 6]);

let letters: Map<number, string> | undefined;

/** The letter of an arrangement's eight neighbours, or "" if they are all dead or all alive. */
export function letterOf(arrangement: number): string {
  letters ??= new Map(
    HENSEL_PICTURES.flatMap((pictures, count) =>
      Object.entries(pictures).flatMap(([letter, picture]) => {
        const turns = [arrangementOf(picture)];
        while (turns.length < 4) turns.push(turned(turns.at(-1)!));
        const views = [...turns, ...turns.map(mirrored)];
        const opposites = count < 4 ? views.map((view) => MOORE.cells - view) : [];
        return [...views, ...opposites].map((view) => [view, letter] as const);
      }),
    ),
  );
  return letters.get(arrangement & MOORE.cells) ?? "";
}
