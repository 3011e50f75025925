/** CodeMirror knows one kind of line break. This keeps the file's own breaks and byte order mark beside its text. */
import { invertedEffects } from "@codemirror/commands";
import { StateEffect, StateField, type EditorState, type Extension, type Transaction } from "@codemirror/state";
import { firstIndex } from "../../markdown/diff/first-index";

const BOM = "\ufeff";
const BREAK = /\r\n?|\n/g;

interface Spelling {
  bom: string;
  /** The break that ends each line but the last. */
  breaks: readonly string[];
}

const spellingOf = (source: string): Spelling => ({
  bom: source.startsWith(BOM) ? BOM : "",
  breaks: source.match(BREAK) ?? [],
});

/** The text as CodeMirror holds it. */
export const shownAs = (source: string) => source.replace(/^\ufeff/, "").replace(BREAK, "\n");

const respell = StateEffect.define<Spelling>();
/** The breaks that the undone step took out, in order. */
const putBack = StateEffect.define<readonly string[]>();

/** For the transaction that makes the text `shownAs(source)`. */
export const spelledAs = (source: string) => respell.of(spellingOf(source));

/** For each change, the indexes of the breaks that it takes out, and how many it puts in. */
function breakChanges({ changes, startState: { doc } }: Transaction) {
  const found: { from: number; to: number; added: number }[] = [];
  changes.iterChanges((from, to, _start, _end, inserted) => {
    const change = { from: doc.lineAt(from).number - 1, to: doc.lineAt(to).number - 1, added: inserted.lines - 1 };
    if (change.to > change.from || change.added > 0) found.push(change);
  });
  return found;
}

/** An undo step that takes out breaks is joined to no earlier one, so that each has one `putBack`. */
export const removesBreaks = (tr: Transaction) => breakChanges(tr).some(({ from, to }) => to > from);

const spelling = StateField.define<Spelling>({
  create: () => spellingOf(""),
  update(before, tr) {
    const given = tr.effects.find((effect) => effect.is(respell));
    if (given) return given.value;
    const changes = breakChanges(tr);
    if (changes.length === 0) return before;
    const known: readonly string[] = tr.effects.find((effect) => effect.is(putBack))?.value ?? [];
    const fits = known.length === changes.reduce((sum, { added }) => sum + added, 0);
    const breaks: string[] = [];
    let [copied, used] = [0, 0];
    for (const { from, to, added } of changes) {
      while (copied < from) breaks.push(before.breaks[copied++]!);
      // A new break is like the one that ends its line, or else like the file's first.
      const near = before.breaks[from] ?? before.breaks[0] ?? "\n";
      for (let count = 0; count < added; count++) breaks.push(fits ? known[used++]! : near);
      copied = to;
    }
    return { ...before, breaks: breaks.concat(before.breaks.slice(copied)) };
  },
});

export const keepingSpelling = (source: string): Extension => [
  spelling.init(() => spellingOf(source)),
  invertedEffects.of((tr) => {
    const { breaks } = tr.startState.field(spelling);
    const removed = breakChanges(tr).flatMap(({ from, to }) => breaks.slice(from, to));
    return removed.length > 0 ? [putBack.of(removed)] : [];
  }),
];

/** The file's text in one state, and the way between its offsets and CodeMirror's positions. */
export class FileText {
  readonly source: string;
  private readonly doc: EditorState["doc"];
  private readonly spelling: Spelling;
  /** The positions of the breaks that are two characters in the file. */
  private readonly long: number[] = [];

  constructor(state: EditorState) {
    this.doc = state.doc;
    const { bom, breaks } = (this.spelling = state.field(spelling));
    const parts = [bom];
    let [index, pos] = [0, 0];
    for (const line of state.doc.iterLines()) {
      let end = breaks[index++] ?? "";
      // A lone carriage return and a line feed that come to touch would read as one break.
      if (line === "" && end === "\n" && parts.at(-1) === "\r") end = "\r\n";
      pos += line.length;
      if (end.length === 2) this.long.push(pos);
      pos++;
      parts.push(line, end);
    }
    this.source = parts.join("");
  }

  isOf(state: EditorState): boolean {
    return state.doc === this.doc && state.field(spelling) === this.spelling;
  }

  offset(pos: number): number {
    const { long, spelling } = this;
    return spelling.bom.length + pos + firstIndex(long.length, (index) => long[index]! >= pos);
  }

  position(offset: number): number {
    const { long, spelling, doc } = this;
    const inText = Math.max(0, offset - spelling.bom.length);
    return Math.min(doc.length, inText - firstIndex(long.length, (index) => long[index]! + index >= inText));
  }
}
