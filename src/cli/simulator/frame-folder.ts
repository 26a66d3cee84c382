import { readdirSync } from "node:fs";
import { join } from "node:path";
import { saveFile } from "../../store/disk/save-file.js";

/** A folder of numbered PNG files whose names sort in the order of their generations. */
export class FrameFolder {
  private readonly written = new Set<string>();

  constructor(
    readonly path: string,
    private readonly lastGeneration: number,
  ) {}

  save(png: Uint8Array, generation: number): void {
    const digits = Math.max(3, String(this.lastGeneration).length);
    const name = `life_frame_${String(generation).padStart(digits, "0")}.png`;
    saveFile(join(this.path, name), png);
    this.written.add(name);
  }

  /** Frames of an earlier run, which a program that joins the folder's files would pick up too. */
  countLeftOver(): number {
    return readdirSync(this.path).filter(
      (name) => /^life_frame_\d+\.png$/.test(name) && !this.written.has(name),
    ).length;
  }
}
