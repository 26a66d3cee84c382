export const CSV_STYLES = ["comma", "semicolon"] as const;
export type CsvStyle = (typeof CSV_STYLES)[number];

export const separatorOf = (style: CsvStyle): string => (style === "comma" ? "," : ";");

/** Excel and LibreOffice Calc load this many rows, the header among them, and drop the rest. */
export const SPREADSHEET_ROWS: number = 2 ** 20;

/** Cells hold only numbers, rules and plain names. None can start a formula, and only a rule has commas. */
export function formatCells(
  cells: readonly (string | number | null | undefined)[],
  style: CsvStyle,
): string {
  return cells
    .map((cell) => (typeof cell === "number" ? formatNumber(cell, style) : formatText(cell ?? "")))
    .join(separatorOf(style));
}

const formatText = (text: string): string => (text.includes(",") ? `"${text}"` : text);

/** With all its digits, so that reading it gives the same number. NaN is an empty cell. */
export function formatNumber(value: number, style: CsvStyle): string {
  if (Number.isNaN(value)) return "";
  return style === "comma" ? plainDecimal(value) : plainDecimal(value).replace(".", ",");
}

/** No density is smaller than this many zeros allow. Only a user's measure can be. */
const MOST_ZEROS = 30;

/** JavaScript writes numbers below a millionth with an exponent. */
function plainDecimal(value: number): string {
  if (value === 0 || Math.abs(value) >= 1e-6) return String(value);
  const [digits, exponent] = String(Math.abs(value)).split("e-");
  if (exponent === undefined || Number(exponent) > MOST_ZEROS) return String(value);
  return `${value < 0 ? "-" : ""}0.${"0".repeat(Number(exponent) - 1)}${digits.replace(".", "")}`;
}
