import { encode } from "fast-png";
import { applyPalette } from "gifenc/dist/gifenc.esm.js";
import { GifWriter } from "../../../display/gif.js";
import { Painter, channelsOf } from "./painter.js";
import type { Viewport } from "./painter.js";
import { formatFor, patternText } from "./pattern-text.js";
import type { Scene } from "./scene.js";

export type FileKind = "png" | "gif" | "rle";

const GIF = { generations: 100, delay: 100, shades: 15 };

/** A picture is of what is on screen. The file is named after the present generation. */
export function fileOf(scene: Scene, kind: FileKind, viewport: Viewport): File {
  const { world } = scene;
  const extension = kind === "rle" ? formatFor(world) : kind;
  const contents = kind === "rle" ? patternText(world) : { png, gif }[kind](scene, viewport);
  return new File([contents as BlobPart], `life-${world.generation}.${extension}`);
}

function pixelsOf(painter: Painter, scene: Scene, viewport: Viewport): ImageData {
  const context = painter.paint(scene, viewport);
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

function png(scene: Scene, viewport: Viewport): Uint8Array {
  const { width, height, data } = pixelsOf(new Painter("to read"), scene, viewport);
  return encode({ width, height, data });
}

/** It has one pixel for each CSS pixel, or a sharp screen would make it several times as large. */
function gif(present: Scene, viewport: Viewport): Uint8Array {
  const [scene, painter, palette] = [present.clone(), new Painter("to read"), paletteOf(viewport)];
  const writer = new GifWriter(GIF.delay);
  for (let done = 0; done < GIF.generations; done++) {
    const { width, height, data } = pixelsOf(painter, scene, { ...viewport, pixelRatio: 1 });
    writer.add({ width, height, pixels: applyPalette(data, palette), palette });
    scene.advance(1);
  }
  return writer.finish();
}

/** The theme's colours, and the shades between a dead cell and what is painted on one: 64 in all. */
function paletteOf({ colors }: Viewport): number[][] {
  const dead = channelsOf(colors.dead);
  const shades = [colors.alive, colors.dying, colors.muted, colors.grid].flatMap((color) =>
    Array.from({ length: GIF.shades }, (_, shade) =>
      channelsOf(color).map((full, at) =>
        Math.round(full + ((dead[at] - full) * shade) / GIF.shades),
      ),
    ),
  );
  return [dead, dead, dead, channelsOf(colors.beyond), ...shades];
}
