import { renderSvg } from "../charts/render.js";
import type { Cell, Item, Passage, Picture } from "./document.js";
import { Markup, markup } from "./markup.js";
import { STYLE } from "./style.js";

/** One file without scripts, which refers to no other. */
export async function htmlOf(passages: readonly Passage[]): Promise<string> {
  const title = passages.find((passage) => passage.kind === "heading")?.text;
  const body: Markup[] = [];
  for (const passage of passages) body.push(markup`${await markupOf(passage)}\n`);
  const page = markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
${body}</body>
</html>
`;
  return page.text;
}

async function markupOf(passage: Passage): Promise<Markup> {
  switch (passage.kind) {
    case "heading":
      return markup`<h${passage.level}>${passage.text}</h${passage.level}>`;
    case "paragraph":
      return markup`<p${passage.style && markup` class="${passage.style}"`}>${passage.text}</p>`;
    case "list":
      return markup`<ul>\n${passage.items.map(listItem)}</ul>`;
    case "facts":
      return markup`<dl>${passage.items.map(({ lead, text }) => markup`<dt>${lead}</dt><dd>${text}</dd>`)}</dl>`;
    case "commands":
      return markup`<pre>${unbrokenWords(passage.lines.join("\n"))}</pre>`;
    case "chart":
      return markup`<figure>${new Markup(await renderSvg(passage.spec))}</figure>`;
    case "pictures":
      return markup`<div class="pictures${passage.strips && " strips"}">\n${passage.pictures.map(figure)}</div>`;
    case "table":
      return markup`<div class="wide"><table style="--columns: ${passage.headings.length}">
<thead><tr>${passage.headings.map((text) => markup`<th scope="col">${text}</th>`)}</tr></thead>
<tbody>
${passage.rows.map((cells) => markup`<tr>${cells.map(cell)}</tr>\n`)}</tbody>
</table></div>`;
  }
}

/** A figure stays on one line with its interval. Only a name or a list is longer than this. */
const LONG_CELL = 28;

const cell = (content: Cell): Markup =>
  typeof content === "string"
    ? markup`<td${content.length > LONG_CELL && markup` class="long"`}>${content}</td>`
    : markup`<td>${image(content)}</td>`;

const listItem = ({ lead, text }: Item): Markup =>
  markup`<li>${lead && markup`<b>${lead}.</b> `}${text}</li>\n`;

/** Each word is a box of its own, since a browser would break a line in the middle of `--flag`. */
const unbrokenWords = (text: string): (Markup | string)[] =>
  text.split(/([ \n])/).map((word) => (word.trim() ? markup`<span>${word}</span>` : word));

function image({ name, bytes, caption }: Picture): Markup {
  const source = `data:image/${name.slice(-3)};base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
  return markup`<img src="${source}" alt="${caption}">`;
}

function figure(picture: Picture): Markup {
  const kind = picture.name.endsWith("gif") ? "animation" : "still";
  return markup`<figure class="${kind}">${image(picture)}<figcaption>${picture.caption}</figcaption></figure>\n`;
}
