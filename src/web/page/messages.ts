// Messages float at the top of the window. There they are seen wherever the page is scrolled to,
// and their coming and going moves no control from under the pointer.
import { byId, element } from "./elements.js";
import { Abandoned } from "./worker-link.js";

/** Messages are written to follow the name of a flag, so most start in lower case. */
export const sentence = (message: string): string =>
  message.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));

/** Each kind of message has one place, so a newer one takes the place of the last. */
function show(id: string, className: "problem" | "note", text: string): void {
  const role = className === "problem" ? "alert" : "status";
  const place = byId(id) ?? byId("messages").appendChild(element("p", { id, className, role }));
  place.textContent = text;
}

/** Says why something could not be done. Without a message, clears that. */
export const refuse = (message: string = ""): void => show("notice", "problem", sentence(message));

/** Says that something was done, or what may not be as was meant. */
export const warn = (notes: readonly string[]): void =>
  show("notes", "note", notes.map(sentence).join("\n"));

/** Marks a field, and says what is wrong with its value. Without a message, clears that. */
export function explain(field: string, message: string = ""): void {
  const control = byId<HTMLInputElement>(field);
  control.ariaInvalid = String(message !== "");
  control.setAttribute("aria-describedby", `${field}-problem`);
  const label = field === "pattern" ? "Pattern" : control.labels![0].textContent;
  show(`${field}-problem`, "problem", message && `${label}: ${message}`);
}

export function clearMessages(): void {
  for (const place of byId("messages").querySelectorAll("p")) place.textContent = "";
}

/** Does what the user asked, and says so if that fails. */
export function attempt(action: () => Promise<unknown>): void {
  refuse();
  warn([]);
  action().catch(report);
}

export function report(error: Error): void {
  if (!(error instanceof Abandoned)) refuse(error.message);
}
