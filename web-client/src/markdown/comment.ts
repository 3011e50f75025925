/** A comment's Markdown as HTML. Unlike a document it has no raw HTML, pictures or definitions: those stay text. */
import MarkdownIt from "markdown-it";
import { isWebAddress } from "./syntax/link";

/** markdown-it drops what is nested deeper than this. */
const MAX_NESTING = 20;

const parser = new MarkdownIt({ html: false, breaks: true, linkify: true, maxNesting: MAX_NESTING });
parser.disable(["image", "reference"]);
parser.validateLink = isWebAddress;

const { rules } = parser.renderer;
// A comment's headings are not part of the page's outline.
rules.heading_open = () => "<p><strong>";
rules.heading_close = () => "</strong></p>";
rules.link_open = (tokens, index, options, _, renderer) => {
  const link = tokens[index]!;
  link.attrSet("title", [link.attrGet("title"), link.attrGet("href")].filter(Boolean).join("\n"));
  link.attrSet("target", "_blank");
  link.attrSet("rel", "noopener noreferrer");
  return renderer.renderToken(tokens, index, options);
};

/** Null for a text that could not be drawn whole. */
export function renderComment(markdown: string): string | null {
  const tokens = parser.parse(markdown, {});
  if (tokens.some(({ level }) => level >= MAX_NESTING - 1)) return null;
  const lines = markdown.split(/\r\n?|\n/);
  // A table drops the cells that a row has more than its header, as after a `|` in code.
  let columns = 0;
  for (const { type, map } of tokens) {
    if (type === "table_open") columns = 0;
    else if (type === "th_open") columns++;
    else if (type === "tr_open" && columns > 0 && map && cellsIn(lines[map[0]]!) > columns) return null;
  }
  return parser.renderer.render(tokens, parser.options, {});
}

const cellsIn = (row: string) =>
  row
    .replaceAll("\\|", "")
    .replace(/^[\s>]*\||\|\s*$/g, "")
    .split("|").length;
