import type { Node } from "prosemirror-model";
import type { EditorState } from "prosemirror-state";
import { parse, parsePart } from "../markdown/parse";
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
      isWrittenAs: (block) => holds(readBack(this.of(state), $head.before(1)), block),
    });
    this.writer = new Writer(source, this.writer);
    this.latest = this.read = asRead(source, step.doc);
    return step;
  }
}

/** What the text of the top block at `pos` shows. */
function readBack({ text, placements, references }: Written, pos: number): Node {
  const placement = placements.find((placement) => placement.pos === pos);
  return parsePart(placement ? text.slice(placement.start, placement.end) : "", references).root.node;
}

const holds = (node: Node, block: Node): boolean =>
  node.isTextblock ? node.eq(block) : node.children.some((child) => holds(child, block));
