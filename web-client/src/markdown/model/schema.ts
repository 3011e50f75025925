/** Makes a schema of constructs, and asks about its nodes without knowing them. */
import { Schema, type Mark, type Node } from "prosemirror-model";
import { markSyntaxOf, syntaxOf, type Construct, type MarkSyntax } from "./construct";

/** A document holds what is shown. How that is spelled is in its `Source`: a soft break is a space spelled "\n". */
export function schemaOf(constructs: readonly Construct[]): Schema {
  const markdown = { kind: "part" };
  const core = {
    doc: { content: "block+", attrs: { frontMatter: { default: null } }, markdown },
    text: { group: "inline", markdown },
  };
  const schema = new Schema({
    nodes: Object.assign(core, ...constructs.map(({ nodes }) => nodes)),
    marks: Object.assign({}, ...constructs.map(({ marks }) => marks)),
  });
  schema.cached.constructs = constructs;
  return schema;
}

export const constructsOf = (schema: Schema): readonly Construct[] => schema.cached.constructs;

export const isParagraph = (node: Node) => node.type.name === "paragraph";
export const isProse = (node: Node) => syntaxOf(node).kind === "prose";
export const isRaw = (node: Node) => syntaxOf(node).kind === "raw";
export const isContainer = (node: Node) => "stripPrefixes" in syntaxOf(node);
export const isList = (node: Node) => node.type.isInGroup("list");
export const isItem = (node: Node) => node.type.name === "item";
export const isTask = (node: Node) => node.attrs.checked != null;
export const isLineBreak = (node: Node) => !!node.type.spec.linebreakReplacement;

const ofKind =
  (...kinds: MarkSyntax["kind"][]) =>
  (mark: Mark) =>
    kinds.includes(markSyntaxOf(mark).kind);
export const isEmphasis = ofKind("emphasis");
export const isLink = ofKind("link");
export const isCode = ofKind("code");
export const isRawMark = ofKind("raw");
export const isNotation = ofKind("notation", "raw");
export const isVerbatim = ofKind("code", "notation", "raw");

/** Stands for an inline node such as a picture. */
export const ATOM = "\ufffc";

export const charsOf = (inline: Node) => inline.text ?? (isLineBreak(inline) ? "\n" : ATOM);

/** A textblock as one character per position. */
export function flatText(block: Node): string {
  let text = "";
  block.forEach((child) => (text += charsOf(child)));
  return text;
}

/** The same with backticks in the place of code, for patterns that are written for the source. */
export const textOutsideCode = (block: Node) =>
  block.children
    .map((child) => (child.isText && child.marks.some(isCode) ? "`".repeat(child.nodeSize) : charsOf(child)))
    .join("");

/** Markdown has no way to write such a paragraph, so it lives in the editor only. */
export function isBlank(node: Node): boolean {
  return isParagraph(node) && node.children.every(isSpacing);
}

function isSpacing(inline: Node): boolean {
  return inline.isText ? !/[^ \t\n]/.test(inline.text!) && !inline.marks.some(isCode) : isLineBreak(inline);
}
