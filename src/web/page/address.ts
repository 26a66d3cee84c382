import type { Address } from "../api.js";

export type { Address };

/** A step of the browser's history: its address, and what a view keeps with it. */
export interface Entry {
  readonly address: Address;
  readonly state?: unknown;
}

export const readEntry = (): Entry => ({
  address: Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
  state: history.state,
});

export function formatAddress(address: Address): string {
  const given = Object.entries(address).filter((entry): entry is [string, string] => !!entry[1]);
  // These are legal as they stand, and keep rules and RLE readable.
  return `#${new URLSearchParams(given)}`.replace(/%(2F|24|21|2C|3A)/g, decodeURIComponent);
}

/** Records what the page already shows. A `push` is a step that Back undoes. */
export function writeEntry({ address, state = null }: Entry, how: "push" | "replace"): void {
  history[`${how}State`](state, "", formatAddress(address));
}

/** Goes to another step, as a link would. */
export function goTo(entry: Entry): void {
  writeEntry(entry, "push");
  dispatchEvent(new PopStateEvent("popstate"));
}
