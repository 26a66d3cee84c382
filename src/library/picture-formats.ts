// A chart as a PNG or a PDF, in a font that comes with the package, so that it is the same on any machine.
import { createRequire } from "node:module";
import type PDFDocument from "pdfkit";
import { buffer } from "node:stream/consumers";
import { sizeOfSvg } from "../charts/print.js";

const require = createRequire(import.meta.url);
const [REGULAR, BOLD] = ["DejaVuSans", "DejaVuSans-Bold"].map((name) =>
  require.resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`),
);

/** Two pixels for each of the SVG's, or 600 an inch if it has a width in millimetres. */
export async function pngOf(svg: string): Promise<Buffer> {
  const { Resvg } = await import("@resvg/resvg-js");
  const font = {
    fontFiles: [REGULAR, BOLD],
    loadSystemFonts: false,
    defaultFontFamily: "DejaVu Sans",
  };
  // resvg knows only SVG 1.1's word for a picture whose pixels stay sharp.
  const sharp = svg.replace(/<image [^>]*>/g, (tag) => tag.replace("pixelated", "optimizeSpeed"));
  const { points, isForPrint } = sizeOfSvg(svg);
  const fitTo = isForPrint
    ? ({ mode: "width", value: Math.round((600 * points[0]) / 72) } as const)
    : ({ mode: "zoom", value: 2 } as const);
  return new Resvg(sharp, { font, fitTo }).render().asPng();
}

/** One page of just the chart's size, with its lines as vectors and its fonts embedded. */
export function pdfOf(svg: string): Promise<Buffer> {
  const Document = require("pdfkit") as typeof PDFDocument;
  const draw = require("svg-to-pdfkit") as (
    page: typeof PDFDocument,
    svg: string,
    x: number,
    y: number,
    options: object,
  ) => void;
  const [width, height] = sizeOfSvg(svg).points;
  // With a fixed date, equal charts are equal files.
  const page = new Document({
    size: [width, height],
    margin: 0,
    font: REGULAR,
    info: { CreationDate: new Date(0) },
  });
  // A PDF takes no dash with a gap of 0, which is how a chart asks for a solid line.
  draw(page, svg.replaceAll(' stroke-dasharray="1,0"', ""), 0, 0, {
    width,
    height,
    fontCallback: (_: string, isBold: boolean) => (isBold ? BOLD : REGULAR),
  });
  page.end();
  return buffer(page);
}
