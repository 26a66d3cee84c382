import { OptionError } from "../../input/input-error.js";
import { flagName } from "../../sweep/request/options.js";
import type { Field } from "../../sweep/request/options.js";
import type { Address } from "../api.js";
import { element, setText } from "./elements.js";
import { sentence } from "./messages.js";

/** Text fields and switches for some flags of the command. Each is explained where it stands. */
export class Fields {
  private readonly controls = new Map<string, { input: HTMLInputElement; problem: HTMLElement }>();

  constructor(private readonly prefix: string) {}

  /** `key` is the option's name. An empty field shows the default. */
  add(
    place: HTMLElement,
    key: string,
    label: string,
    { kind, describe, fallback = "" }: Field,
  ): void {
    const id = `${this.prefix}-${flagName(key)}`;
    const input = element(
      "input",
      kind === "switch" ? { id, type: "checkbox" } : { id, placeholder: fallback },
    );
    const problem = element("p", { id: `${id}-problem`, className: "problem", role: "alert" });
    const hint = element("p", { id: `${id}-hint`, className: "hint" }, `${describe}.`);
    input.setAttribute("aria-describedby", `${problem.id} ${hint.id}`);
    const named =
      kind === "switch"
        ? [element("label", { className: "check" }, input, label)]
        : [element("label", { htmlFor: id }, label), input];
    place.append(element("div", { className: "field" }, ...named, problem, hint));
    this.controls.set(key, { input, problem });
  }

  /** Those that are filled in, as the library takes them. */
  get options(): Record<string, string | true> {
    const values = Array.from(this.controls, ([key, { input }]) => [
      key,
      input.type === "checkbox" ? input.checked : input.value.trim(),
    ]);
    return Object.fromEntries(values.filter(([, value]) => value));
  }

  /** The same, under the names of the flags. */
  get address(): Address {
    return Object.fromEntries(
      Object.entries(this.options).map(([key, value]) => [
        flagName(key),
        value === true ? "1" : value,
      ]),
    );
  }

  fill(address: Address): void {
    for (const [key, { input }] of this.controls) {
      const value = address[flagName(key)] ?? "";
      if (input.type === "checkbox") input.checked = value === "1";
      else input.value = value;
      if (value) reveal(input);
    }
  }

  /** Clears all problems but this one. Gives its field, or nothing if it belongs to none. */
  explain(error?: Error): HTMLInputElement | undefined {
    const { option, reason } = error instanceof OptionError ? error : { option: "", reason: "" };
    for (const [key, { input, problem }] of this.controls) {
      input.ariaInvalid = String(key === option);
      setText(problem, key === option ? sentence(reason) : "");
      if (key === option) reveal(input);
    }
    return this.controls.get(option)?.input;
  }
}

const reveal = (input: HTMLElement): void => input.closest("details")?.setAttribute("open", "");
