import { SIDE } from "../../../cells/tiles.js";

/**
 * Where things are in a tile's record, in words. It opens with the cells of two generations, the
 * two phases, and each step overwrites the older.
 */
export const FIELD = {
  /** The numbers of the eight tiles around it. */
  links: 2 * SIDE,
  /**
   * The cells in which the last step differed from two generations before: in the top row, in the
   * bottom row, and in all eight vectors ORed together.
   */
  topChanges: 2 * SIDE + 8,
  bottomChanges: 2 * SIDE + 9,
  changes: 2 * SIDE + 12,
} as const;

export const TILE_WORDS = 80;

/** So many tiles with numbers in a row are a page, whose marks are read together. */
export const PAGE_TILES = 32;

/** No tile has this number, so the kernel can wake it when there is nothing to wake. */
export const NO_TILE = 0;

/**
 * Stands in wherever there is no tile. It is read like any other, but is empty and never stepped.
 */
export const DEAD_TILE = 1;

/** The mark of a tile that is awake. Its top bit lets one instruction gather sixteen marks. */
export const AWAKE = 0x80;
