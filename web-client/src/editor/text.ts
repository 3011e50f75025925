import type { Node, ResolvedPos } from "prosemirror-model";
import type { EditorState, Transaction } from "prosemirror-state";
import { parse } from "../markdown";
import type { Source } from "../markdown/model/source";
import { parsePart } from "../markdown/read/blocks";
import { isBlank } from "../markdown/model/schema";
import { asRead, Writer, type Written } from "../markdown/write/writer";
import { keepCaret } from "./caret";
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

  /** Makes `markdown` the text, and gives the transaction that brings the editor's document there. */
  replace(state: EditorState, markdown: string): Transaction {
    const source = parse(markdown);
    const step = this.stepTo(state, source);
    const tr = state.tr.step(step).setMeta("addToHistory", false);
    keepCaret(tr, state.selection, step.changed, () => this.caretBlock(state));
    this.writer = new Writer(source, this.writer);
    this.latest = this.read = asRead(source, tr.doc);
    return tr;
  }

  /** Whether `replace` would have the block with the caret drawn again. */
  reachesCaret(state: EditorState, markdown: string): boolean {
    const { selection, tr } = state;
    return tr.step(this.stepTo(state, parse(markdown))).selection.$head.parent !== selection.$head.parent;
  }

  private stepTo(state: EditorState, source: Source): OutsideStep {
    const { parent } = state.selection.$head;
    return outsideStep(state.doc, source.root.node, {
      block: parent,
      isWrittenAs: (block) => isBlank(parent) || !!this.caretBlock(state)?.eq(block),
    });
  }

  private caretBlock(state: EditorState): Node | undefined {
    return readBack(this.of(state), state.selection.$head);
  }
}

/** What the text shows for the textblock around a position. */
function readBack({ text, placements, scope }: Written, $pos: ResolvedPos): Node | undefined {
  const placement = placements.find(({ pos }) => pos === $pos.before(1));
  if (!placement) return undefined;
  const read = parsePart(text.slice(placement.start, placement.end), scope).root.node;
  return writtenBlocks(read)[writtenBlocks(placement.node).indexOf($pos.parent)];
}

const writtenBlocks = (node: Node): Node[] =>
  node.isTextblock ? (isBlank(node) ? [] : [node]) : node.children.flatMap(writtenBlocks);
