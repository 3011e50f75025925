import { Mark, type Node } from "prosemirror-model";
import { MAX_DEPTH, TooComplex } from "./limits";
import { marks, nodes, schema } from "./schema";
import { attribute, endOf, inlineTokens, type References, type Token } from "./tokens";

/** Is told where each thing shown stands in the inline text, in order. */
export interface InlineListener {
  /** `length` positions are shown for this range: one for each character if it is as long. */
  shown(length: number, from: number, to: number, picture?: Node): void;
  open(mark: Mark, from: number, to: number): void;
  close(from: number, to: number): void;
}

const EMPHASIS: Record<string, Mark> = {
  em_open: marks.italic.create(),
  strong_open: marks.bold.create(),
  s_open: marks.strike.create(),
};
const CODE = marks.code.create();
const HTML = marks.html.create();
const AUTOLINK = marks.autolink.create();

function plainText(tokens: Token[]): string {
  return tokens
    .map((token) => (token.type.endsWith("break") ? " " : token.children ? plainText(token.children) : token.content))
    .join("");
}

/** The inline nodes of `text`, whose lines have no leading space. */
export function readInline(text: string, references: References, listener?: InlineListener): Node[] {
  const content: Node[] = [];
  const outer: (readonly Mark[])[] = [];
  let active = Mark.none;
  let pending = "";
  let at = 0;

  const flush = () => {
    if (pending) content.push(schema.text(pending, active));
    pending = "";
  };
  const show = (shown: string, to: number) => {
    pending += shown;
    listener?.shown(shown.length, at, to);
    at = to;
  };
  const showNode = (node: Node, to: number) => {
    flush();
    content.push(node.mark(active));
    listener?.shown(1, at, to, node.type === nodes.picture ? node : undefined);
    at = to;
  };
  const open = (mark: Mark, to: number) => {
    flush();
    if (outer.push(active) > MAX_DEPTH) throw new TooComplex("Formatting is nested too deeply.");
    active = mark.addToSet(active);
    listener?.open(mark, at, to);
    at = to;
  };
  const close = (to: number) => {
    flush();
    active = outer.pop()!;
    listener?.close(at, to);
    at = to;
  };
  const showSource = (to: number) => {
    open(HTML, at);
    show(text.slice(at, to).replaceAll("\n", " "), to);
    close(to);
  };

  const tokens = inlineTokens(text, references).filter((token) => token.type !== "text" || token.content);
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index]!;
    switch (token.type) {
      case "text":
        show(token.content.replaceAll("\n", " "), at + token.content.length);
        break;
      case "text_special":
        show(token.content.replace(/[\r\n]/, " "), at + token.markup.length);
        break;
      case "softbreak":
        show(" ", text.indexOf("\n", at) + 1);
        break;
      case "hardbreak":
        showNode(nodes.hardBreak.create(), text.indexOf("\n", at) + 1);
        break;
      case "html_inline":
        showSource(at + token.content.length);
        break;
      case "code_inline":
        open(CODE, at + (endOf(token) - at - token.content.length) / 2);
        show(token.content, at + token.content.length);
        close(endOf(token));
        break;
      case "image": {
        const attrs = {
          src: attribute(token, "src"),
          title: attribute(token, "title"),
          alt: plainText(token.children ?? []).replaceAll("\n", " "),
        };
        showNode(nodes.picture.create(attrs), endOf(token));
        break;
      }
      case "link_open":
        if (token.markup === "autolink") open(AUTOLINK, at + 1);
        // A link without words could be neither seen nor deleted.
        else if (tokens[index + 1]!.type === "link_close") showSource(endOf(tokens[++index]!));
        else open(marks.link.create({ href: attribute(token, "href"), title: attribute(token, "title") }), at + 1);
        break;
      case "link_close":
        close(token.markup === "autolink" ? at + 1 : endOf(token));
        break;
      default:
        if (token.nesting > 0) open(EMPHASIS[token.type]!, at + token.markup.length);
        else close(at + token.markup.length);
    }
  }
  flush();
  return content;
}
