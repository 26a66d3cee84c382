import { distance } from "fastest-levenshtein";

/** Words that people try, and the word that lifesweep has for the same thing. */
const SAME_MEANING: Readonly<Record<string, readonly string[]>> = {
  trials: ["runs", "repeats", "repetitions", "replicates", "samples"],
  generations: ["steps", "ticks", "iterations", "gens"],
  chances: ["densities", "density", "probability", "probabilities"],
  chance: ["density", "probability"],
  workers: ["threads", "jobs", "cores"],
  boundaries: ["edges", "topology"],
  boundary: ["edges", "topology"],
};

/** "Did you mean ...?" for a known word that means the same as a typed one, or is a slip away from it. */
export function suggestion(typed: string, known: readonly string[]): string | undefined {
  const bare = (word: string): string => word.slice(0, 100).toLowerCase().replace(/^-+/, "");
  const word = bare(typed);
  // Swapping two letters is one slip, though it takes two edits.
  const sorted = (text: string): string => Array.from(text).sort().join("");
  const slips = (other: string): number => {
    if (Object.hasOwn(SAME_MEANING, other) && SAME_MEANING[other].includes(word)) return 0;
    const isNear = (word.length > 2 && other.startsWith(word)) || sorted(other) === sorted(word);
    return Math.min(distance(word, other), isNear ? 1 : Infinity);
  };
  const [nearest] = known.toSorted((a, b) => slips(bare(a)) - slips(bare(b)));
  const isNear =
    nearest !== undefined && slips(bare(nearest)) <= Math.max(1, word.length / 3 - 0.5);
  return isNear ? `Did you mean ${nearest}?` : undefined;
}
