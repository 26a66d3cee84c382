// Cells as text, for a file or for the address, in a way that brings their rule and grid back.
import { TreeCells } from "../../../cells/tree-cells.js";
import { writeMacrocell, writePlaintext, writeRle } from "../../../patterns/write.js";
import { World } from "../../../players/world.js";

const WRITERS = { cells: writePlaintext, mc: writeMacrocell, rle: writeRle };

/** RLE has no way to write a line rule, and a tree may have too many cells for it. */
export const formatFor = ({ space, cells }: World): keyof typeof WRITERS =>
  space.rule.kind === "line" ? "cells" : cells instanceof TreeCells ? "mc" : "rle";

export const patternText = (world: World): string => WRITERS[formatFor(world)](world);

/** The same for cells that become a new generation 0. The form keeps any random updates. */
export const drawingText = (world: World): string =>
  patternText(new World({ ...world.space, synchrony: 1, noise: 0 }, world.cells)).replace(
    /^#C Generation 0\n|(?<=^!)Generation 0, /m,
    "",
  );
