// What lies beyond the edges of a grid. To add a surface, add it to SURFACES: every player, the
// census and the pattern files learn all that they need from its entry.
import { InputError, quoted } from "../input/input-error.js";
import type { Size } from "../input/values.js";
import { isWithin, modulo } from "./rect.js";
import type { Position } from "./rect.js";

/** A surface, at some size. */
export interface Surface extends Size {
  /** The cell of the grid that lies at a place, however far beyond the edges. None is a dead cell. */
  locate(row: number, col: number): Position | undefined;
}

interface SurfaceEntry {
  /** For charts and tables. */
  readonly label: string;
  /** For a report, after "The grid is". */
  readonly meaning: string;
  /** As `Surface.locate`, for a place outside the grid. `shift` is 0 unless the entry has `shifts`. */
  locate(row: number, col: number, grid: Size, shift: number): Position | undefined;
  /** The letter that Golly gives it after a rule, as in B3/S23:T30,20. */
  readonly golly?: string;
  /** Whether its top may meet its bottom some columns further along, as in `torus+5`. */
  readonly shifts?: true;
  readonly mustBeSquare?: true;
}

/** Whether a place is an odd number of grids away from the grid itself, along one side. */
const isOddLap = (place: number, side: number): boolean => Math.floor(place / side) % 2 !== 0;

/** The twisted surfaces are Golly's. Its help page "Bounded Grids" has a picture of each. */
export const SURFACES = {
  dead: {
    label: "dead edges",
    meaning: "surrounded by cells that are always dead",
    locate: () => undefined,
    golly: "P",
  },
  plane: {
    label: "unbounded plane",
    meaning: "only where the soup starts, on a plane without edges",
    locate: (row, col) => [row, col],
  },
  torus: {
    label: "torus",
    meaning: "a torus, on which each edge meets the opposite one",
    locate: (row, col, { rows, cols }, shift) => [
      modulo(row, rows),
      modulo(col + shift * Math.floor(row / rows), cols),
    ],
    golly: "T",
    shifts: true,
  },
  cylinder: {
    label: "cylinder",
    meaning: "a cylinder, on which left meets right, with dead cells above and below",
    locate: (row, col, { rows, cols }) =>
      row >= 0 && row < rows ? [row, modulo(col, cols)] : undefined,
  },
  klein: {
    label: "Klein bottle",
    meaning: "a Klein bottle, on which opposite edges meet, one pair of them in mirror image",
    locate: (row, col, { rows, cols }, shift) => [
      modulo(row, rows),
      modulo(isOddLap(row, rows) ? -1 - col - shift : col, cols),
    ],
    golly: "K",
    shifts: true,
  },
  cross: {
    label: "cross-surface",
    meaning: "a cross-surface, on which each edge meets the opposite one in mirror image",
    locate: (row, col, { rows, cols }) => [
      modulo(isOddLap(col, cols) ? -1 - row : row, rows),
      modulo(isOddLap(row, rows) ? -1 - col : col, cols),
    ],
    golly: "C",
  },
  sphere: {
    label: "sphere",
    meaning: "a sphere, on which the top edge meets the left, and the bottom the right",
    // Four copies of the grid lie around its top left corner, each turned by a quarter more.
    locate(row, col, { rows: side }) {
      const [down, across] = [modulo(row, side), modulo(col, side)];
      const [up, back] = [side - 1 - down, side - 1 - across];
      if (isOddLap(row, side)) return isOddLap(col, side) ? [up, back] : [across, up];
      return isOddLap(col, side) ? [back, down] : [down, across];
    },
    golly: "S",
    mustBeSquare: true,
  },
} as const satisfies Record<string, SurfaceEntry>;

export type SurfaceName = keyof typeof SURFACES;
export const SURFACE_NAMES = Object.keys(SURFACES) as readonly SurfaceName[];

/**
 * The name of a surface. After `torus` or `klein`, `-sides` swaps the roles of rows and columns, and
 * a number shifts the join: `klein-sides`, `torus+5`, `torus-sides-2`.
 */
