// The names and paths that users give for a sweep's files.
import { homedir } from "node:os";
import { relative, sep } from "node:path";
import { InputError, quoted } from "../../input/input-error.js";

/** From Microsoft's "Naming Files, Paths, and Namespaces". A device's name holds with any ending. */
const NOT_IN_WINDOWS = /[<>:"|?*]/;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i;

/** A name becomes part of several file names, and must not pass for another sweep's file. */
export function parseName(name: string, platform: string = process.platform): string {
  const refuse = (fix: string): never => {
    throw new InputError(`${quoted(name)} cannot name result files. ${fix}`);
  };
  if (/[/\\\p{Cc}]/u.test(name)) {
    refuse("Leave out slashes and control characters; --out sets the folder.");
  }
  if (/^[.-]|^\s*$/.test(name)) refuse("Start it with a letter or a digit.");
  if (/-trials$|\.shard-\d+-of-\d+$/i.test(name)) {
    refuse("Other files end that way, so end it differently.");
  }
  if (Buffer.byteLength(name) > 200) refuse("Keep it within 200 bytes.");
  if (platform === "win32") {
    if (NOT_IN_WINDOWS.test(name)) refuse('Windows allows none of < > : " | ? * in a name.');
    if (WINDOWS_DEVICE.test(name)) refuse("Windows keeps that name for a device. Choose another.");
  }
  return name;
}

/** No shell has seen a path in an experiment file. */
export const expandHome = (path: string): string => path.replace(/^~(?=$|[/\\])/, homedir);

/** A path from the current folder, so that what is stored and reported says nothing of the user's home. */
export const nearPath = (path: string, from: string = "."): string =>
  `./${relative(from, path).replaceAll(sep, "/")}`.replace(/^\.\/(?=\.\.\/|\w:)/, "");
