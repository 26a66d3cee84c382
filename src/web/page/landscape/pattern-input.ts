import { byId } from "../elements.js";
import { listenForFiles } from "../files.js";

/** Passes on each pattern that is opened or pasted, or dropped as text. */
export function listenForPatterns(onPattern: (pattern: File | string) => void): void {
  const take = (event: Event, pattern: File | string | undefined): void => {
    const intoField =
      typeof pattern === "string" && (event.target as Element).matches("input:not([type])");
    if (byId("landscape").hidden || intoField || !pattern) return;
    event.preventDefault();
    onPattern(pattern);
  };
  listenForFiles(byId("open"), byId<HTMLInputElement>("file"), ([file]) => onPattern(file));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) take(event, event.dataTransfer?.getData("text/plain"));
  });
  addEventListener("paste", (event) =>
    take(event, event.clipboardData?.files[0] ?? event.clipboardData?.getData("text/plain")),
  );
}
