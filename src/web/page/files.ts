import { PATTERN_LIMITS } from "../../patterns/pattern.js";
import { tooLarge } from "../../patterns/read.js";

/** Any error names the file. */
export const readFile = (file: File): Promise<string> =>
  textOf(file).catch((error: Error) => {
    throw new Error(`${file.name}: ${error.message}`);
  });

/** Stops as soon as the text passes the limit, since a small .gz file can unpack to any size. */
async function textOf(file: File): Promise<string> {
  const packed = /\.gz$/i.test(file.name);
  const bytes = packed ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    if (text.length > PATTERN_LIMITS.bytes) throw tooLarge();
  }
  return text;
}

/** Calls `onFiles` with whatever is chosen after a click on the button. */
export function listenForFiles(
  button: HTMLElement,
  chooser: HTMLInputElement,
  onFiles: (files: File[]) => void,
): void {
  button.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) onFiles([...chooser.files]);
    // Otherwise choosing the same file again would be no change.
    chooser.value = "";
  });
}

/** A CSV file may hold a board, and is then a pattern too. */
export async function isOnePattern(files: readonly File[]): Promise<boolean> {
  if (files.length > 1) return false;
  if (!/\.[ct]sv$/i.test(files[0].name)) return true;
  const { startsWithBoards } = await import("../../check/check.js");
  return startsWithBoards(await files[0].slice(0, 2 ** 16).text());
}
