import type { Node } from "prosemirror-model";
import { TextSelection, type Command, type EditorState, type Transaction } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { pasteText } from "../../web-client/src/editor/pasted";
import { createState } from "../../web-client/src/editor/state";
import { DocumentText } from "../../web-client/src/editor/text";
import { diffText } from "../../web-client/src/markdown/diff";
import { positionAt, shownRange } from "../../web-client/src/markdown/offsets";
import { nodes, parse } from "../../web-client/src/markdown";
import { showsSame } from "../../web-client/src/markdown/model/shape";
import type { Random } from "../support/random";

export function textblocks(doc: Node): { node: Node; start: number }[] {
  const blocks: { node: Node; start: number }[] = [];
  doc.descendants((node, pos) => {
    if (node.isTextblock) blocks.push({ node, start: pos + 1 });
    return !node.isTextblock;
  });
  return blocks;
}

/** The editor without its view. */
export class Session {
  readonly text: DocumentText;
  state: EditorState;
  /** Where `selectAnywhere` has to put the caret. */
  aim?: number;

  constructor(markdown: string) {
    this.text = new DocumentText(markdown);
    this.state = createState(this.text.doc);
  }

  /** In `marked`, `‸` is the caret and `«…»` the selection. */
  static at(marked: string): Session {
    const session = new Session(marked.replace(/[‸«»]/g, ""));
    const start = marked.search(/[‸«]/);
    const range = shownRange(session.written, { start, end: marked.indexOf("»") - 1 });
    return range ? session.select(range.from, range.to) : session.select(positionAt(session.written, start));
  }

  get written() {
    return this.text.serialize(this.state);
  }

  get markdown(): string {
    return this.written.text;
  }

  /** Back to the text as it was read, with nothing to undo. */
  reset(): this {
    this.state = createState(this.text.doc);
    return this;
  }

  apply(change: (tr: Transaction) => Transaction): this {
    this.state = this.state.apply(change(this.state.tr));
    return this;
  }

  select(from: number, to = from): this {
    return this.apply((tr) => tr.setSelection(TextSelection.between(tr.doc.resolve(from), tr.doc.resolve(to))));
  }

  /** Puts the caret at a random place between two characters. */
  selectAnywhere(random: Random, length = 0): this {
    const { doc } = this.state;
    const whole = (pos: number) => (/^[\udc00-\udfff]/.test(doc.resolve(pos).nodeAfter?.text ?? "") ? pos + 1 : pos);
    const blocks = textblocks(doc);
    if (!blocks.length)
      return this.apply((tr) => tr.insert(doc.content.size, nodes.paragraph.create())).selectAnywhere(random);
    const { node, start } = random.pick(blocks);
    const { size } = node.content;
    const from = this.aim ?? start + random.pick([0, size, random.below(size + 1), random.below(size + 1)]);
    return this.select(whole(from), whole(Math.min(from + length, doc.content.size)));
  }

  type(text: string): this {
    return this.apply((tr) => tr.insertText(text));
  }

  /** Key by key, through the plugins that a view would ask. */
  keys(text: string): this {
    for (const key of text) {
      const { state } = this;
      const view = { state, dispatch: (tr: Transaction) => this.apply(() => tr) } as unknown as EditorView;
      const { from, to } = state.selection;
      state.plugins.some((it) =>
        it.props.handleTextInput?.call(it, view, from, to, key, () => state.tr.insertText(key)),
      );
    }
    return this;
  }

  paste(text: string): this {
    const { $from } = this.state.selection;
    if ($from.parent.type.spec.code) return this.type(text);
    return this.apply((tr) => pasteText(tr, text, this.written.scope));
  }

  run(command: Command): this {
    command(this.state, (tr) => (this.state = this.state.apply(tr)));
    return this;
  }

  outside(markdown: string, options?: { undoable: boolean }): this {
    return this.apply(() => this.text.replace(this.state, markdown, options));
  }
}

export const readsBack = ({ markdown, state }: Session) =>
  showsSame(state.doc.children, parse(markdown).root.node.children);

/** The lines that differ, for a failure's message. */
export function difference(before: string, after: string): string {
  const hunks = diffText(before, after);
  if (!hunks.length) return "no change";
  const [first, last] = [hunks[0]!, hunks.at(-1)!];
  const around = (text: string, from: number, to: number) =>
    JSON.stringify(text.slice(Math.max(0, from - 60), Math.min(to + 60, from + 300)));
  return `${around(before, first.from, last.to)}\n    ${around(after, first.start, last.end)}`;
}
