// A report is a list of passages, which html.ts and markdown.ts each write in their own way. Every string
// in a passage is plain text, so that those two files are the only places where anything is escaped.
import type { TopLevelSpec } from "vega-lite";

export interface Picture {
  /** Of its file beside a Markdown report, with the ending. */
  readonly name: `${string}.${"png" | "gif"}`;
  readonly bytes: Uint8Array;
  readonly caption: string;
}

/** `lead` is set in bold before the text. */
export interface Item {
  readonly lead: string;
  readonly text: string;
}

/** The author's own words keep their line breaks. */
export type Style = "answer" | "aside" | "warning" | "byline" | "hypothesis" | "conclusion";

export type Cell = string | Picture;

export type Passage =
  | { readonly kind: "heading"; readonly level: 1 | 2 | 3; readonly text: string }
  | { readonly kind: "paragraph"; readonly text: string; readonly style?: Style }
  | { readonly kind: "list" | "facts"; readonly items: readonly Item[] }
  | { readonly kind: "commands"; readonly lines: readonly string[] }
  | { readonly kind: "chart"; readonly spec: TopLevelSpec }
  | { readonly kind: "pictures"; readonly pictures: readonly Picture[]; readonly strips: boolean }
  | {
      readonly kind: "table";
      readonly headings: readonly string[];
      readonly rows: readonly (readonly Cell[])[];
    };

export const heading = (level: 1 | 2 | 3, text: string): Passage => ({
  kind: "heading",
  level,
  text,
});

export const paragraph = (text: string, style?: Style): Passage => ({
  kind: "paragraph",
  text,
  style,
});

export const commands = (...lines: string[]): Passage => ({ kind: "commands", lines });

export const chart = (spec: TopLevelSpec): Passage => ({ kind: "chart", spec });

/** A column of a table: its heading, and its cell for each item. */
export type TableColumn<T> = readonly [heading: string, cell: (item: T, index: number) => Cell];

export const table = <T>(items: readonly T[], columns: readonly TableColumn<T>[]): Passage => ({
  kind: "table",
  headings: columns.map(([title]) => title),
  rows: items.map((item, index) => columns.map(([, cell]) => cell(item, index))),
});
