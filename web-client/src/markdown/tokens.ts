/** markdown-it as the editor needs it. This and `short-cuts.ts` rely on its insides, so its version is pinned. */
import MarkdownIt, { type Env, type StateBlock, type Token } from "markdown-it";
import { MAX_DEPTH, TooComplex, type Limits } from "./limits";
import { takeShortCuts } from "./short-cuts";

export type { Token };
export type References = NonNullable<Env["references"]>;

const parser = new MarkdownIt({ html: true, maxNesting: MAX_DEPTH });
takeShortCuts(parser);
// Addresses are kept as written; the view decides which may be followed.
parser.validateLink = () => true;
parser.normalizeLink = parser.normalizeLinkText = (address) => address;
// The stock rule stops at much that only plugins care about. This one takes in plain soft breaks too.
const PLAIN = /(?:[^\n\\`*_~[\]!<&]+|(?<! )\n|(?<=[a-zA-Z\d])_(?=[a-zA-Z\d]))+/y;
parser.inline.ruler.at("text", (state, silent) => {
  PLAIN.lastIndex = state.pos;
  if (!PLAIN.test(state.src)) return false;
  if (!silent) state.pending += state.src.slice(state.pos, PLAIN.lastIndex);
  state.pos = PLAIN.lastIndex;
  return true;
});

// With text left in fragments, each token's length in the source is known...
parser.inline.ruler2.disable("fragments_join");

// ...except for these, which get their end noted.
const stock = new MarkdownIt();
for (const name of ["link", "image", "backticks"]) {
  stock.inline.ruler.enableOnly([name]);
  const rule = stock.inline.ruler.getRules("")[0]!;
  parser.inline.ruler.at(name, (state, silent) => {
    const count = state.tokens.length;
    if (!rule(state, silent)) return false;
    if (state.tokens.length > count) state.tokens.at(-1)!.meta = { end: state.pos };
    return true;
  });
}

parser.block.State = class extends parser.block.State {
  private blocks = 0;

  override push(...[type, tag, nesting]: Parameters<StateBlock["push"]>): Token {
    const limits = this.env.limits as Limits;
    if (this.level >= MAX_DEPTH - 1) throw new TooComplex("Quotes or lists are nested too deeply.");
    if (nesting >= 0 && type !== "inline" && ++this.blocks > limits.blocks)
      throw new TooComplex(`The text has more than ${limits.blocks} blocks.`);
    return super.push(type, tag, nesting);
  }
};

// A footnote is a paragraph of its own, and never a link definition, which would be hidden.
const paragraph = stock.block.ruler.getRules("").at(-1)!;
const FOOTNOTE = /\[\^[^\]\s]{1,200}\]:/y;
parser.block.ruler.before(
  "reference",
  "footnote",
  (state, line, endLine, silent) => {
    FOOTNOTE.lastIndex = state.bMarks[line]! + state.tShift[line]!;
    return FOOTNOTE.test(state.src) && (silent || paragraph(state, line, endLine, false));
  },
  { alt: ["paragraph", "reference"] },
);

/** `text` has only LF breaks. Its link definitions are added to `references`. */
export function blockTokens(text: string, references: References, limits: Limits): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(text, parser, { references, limits }, tokens);
  let markup = 0;
  for (const { type, content } of text.length > limits.markupCharacters ? tokens : [])
    if (type === "inline") markup += content.match(/[[*_~`]/g)?.length ?? 0;
  if (markup > limits.markupCharacters)
    throw new TooComplex(`The text has more than ${limits.markupCharacters} markup characters.`);
  return tokens;
}

export function inlineTokens(text: string, references: References): Token[] {
  PLAIN.lastIndex = 0;
  if (PLAIN.test(text) && PLAIN.lastIndex === text.length) return [{ type: "text", content: text } as Token];
  const tokens: Token[] = [];
  parser.inline.parse(text, parser, { references }, tokens);
  return tokens;
}

/** Where a code span, picture or link's closing token ends in the inline text. */
export function endOf(token: Token): number {
  return (token.meta as { end: number }).end;
}

export function attribute(token: Token, name: string): string {
  return String(token.attrs?.find(([key]) => key === name)?.[1] ?? "");
}
