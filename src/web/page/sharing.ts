// What can be taken away from the page: files, and the link.
import { element } from "./elements.js";
import { warn } from "./messages.js";

/** `contents` may be the address of the file. */
export function download(name: string, contents: Blob | string): void {
  const href = typeof contents === "string" ? contents : URL.createObjectURL(contents);
  element("a", { href, download: name }).click();
  // The browser reads the file only once the user has chosen where it goes.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `promise` says what the link does. */
export async function copyLink(promise: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    throw new Error("The browser would not copy the link. Copy it from the address bar.");
  }
  warn([`Link copied. ${promise}`]);
}
