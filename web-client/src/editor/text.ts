import type { Node, ResolvedPos } from "prosemirror-model";
import type { EditorState } from "prosemirror-state";
import { parse, parsePart } from "../markdown/parse";
import { isBlank } from "../markdown/schema";
import { asRead, Writer, type Written } from "../markdown/writer";
import { outsideStep, type OutsideStep } from "./outside";
import { typedSpacesIn } from "./typed-spaces";

/** The Markdown of an editor's document, written only when it is asked for. */
export class DocumentText {
  private writer: Writer;
  private read: Written;
  private latest: Written;

  constructor(markdown: string) {
    this.writer = new Writer(parse(markdown));
    this.latest = this.read = asRead(this.writer.source);
  }

  /** The document as it was last read. */
  get doc(): Node {
    return this.read.doc;
  }

  of(state: EditorState): Written {
    const { doc } = state;
    if (doc !== this.latest.doc)
      this.latest = doc.eq(this.read.doc)
        ? asRead(this.writer.source, doc)
        : this.writer.write(doc, typedSpacesIn(state));
    return this.latest;
  }

  /** Makes `markdown` the text, and gives the step that brings the editor's document there. */
  replace(state: EditorState, markdown: string): OutsideStep {
    const source = parse(markdown);
    const { $head } = state.selection;
    const step = outsideStep(state.doc, source.root.node, {
      block: $head.parent,
      isWrittenAs: (block) => isBlank($head.parent) || !!readBack(this.of(state), $head)?.eq(block),
    });
    this.writer = new Writer(source, this.writer);
    this.latest = this.read = asRead(source, step.doc);
    return step;
  }
}

/** What the text shows for the textblock around a position. */
function readBack({ text, placements, references }: Written, $pos: ResolvedPos): Node | undefined {
  const placement = placements.find(({ pos }) => pos === $pos.before(1));
  if (!placement) return undefined;
  const read = parsePart(text.slice(placement.start, placement.end), references).root.node;
  return writtenBlocks(read)[writtenBlocks(placement.node).indexOf($pos.parent)];
}

const writtenBlocks = (node: Node): Node[] =>
  node.isTextblock ? (isBlank(node) ? [] : [node]) : node.children.flatMap(writtenBlocks);
