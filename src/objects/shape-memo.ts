import { sameShape } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";

/** Larger shapes hardly ever come twice. */
const MOST_WORDS = 32;
/** A memo this full starts afresh. The common shapes are back in it after a few soups. */
const MOST_SHAPES = 20_000;

/** Any large odd number will do. */
const SCRAMBLE = 0x2c1b3c6d;

interface Entry<Value> {
  readonly shape: Bitmap;
  readonly variant: number;
  readonly value: Value;
}

/** Remembers what was worked out about small shapes. It only ever saves time. */
export class ShapeMemo<Value> {
  private readonly entries = new Map<number, Entry<Value>>();

  /** `variant` stands for whatever else the answer depends on. */
  get(shape: Bitmap, workOut: (shape: Bitmap) => Value, variant: number = 0): Value {
    if (shape.words.length > MOST_WORDS) return workOut(shape);
    let hash = variant | 0;
    const { words } = shape;
    for (let at = 0; at < words.length; at++)
      hash = (Math.imul(hash ^ (hash >>> 15), SCRAMBLE) + ~words[at]) | 0;
    // Thirty bits make a small integer in every JavaScript engine, which a Map finds fastest.
    hash &= 0x3fffffff;
    const entry = this.entries.get(hash);
    if (entry && entry.variant === variant && sameShape(entry.shape, shape)) return entry.value;
    const value = workOut(shape);
    if (this.entries.size === MOST_SHAPES) this.entries.clear();
    this.entries.set(hash, { shape, variant, value });
    return value;
  }
}
