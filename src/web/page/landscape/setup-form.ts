import type { Axis } from "../../../axes/axes.js";
import { SURFACES, SURFACE_NAMES } from "../../../cells/surface.js";
import { randomSeed } from "../../../input/values.js";
import { BUILT_IN_PATTERNS, findBuiltIn } from "../../../patterns/built-in.js";
import { NAMED_RULES } from "../../../rules/names.js";
import { capitalised } from "../../../stats/wording.js";
import { byId, element } from "../elements.js";
import { explain, warn } from "../messages.js";
import { DEFAULTS, EMPTY, OPTIONAL_AXES, OWN, SETUP_FIELDS } from "../setup.js";
import type { Problems, Setup, SetupField } from "../setup.js";
import type { Loaded } from "../worker/simulation.js";

const OTHER_FAMILIES = {
  "B2-a/S12": "an isotropic rule",
  "B2/S34H": "a hexagonal rule",
  "B13/S012V": "a von Neumann rule",
  W30: "an elementary rule",
  "L2R2/00132": "a line rule",
};
const COMMENT_CHARACTERS = 4000;

const control = (field: SetupField): HTMLInputElement | HTMLSelectElement => byId(field);

/** The Set-up form. A value takes effect when its field is left or Enter is pressed. */
export class SetupForm {
  /** The last pattern that was opened, pasted or drawn, which stays in the list. */
  private own: Setup | undefined;
  private problems: Problems = {};
  private typingIn: SetupField | undefined;
  private lastChance: string = DEFAULTS.chance;
  private readonly ownOption = element("option", { value: OWN, hidden: true }, "Your pattern");

  constructor(onChange: (setup: Setup) => void) {
    this.listChoices();
    byId("starts").before(...OPTIONAL_AXES.map(fieldFor));
    for (const [field, value] of Object.entries(DEFAULTS))
      control(field as SetupField).value = value;
    for (const field of SETUP_FIELDS) {
      control(field).addEventListener("input", () => (this.typingIn = field));
      control(field).addEventListener("blur", () => (this.typingIn = undefined));
      control(field).addEventListener("change", () => {
        this.typingIn = undefined;
        onChange(field === "pattern" ? this.chosenStart() : this.typed());
      });
    }
    byId("new-soup").addEventListener("click", () => {
      onChange({ ...this.soup(), seed: String(randomSeed()) });
    });
  }

  /** Makes a value that is being typed take effect. On some phones a tap on a button does not. */
  finishTyping(): void {
    if (this.typingIn) control(this.typingIn).blur();
  }

  /** Fields that have no effect on a set-up keep their values, for when they matter again. */
  show({ setup, problems = {}, warnings = [] }: Loaded, own: Setup | undefined): void {
    // A pattern that cannot be read leaves the form describing the cells that are still shown.
    if (problems.pattern) return explain("pattern", problems.pattern);
    // Cells that could not be used are still offered, so that what stood in their way can be mended.
    this.own = own ?? (setup.cells ? setup : undefined);
    this.problems = problems;
    if (!problems.chance) this.lastChance = setup.chance ?? this.lastChance;
    this.ownOption.hidden = this.own === undefined;
    const pattern = setup.cells ? OWN : (setup.pattern ?? "");
    for (const field of SETUP_FIELDS) {
      const usual = OPTIONAL_AXES.find(({ name }) => name === field)?.entry.fallback;
      const value = field === "pattern" ? pattern : (setup[field] ?? usual);
      if (field === "boundary" && value) offer(byId(field), value);
      // The answer to one change must not overwrite what is being typed in the next field.
      if (value !== undefined && field !== this.typingIn) control(field).value = value;
    }
    this.explainProblems();
    // A pattern lies over a soup only if it is given a chance.
    if (pattern && !setup.chance && this.typingIn !== "chance") control("chance").value = "";
    // Under random updates, a pattern has a seed and a trial too.
    for (const field of ["seed", "trial"] as const)
      control(field).disabled = !!pattern && !setup[field];
    control("size").disabled = !!pattern && !setup.size;
    warn(warnings);
    byId("comments").textContent = findBuiltIn(pattern)?.about ?? commentsIn(setup.cells ?? "");
  }

  /** A bad value stays in its field, so its message comes back whenever the form does. */
  explainProblems(): void {
    for (const field of SETUP_FIELDS) explain(field, this.problems[field]);
  }

  /** The random updates that are in force, with the grid that they act on. */
  get updates(): Setup {
    const fields = (["synchrony", "noise", "size", "boundary"] as const).filter(
      (field) => !this.problems[field],
    );
    return Object.fromEntries(fields.map((field) => [field, control(field).value]));
  }

  private typed(): Setup {
    const values = Object.fromEntries(SETUP_FIELDS.map((field) => [field, control(field).value]));
    if (values.pattern && !values.chance) delete values.chance;
    return { ...values, cells: values.pattern === OWN ? this.own?.cells : undefined };
  }

  /** A pattern brings its own rule and boundary. A soup or an empty grid takes the form's. */
  private chosenStart(): Setup {
    const typed = this.typed();
    if (typed.pattern === OWN) return this.own!;
    if (typed.pattern === EMPTY) return { ...typed, chance: undefined };
    return typed.pattern ? { pattern: typed.pattern, carried: this.updates } : this.soup();
  }

  private soup(): Setup {
    return {
      ...this.typed(),
      pattern: "",
      cells: undefined,
      chance: control("chance").value || this.lastChance,
    };
  }

  private listChoices(): void {
    for (const name of SURFACE_NAMES)
      control("boundary").append(new Option(capitalised(SURFACES[name].label), name));
    const kinds = new Set(BUILT_IN_PATTERNS.map(({ kind }) => kind));
    const groups = [...kinds].map((kind) => {
      const patterns = BUILT_IN_PATTERNS.filter((pattern) => pattern.kind === kind);
      return element("optgroup", { label: kind }, ...patterns.map(({ name }) => new Option(name)));
    });
    const plain = [new Option("A random soup", ""), new Option("An empty grid", EMPTY)];
    control("pattern").append(...plain, this.ownOption, ...groups);
    const names = new Map([...NAMED_RULES].toReversed().map(([name, rule]) => [rule, name]));
    const rules = [...names].toReversed().map(([rule, name]) => new Option(name, rule));
    const others = Object.entries(OTHER_FAMILIES).map(([rule, name]) => new Option(name, rule));
    byId("rules").append(...rules, ...others);
  }
}

/** A file may bring a variant of a surface, such as a shifted torus, that the list lacks. */
function offer(list: HTMLSelectElement, value: string): void {
  if (!Array.from(list.options).some((option) => option.value === value))
    list.add(new Option(value));
}

function fieldFor({ name, entry }: Axis): HTMLElement {
  const input = element("input", { id: name, value: entry.fallback, title: entry.describe });
  return element(
    "div",
    { className: "field" },
    element("label", { htmlFor: name }, entry.title),
    input,
  );
}

function commentsIn(cells: string): string {
  const comments = cells.slice(0, COMMENT_CHARACTERS).matchAll(/^(?:#[CcDNO] |!)(.+)$/gm);
  return Array.from(comments, ([, text]) => text.trim()).join("\n");
}
