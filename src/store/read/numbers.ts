import { InputError, quoted } from "../../input/input-error.js";

type Mark = "." | ",";

const DIGITS_ONLY = /^\d{1,15}$/;
/** Most other cells are like this, and need none of the slow steps. */
const PLAIN_DECIMAL = /^\d{1,15}\.\d{1,20}$/;
const NUMBER = /^([+-]?)([\d.,' ]+)(?:e([+-]?\d{1,3}))?(?: ?(%))?$/i;

/** `1.234` is a little over one in London and over a thousand in Berlin. */
const EITHER_WAY = /^[1-9]\d{0,2}([.,])\d{3}$/;

/** By decimal mark. Thousands are set apart by one and the same sign throughout a number. */
const SPELLINGS: Readonly<Record<Mark, RegExp>> = {
  ".": /^(?=.*\d)(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*)(?:\.(\d*))?$/,
  ",": /^(?=.*\d)(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d*))?$/,
};

/** Reads the numbers of one file, and learns from them which decimal mark it uses. */
export class NumberReader {
  private readonly marks = new Set<Mark>();

  /** `usual` is the mark that lifesweep writes along with the file's delimiter, if any. */
  constructor(private readonly usual: Mark | undefined) {}

  /** Notes the decimal mark of a cell that can be read in one way only. */
  learn(cell: string): void {
    const digits = partsOf(cell)?.[2];
    const marks = digits === undefined ? [] : marksThatFit(digits);
    if (marks.length === 1) this.marks.add(marks[0]);
  }

  /** Reads `1234.5`, `1234,5`, `1,234.5`, `1 234,5`, `3,5E-02` or `35 %`. */
  read(cell: string, whole: boolean): number {
    if (DIGITS_ONLY.test(cell)) return Number(cell);
    if (PLAIN_DECIMAL.test(cell) && !EITHER_WAY.test(cell)) {
      this.marks.add(".");
      return Number(cell);
    }
    const [, sign, digits = "", exponent = "0", percent] = partsOf(cell) ?? [];
    const marks = marksThatFit(digits);
    if (marks.length === 0) throw new InputError(`${quoted(cell.trim())} is not a number.`);
    if (marks.length === 1) this.marks.add(marks[0]);
    const doubtful = EITHER_WAY.exec(digits)?.[1] as Mark | undefined;
    const mark = doubtful ? this.decide(digits, doubtful, whole) : marks[0];
    const [, units, , decimals = ""] = SPELLINGS[mark].exec(digits) ?? [];
    const power = Number(exponent) - (percent ? 2 : 0);
    return Number(`${sign}0${units.replace(/\D/g, "")}.${decimals}0e${power}`) + 0;
  }

  private decide(digits: string, separator: Mark, whole: boolean): Mark {
    const [learned] = this.marks;
    if (this.marks.size === 1) return learned;
    if (whole && !digits.endsWith("000")) return separator === "." ? "," : ".";
    if (this.marks.size === 0 && !whole && separator === this.usual) return separator;
    throw new InputError(
      `${quoted(digits)} is ambiguous: it may be ${digits.replace(separator, "")} or have three ` +
        "decimals. Save the file with one decimal mark and without thousands separators.",
    );
  }
}

function partsOf(cell: string): RegExpExecArray | null {
  const plain = cell.trim().replace(/\s/g, " ").replaceAll("’", "'").replace("−", "-");
  return plain.length > 60 ? null : NUMBER.exec(plain.replace(/ %$/, "%"));
}

const marksThatFit = (digits: string): Mark[] =>
  ([".", ","] as const).filter((mark) => SPELLINGS[mark].test(digits));
