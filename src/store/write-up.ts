// The author's own words. Options, the manifest, the journal and Slurm scripts all carry these.

/** What `--help` says of each. */
export const WRITE_UP = {
  title: "The title of the chart and the report",
  hypothesis: "What you expect, for the report",
  author: "Your name, for the report",
  conclusion: "What you make of the results, for the report",
} as const;

export type WriteUpKey = keyof typeof WRITE_UP;

export type WriteUp = { readonly [Key in WriteUpKey]?: string };

export const WRITE_UP_KEYS = Object.keys(WRITE_UP) as readonly WriteUpKey[];

/** Something for each of the author's texts, under its key. */
export const byWriteUpKey = <T>(make: (key: WriteUpKey) => T): Record<WriteUpKey, T> =>
  Object.fromEntries(WRITE_UP_KEYS.map((key) => [key, make(key)])) as Record<WriteUpKey, T>;
