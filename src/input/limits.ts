/** Input past any of these is refused before work starts. docs/sweeps.md lists them. */
export const LIMITS = {
  side: 100_000,
  cells: 2 ** 30,
  generations: 1e12,
  trials: 1e9,
  seed: 2 ** 32 - 1,
  /** Rows of a sweep's summary. Every B/S rule fits four times. */
  points: 2 ** 20,
  /** Values that ranges may give one list. */
  listLength: 200_000,
  /** Rows of a sweep's trials file. */
  trialRows: 1e10,
  /** Functions that users' modules may export to one sweep, and the size of what one returns. */
  measures: 100,
  measuredValue: 1e100,
  /** Cells that a trial may keep for its twin, over all generations values. */
  twinCells: 2 ** 32,
  /** Values in the rows of trials that the library hands to a program, which take up to 25 bytes each. */
  valuesInMemory: 40_000_000,
  workers: 1024,
  shards: 10_000,
  lineNeighbors: 4096,
  states: 256,
  /** Of a Larger than Life rule, and the characters of its spelling. */
  range: 500,
  rangeRuleText: 2000,
  /** Cells of a grid under a rule with more states or a wider range, which take up to 4 bytes each. */
  cellsWithStates: 2 ** 24,
  /** Tiles of 32x32 cells in use at once on the plane, at 320 bytes each. */
  planeTiles: 2 ** 21,
  /** How far from the origin a cell in those tiles may lie. */
  planeReach: 2 ** 30,
  /** A quadtree is at most 2 to this power cells wide, so that every position is an exact number. */
  treeLevel: 53,
  /** Nodes that HashLife keeps at once, at 36 bytes each. */
  treeNodes: 2 ** 23,
} as const;
