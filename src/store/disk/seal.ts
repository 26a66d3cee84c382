// A chart, report or page ends with its own checksum, by which lifesweep knows that it wrote the file, and
// that nobody has worked on it since.
import { createHash } from "node:crypto";

const checksumOf = (text: string): string => createHash("sha256").update(text).digest("hex");

/** The text is an object in JSON, or else anything that may end with a comment in HTML's style. */
export function sealed(text: string, kind: "chart" | "report" | "page"): string {
  const seal = `lifesweep ${kind} ${checksumOf(text)}`;
  // Vega-Lite keeps this key for whatever its users like.
  return text.startsWith("{")
    ? `${text.slice(0, -2)},"usermeta":{"seal":"${seal}"}}\n`
    : `${text}<!-- ${seal} -->\n`;
}

const SEAL =
  /<!-- lifesweep \w+ ([\da-f]{64}) -->\n?|,\s*"usermeta":\s*\{\s*"seal":\s*"lifesweep \w+ ([\da-f]{64})"\s*\}/;

export function stateOfSeal(contents: string): "intact" | "edited" | "none" {
  const text = contents.replaceAll("\r\n", "\n");
  const [seal, inComment, inJson] = SEAL.exec(text) ?? [];
  if (!seal) return "none";
  return checksumOf(text.replace(seal, "")) === (inComment ?? inJson) ? "intact" : "edited";
}
