import { encode } from "fast-png";
import type { Picture } from "./picture.js";

export function encodePng({ width, height, pixels, palette }: Picture): Uint8Array {
  return encode({ width, height, data: pixels, channels: 1, depth: 8, palette });
}
