// GitHub's Markdown, which is CommonMark with tables: https://github.github.com/gfm/
import type { TopLevelSpec } from "vega-lite";
import { renderSvg } from "../charts/render.js";
import type { Passage, Picture } from "./document.js";

export interface Markdown {
  readonly text: string;
  /** By name, the pictures that the text expects to find in its folder. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
}

/** `folder` is where the pictures will lie, relative to the text. */
export async function markdownOf(passages: readonly Passage[], folder: string): Promise<Markdown> {
  const files = new Map<string, string | Uint8Array>();
  const image = (name: string, contents: string | Uint8Array, caption: string): string => {
    files.set(name, contents);
    return `![${escaped(caption)}](${urlPart(folder)}/${name})`;
  };
  const picture = ({ name, bytes, caption }: Picture): string => image(name, bytes, caption);
  let charts = 0;

  const textOf = async (passage: Passage): Promise<string> => {
    switch (passage.kind) {
      case "heading":
        return `${"#".repeat(passage.level)} ${escaped(passage.text)}`;
      case "paragraph":
        if (passage.style === "hypothesis" || passage.style === "conclusion")
          return quote(passage.text);
        return (passage.style === "warning" ? "**Warning:** " : "") + escaped(passage.text);
      case "list":
        return passage.items
          .map(({ lead, text }) => `- ${lead && `**${escaped(lead)}.** `}${escaped(text)}`)
          .join("\n");
      case "facts":
        return grid(
          ["Setting", "Value"],
          passage.items.map(({ lead, text }) => [escaped(lead), escaped(text)]),
          "---",
        );
      case "commands":
        return fenced(passage.lines.join("\n"));
      case "chart":
        return image(`chart-${++charts}.svg`, await renderSvg(passage.spec), titleOf(passage.spec));
      case "pictures": {
        const captions = passage.pictures.map(({ caption }) => escaped(caption));
        const images = passage.pictures.map(picture);
        if (!passage.strips) return grid(captions, [images], "---");
        return images.map((each, index) => `${captions[index]}\n\n${each}`).join("\n\n");
      }
      case "table":
        return grid(
          passage.headings.map(escaped),
          passage.rows.map((cells) =>
            cells.map((cell) => (typeof cell === "string" ? escaped(cell) : picture(cell))),
          ),
          "--:",
        );
    }
  };
  const parts: string[] = [];
  for (const passage of passages) parts.push(await textOf(passage));
  return { text: `${parts.join("\n\n")}\n`, files };
}

/** One line of text in which nothing is markup. `$` starts a formula on GitHub and in Pandoc. */
function escaped(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/[\\`*[\]|~#$]|<(?! )|&(?=[#\w])|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&")
    .replace(/^(?:[-+](?= |-|$)|[=>])/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

/** A backslash at the end of a line keeps the break. */
function quote(text: string): string {
  const paragraphs = text.trim().split(/\n\s*\n/);
  return paragraphs
    .map((each) => `> ${each.split("\n").map(escaped).join("\\\n> ")}`)
    .join("\n>\n");
}

/** The fence is longer than any run of backticks inside it. */
function fenced(code: string): string {
  const longest = Math.max(2, ...(code.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return `${fence}sh\n${code}\n${fence}`;
}

const grid = (headings: string[], rows: string[][], alignment: string): string =>
  [headings, headings.map(() => alignment), ...rows]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");

/** A bracket would end the link, and `encodeURIComponent` leaves brackets as they are. */
const urlPart = (name: string): string =>
  encodeURIComponent(name).replaceAll("(", "%28").replaceAll(")", "%29");

const titleOf = (spec: TopLevelSpec): string => (spec.title as { text: string[] }).text.join(" ");
