import { closeHistory } from "prosemirror-history";
import type { Node, ResolvedPos } from "prosemirror-model";
import type { EditorState, Transaction } from "prosemirror-state";
import { parse } from "../markdown";
import { changedStretches } from "../markdown/model/diff-blocks";
import { TooComplex } from "../markdown/model/limits";
import type { Source, Span } from "../markdown/model/source";
import { parsePart } from "../markdown/read/blocks";
import { isBlank } from "../markdown/model/schema";
import { asRead, Writer, type Written } from "../markdown/write/writer";
import { keepCaret } from "./caret";
import type { EditKind } from "./move";
import { OUTSIDE, outsideStep, replaceDifferences, type OutsideStep } from "./outside";
import { pastedSources } from "./pasted-sources";
import { typedSpacesIn } from "./typed-spaces";

/**
 * An undoable change is made of one step per block, and each step copies the document. A change to more
 * blocks than this is a single step instead, which can be undone only until someone else writes.
 */
const MAX_UNDOABLE_BLOCKS = 1000;

/** The Markdown of an editor's document, written only when it is asked for. */
export class DocumentText {
  private writer: Writer;
  private read: Written;
  private latest: Written;
  private lastEdit: EditKind = "edit";

  constructor(markdown: string) {
    this.writer = new Writer(parse(markdown));
    this.latest = this.read = asRead(this.writer.source);
  }

  /** The document as it was last read. */
  get doc(): Node {
    return this.read.doc;
  }

  serialize(state: EditorState): Written {
    const { doc } = state;
    if (doc !== this.latest.doc)
      this.latest = doc.eq(this.read.doc)
        ? asRead(this.writer.source, doc)
        : this.writer.write(doc, typedSpacesIn(state), pastedSources.getState(state));
    return this.latest;
  }

  /**
   * Call it before each edit. The writer knows a moved block only while it is as it was read,
   * so the text is read again between edits of different kinds.
   */
  beforeEdit(state: EditorState, kind: EditKind): void {
    const differs = kind !== this.lastEdit;
    this.lastEdit = kind;
    const written = differs && this.serialize(state);
    if (!written || written.text === this.read.text || written.unfaithful.length > 0) return;
    try {
      const source = parse(written.text);
      this.latest = this.read = asRead(source, state.doc);
      this.writer = new Writer(source, this.writer);
    } catch (error) {
      if (!(error instanceof TooComplex)) throw error;
    }
  }

  /** Makes `markdown` the text, and gives the transaction that brings the editor's document there. */
  replace(state: EditorState, markdown: string, { undoable = false } = {}): Transaction {
    const source = parse(markdown);
    const step = this.stepTo(state, source);
    const undone = undoable ? this.blocksNotIn(source, state) : [];
    let { tr } = state;
    if (undoable && step.changed.length <= MAX_UNDOABLE_BLOCKS) replaceDifferences(tr, state.doc, step.doc);
    if (!tr.doc.eq(step.doc) || !undoable) tr = state.tr.step(step);
    tr.setMeta(OUTSIDE, step).setMeta("addToHistory", undoable);
    if (undoable) closeHistory(tr);
    keepCaret(tr, state.selection, step.changed, () => this.caretBlock(state));
    this.writer = new Writer(source, this.writer, undone);
    this.latest = this.read = asRead(source, tr.doc);
    return tr;
  }

  /** Whether `replace` would have the block with the caret drawn again. */
  reachesCaret(state: EditorState, markdown: string): boolean {
    const { selection, tr } = state;
    return tr.step(this.stepTo(state, parse(markdown))).selection.$head.parent !== selection.$head.parent;
  }

  /** The blocks of the present text that `source` lacks, whose spelling undo will need. */
  private blocksNotIn(source: Source, state: EditorState): Span[] {
    const { text, scope } = this.serialize(state);
    const { root } = parsePart(text, scope);
    const hunks = changedStretches(root.node.children, source.root.node.children);
    return hunks.flatMap(({ from, to }) => root.children.slice(from, to));
  }

  private stepTo(state: EditorState, source: Source): OutsideStep {
    const { parent } = state.selection.$head;
    return outsideStep(state.doc, source.root.node, {
      block: parent,
      isWrittenAs: (block) => isBlank(parent) || !!this.caretBlock(state)?.eq(block),
    });
  }

  private caretBlock(state: EditorState): Node | undefined {
    return readBack(this.serialize(state), state.selection.$head);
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
