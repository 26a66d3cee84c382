import { lowestBit } from "../../cells/bits.js";
import { edgesOf } from "../../cells/surface.js";
import type { Kernels } from "../../kernels/kernels.js";
import { hasGridRule } from "../../rules/space.js";
import type { Space } from "../../rules/space.js";
import type { Handover } from "../board.js";
import type { LaneMemory } from "./lanes/lane-memory.js";
import { fitsRibbons, ribbonLayout } from "./ribbons/layout.js";
import { RibbonBoard } from "./ribbons/ribbon-board.js";

/**
 * Costs in ribbons, where 1 is the time that lanes take to compute one vector. Stepping as many
 * cells of a layer was measured at 2, in WebAssembly. We charge 2.4, because a quiet grid
 * often becomes busy again after it has moved. Each generation also has a fixed cost, however few
 * windows it steps.
 */
const LAYER_COST = 2.4;
const GENERATION_COST = 15;
/**
 * Below this many vectors a generation (about 70 x 70 cells), stepping a single glider in ribbons
 * costs as much as stepping the whole grid in a lane.
 */
const LEAST_VECTORS = 600;

/** A handover from lanes or bands, if ribbons support the space and could ever be faster there. */
export function handoverToRibbons(
  from: LaneMemory,
  space: Space,
  kernels: Kernels,
): Handover | undefined {
  // Where edges are joined, the windows along them never sleep.
  const canSleep = edgesOf(space) !== "joined" && fitsRibbons(space);
  if (!hasGridRule(space) || !canSleep || from.vectors < LEAST_VECTORS) return undefined;
  const board = new RibbonBoard(space, kernels);
  const { ribbons, layers } = ribbonLayout(space, kernels.processor);
  /** What a generation would cost in ribbons if no part of the grid could sleep. */
  const costAwake = (LAYER_COST * ribbons * layers * space.cols) / kernels.processor.vectorBytes;

  return {
    quiet(lanes, busyLanes) {
      // The awake share at which ribbons cost the same as this lane's part of the board.
      const breakEven = (from.vectors / busyLanes - GENERATION_COST) / costAwake;
      const shares = from.awakeShares();
      let quiet = 0;
      for (let rest = lanes; rest !== 0; rest &= rest - 1) {
        if (shares[lowestBit(rest)] < breakEven) quiet |= rest & -rest;
      }
      return quiet;
    },

    move(lane, slots) {
      for (const slot of slots) {
        board.load(0, from.readSaved(lane, slot));
        board.save(0, slot);
      }
      // The last two steps are made again, so that the ribbons have the same past to compare with.
      board.load(0, from.readTwoAgo(lane));
      board.step(2);
      return board;
    },
  };
}
