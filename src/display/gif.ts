import { GIFEncoder } from "gifenc/dist/gifenc.esm.js";
import type { Picture } from "./picture.js";

/** Browsers slow any shorter frame down to a tenth of a second. */
const SHORTEST_DELAY = 20;

/** Builds a looping GIF from pictures of one size and palette, keeping only their compressed form. */
export class GifWriter {
  private readonly encoder = GIFEncoder();
  private started = false;

  /** `delay` is the milliseconds that each picture stays. */
  constructor(private readonly delay: number) {}

  add({ width, height, pixels, palette }: Picture): void {
    this.encoder.writeFrame(pixels, width, height, {
      palette: this.started ? undefined : palette,
      colorDepth: Math.log2(palette.length),
      delay: Math.max(SHORTEST_DELAY, this.delay),
      repeat: 0,
    });
    this.started = true;
  }

  finish(): Uint8Array {
    this.encoder.finish();
    return this.encoder.bytes();
  }
}
