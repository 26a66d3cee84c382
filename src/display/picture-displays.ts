import type { Rect } from "../cells/rect.js";
import { InputError, formatCount, prefixErrors } from "../input/input-error.js";
import { worldOf } from "../life/landscape.js";
import type { Landscape } from "../life/landscape.js";
import { DEFAULT_DELAY, parseDelay } from "../life/simulation.js";
import type { Display, Schedule } from "../life/simulation.js";
import { countFrames, frameFor } from "./frame.js";
import { GifWriter } from "./gif.js";
import { checkPictureSize, drawWorld, fittingScale, parseScale } from "./picture.js";
import type { Picture } from "./picture.js";
import { encodePng } from "./png.js";

export interface PngOptions {
  /** Pixels a cell, round from 6 up. The default brings the longer side near 800 pixels. */
  readonly scale?: number;
}

export interface GifOptions extends PngOptions {
  /** Milliseconds a frame. The default is 250. */
  readonly delay?: number;
}

const MOST_PIXELS_IN_A_RUN = 2 ** 33;

/** Hands `save` a PNG file's bytes for each generation shown. All have the same frame. */
export function pngDisplay(
  save: (png: Uint8Array, generation: number) => unknown,
  options: PngOptions = {},
): Display {
  let draw: () => Picture;
  return {
    open: (landscape, schedule) => (draw = aim(landscape, schedule, options)),
    show: (landscape) => save(encodePng(draw()), landscape.getGeneration()),
  };
}

/** Hands `save` the bytes of one looping GIF when the run ends or is stopped. */
export function gifDisplay(save: (gif: Uint8Array) => unknown, options: GifOptions = {}): Display {
  const delay = prefixErrors("delay", () => parseDelay(options.delay ?? DEFAULT_DELAY));
  let draw: () => Picture;
  let gif: GifWriter | undefined;
  return {
    open(landscape, schedule) {
      draw = aim(landscape, schedule, options);
      gif = undefined;
    },
    show: () => (gif ??= new GifWriter(delay)).add(draw()),
    close: () => gif && save(gif.finish()),
  };
}

/** Fixes the frame and scale for a whole run, and refuses one too large before anything is drawn. */
function aim(landscape: Landscape, schedule: Schedule, options: PngOptions): () => Picture {
  const { scale: given } = options;
  const chosen = given === undefined ? undefined : prefixErrors("scale", () => parseScale(given));
  const frames = countFrames(schedule);
  const scaleFor = (frame: Rect): number => chosen ?? fittingScale(frame);
  const check = (frame: Rect, scale: number): void => {
    checkPictureSize(frame, scale);
    if (frames * frame.rows * frame.cols * scale ** 2 <= MOST_PIXELS_IN_A_RUN) return;
    throw new InputError(
      `${formatCount(frames)} frames are over the limit of ${formatCount(MOST_PIXELS_IN_A_RUN)} pixels ` +
        "in all. Use a smaller scale, run fewer generations, or keep only every n-th.",
    );
  };
  const { steps, every } = schedule;
  const frame = frameFor(worldOf(landscape), steps, every, (soFar) => check(soFar, chosen ?? 1));
  check(frame, scaleFor(frame));
  return () => drawWorld(worldOf(landscape), frame, scaleFor(frame));
}
