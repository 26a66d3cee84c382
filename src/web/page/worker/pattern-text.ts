// Cells as text, for a file or for the address, in a way that brings their rule and grid back.
import { writePlaintext, writeRle } from "../../../patterns/write.js";
import { World } from "../../../players/world.js";

/** RLE has no way to write a line rule. */
export const patternText = (world: World): string =>
  world.space.rule.kind === "line" ? writePlaintext(world) : writeRle(world);

/** The same for cells that become a new generation 0. The form keeps any random updates. */
export const drawingText = (world: World): string =>
  patternText(new World({ ...world.space, synchrony: 1, noise: 0 }, world.cells)).replace(
    /^#C Generation 0\n|(?<=^!)Generation 0, /m,
    "",
  );