export type Boundary = SurfaceName | `${SurfaceName}${"+" | "-"}${string}`;

export interface BoundaryParts {
  readonly name: SurfaceName;
  readonly isSideways: boolean;
  readonly shift: number;
}

const SPELLING = /^([a-z]+)(-sides)?([+-]\d{1,6})?$/;
const OTHER_NAMES: Readonly<Record<string, SurfaceName>> = {
  periodic: "torus",
  wrap: "torus",
  ring: "torus",
};

export function partsOfBoundary(boundary: string): BoundaryParts & { entry: SurfaceEntry } {
  const [, word = "", sides, shift] = SPELLING.exec(boundary.trim().toLowerCase()) ?? [];
  const name = SURFACE_NAMES.find((each) => each === word || each === OTHER_NAMES[word]);
  const entry: SurfaceEntry | undefined = name && SURFACES[name];
  if (!name || !entry || ((sides || shift) && !entry.shifts)) {
    throw new InputError(
      `${quoted(boundary)} is not a boundary. Choose one of ${SURFACE_NAMES.join(", ")}.`,
    );
  }
  return { name, entry, isSideways: sides !== undefined, shift: Number(shift ?? 0) };
}

export function formatBoundary({ name, isSideways, shift }: BoundaryParts): Boundary {
  // Without a shift, a torus is the same either way round.
  const sides = isSideways && (shift !== 0 || name !== "torus") ? "-sides" : "";
  return (name + sides + (shift > 0 ? "+" : "") + (shift || "")) as Boundary;
}

export const parseBoundary = (text: string): Boundary => formatBoundary(partsOfBoundary(text));

export function labelOfBoundary(boundary: Boundary): string {
  const { entry, name } = partsOfBoundary(boundary);
  return boundary === name ? entry.label : `${entry.label} (${boundary})`;
}

/** A grid, and what lies beyond it. On the plane, the size is that of the start. */
export interface Grid extends Size {
  readonly boundary: Boundary;
}

export const isBounded = ({ boundary }: Pick<Grid, "boundary">): boolean => boundary !== "plane";

export function surfaceOf(grid: Grid): Surface {
  const { rows, cols } = grid;
  const { entry, isSideways, shift } = partsOfBoundary(grid.boundary);
  const locate = (row: number, col: number): Position | undefined => {
    if (isWithin(grid, row, col)) return [row, col];
    if (!isSideways) return entry.locate(row, col, grid, shift);
    const swapped = entry.locate(col, row, { rows: cols, cols: rows }, shift);
    return swapped && [swapped[1], swapped[0]];
  };
  return { rows, cols, locate };
}

export function checkSurface({ boundary, rows, cols }: Grid): void {
  if (rows === cols || !partsOfBoundary(boundary).entry.mustBeSquare) return;
  throw new InputError(`boundary ${boundary} needs a square grid, not ${rows}x${cols}.`);
}

/** A place just outside a grid, and the cell of the grid that it shows. */
export interface HaloCell {
  readonly place: Position;
  readonly source: Position;
}

/** The ring of places around a grid, without those that are always dead. */
export function haloOf(grid: Grid): HaloCell[] {
  const surface = surfaceOf(grid);
  const places: Position[] = [];
  for (let col = -1; col <= grid.cols; col++) places.push([-1, col], [grid.rows, col]);
  for (let row = 0; row < grid.rows; row++) places.push([row, -1], [row, grid.cols]);
  return places.flatMap((place) => {
    const source = surface.locate(...place);
    return source ? [{ place, source }] : [];
  });
}

/**
 * Kernels have code of their own for the two commonest bounded surfaces. Any other is "joined": it
 * is stepped as if its edges were dead, once each cell of `haloOf` has been copied into place.
 */
export type Edges = "dead" | "torus" | "joined";

export const edgesOf = ({ boundary }: Grid): Edges =>
  boundary === "dead" || boundary === "torus" ? boundary : "joined";
