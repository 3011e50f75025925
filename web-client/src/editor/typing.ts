/**
 * Markdown typed into the text becomes what it stands for. Blocks have input
 * rules. Marks are found by the parser, which reads all that was typed in one go
 * again at each key: so `_a_` is italic only until a letter follows it.
 */
import { inputRules } from "prosemirror-inputrules";
import type { Fragment, Mark } from "prosemirror-model";
import { Plugin, PluginKey, TextSelection, type Command, type EditorState, type Transaction } from "prosemirror-state";
import { Transform } from "prosemirror-transform";
import { nodes, schema } from "../markdown";
import { diffText } from "../markdown/diff";
import { markSyntaxOf } from "../markdown/model/construct";
import { TooComplex } from "../markdown/model/limits";
import { ATOM, charsOf, constructsOf, isCode, isLink, isNotation, isVerbatim } from "../markdown/model/schema";
import { readInline } from "../markdown/read/inline";
import { editing } from "./commands";
import { isInLiteral } from "./literals";

/** How far before the caret an opening delimiter is looked for. */
const LOOK_BACK = 500;

/** Typing without a pause for anything else. */
interface Typing {
  from: number;
  to: number;
  /** What would stand there if nothing had become formatting. */
  literal: Fragment;
  /** How much of that was there before. */
  old: number;
  /** The last key changed the formatting. */
  reformatted?: boolean;
}

/** A pair of delimiters: `from..start` opens it and `end..to` closes it. */
type Pair = { mark: Mark } & Record<"from" | "start" | "end" | "to", number>;

const key = new PluginKey<Typing | null>("typing");
const flat = (inline: Fragment) => inline.content.map(charsOf).join("");

/** The pairs that close after the first `old` characters and that the person will have meant. */
function pairsIn(text: string, old: number): Pair[] {
  const pairs: Pair[] = [];
  const open: Pick<Pair, "mark" | "from" | "start">[] = [];
  readInline(
    text,
    { schema, references: {} },
    {
      open: (mark, from, start) => open.push({ mark, from, start }),
      close: (end, to) => pairs.push({ ...open.pop()!, end, to }),
      shown() {},
    },
  );
  // After what may be the start of code or a formula, nothing is formatted until that is finished.
  const outside = pairs.reduce(
    (rest, { mark, from, to }) =>
      isVerbatim(mark) ? rest.slice(0, from) + " ".repeat(to - from) + rest.slice(to) : rest,
    text,
  );
  const lone = Math.min(...constructsOf(schema).map(({ unfinished }) => unfinished?.exec(outside)?.index ?? Infinity));
  const addresses = constructsOf(schema).flatMap(({ decorate }) => decorate?.(text) ?? []);
  const inAddress = (at: number) => addresses.some(({ from, text }) => from < at && at < from + text.length);
  return pairs.filter(({ mark, from, start, end, to }) => {
    if (isNotation(mark) || to <= old || to > lone) return false;
    // As in 2*3*4, items[0](event) and a==b or c==d.
    const isInWord = (start - from === 1 || !markSyntaxOf(mark).openers) && /[a-z\d]/i.test(text[from - 1] ?? "");
    return isCode(mark) || !(isInWord || inAddress(from) || (!isLink(mark) && inAddress(end)));
  });
}

function formatted({ literal, old }: Typing): Fragment {
  // Code that is there already counts as punctuation, as its backticks would.
  const text = literal.content
    .map((node) => (node.marks.some(isVerbatim) ? ".".repeat(node.nodeSize) : charsOf(node)))
    .join("")
    .replace(/[\r\n]/g, " ")
    .replaceAll("\0", ATOM);
  let pairs: Pair[];
  try {
    pairs = pairsIn(text, old);
  } catch (error) {
    if (error instanceof TooComplex) return literal;
    throw error;
  }
  const tr = new Transform(nodes.paragraph.create(null, literal));
  for (const { mark, start, end } of pairs) tr.addMark(start, end, mark);
  const delimiters = pairs.flatMap(({ from, start, end, to }) => [[from, start] as const, [end, to] as const]);
  for (const [from, to] of delimiters.sort((a, b) => b[0] - a[0])) tr.delete(from, to);
  return tr.doc.content;
}

/** Makes `typing` show `wanted`. Characters that stay are not replaced, so comments on them stay too. */
function show(tr: Transaction, typing: Typing, wanted: Fragment): Typing {
  const shown = tr.doc.slice(typing.from, typing.to).content;
  if (shown.eq(wanted)) return typing;
  const at = (offset: number) => typing.from + offset;
  for (const { from, to, start, end } of diffText(flat(shown), flat(wanted)).reverse())
    tr.replaceWith(at(from), at(to), wanted.cut(start, end));
  wanted.forEach(({ marks, nodeSize }, offset) => {
    const [from, to] = [at(offset), at(offset + nodeSize)];
    tr.doc.nodesBetween(from, to, (node) =>
      node.marks.forEach((it) => it.isInSet(marks) || tr.removeMark(from, to, it)),
    );
    for (const mark of marks) tr.addMark(from, to, mark);
  });
  tr.setSelection(TextSelection.create(tr.doc, at(wanted.size))).setStoredMarks(typing.literal.lastChild!.marks);
  return { ...typing, to: at(wanted.size), reformatted: true };
}

/** `tr` has put `length` characters in the place of `from..to`. */
function typingAfter(state: EditorState, tr: Transaction, from: number, to: number, length: number): Typing | null {
  const { $head, empty } = tr.selection;
  const start = $head.pos - length;
  if (!empty || start !== from || !$head.parent.isTextblock || $head.parent.type.spec.code) return null;
  if (isInLiteral($head)) return null;
  const before = key.getState(state);
  const kept = (before?.literal.size ?? 0) - (to - from);
  const goesOn = before?.to === to && kept >= before.old && kept < 4 * LOOK_BACK;
  if (goesOn && before.literal.cut(kept).eq(state.doc.slice(from, to).content)) {
    const literal = before.literal.cut(0, kept).append(tr.doc.slice(start, $head.pos).content);
    return { from: before.from, to: $head.pos, literal, old: before.old };
  }
  const first = Math.max($head.start(), start - LOOK_BACK);
  return { from: first, to: $head.pos, literal: tr.doc.slice(first, $head.pos).content, old: start - first };
}

const blockRules = inputRules({ rules: editing.flatMap((it) => it.inputRules ?? []) });

const typedMarks = new Plugin<Typing | null>({
  key,
  state: {
    init: () => null,
    apply(tr, typing) {
      const told = tr.getMeta(key);
      return told !== undefined ? told : tr.docChanged || tr.selection.head !== typing?.to ? null : typing;
    },
  },
  props: {
    handleTextInput(view, from, to, text, insert) {
      const before = key.getState(view.state);
      // What is left of `#` or **1.** begins no block.
      const isPlain = !before || before.to - before.from === before.literal.size;
      if (isPlain && blockRules.props.handleTextInput!.call(blockRules, view, from, to, text, insert)) return true;
      const tr = insert();
      const typing = typingAfter(view.state, tr, from, to, text.length);
      view.dispatch(tr.setMeta(key, typing && !view.composing ? show(tr, typing, formatted(typing)) : typing));
      return true;
    },
    handleDOMEvents: {
      // A backtick is a dead key on many keyboards, and so is composed.
      compositionend(view) {
        setTimeout(() => {
          const typing = view.isDestroyed || view.composing ? null : key.getState(view.state);
          const { tr } = view.state;
          if (typing) view.dispatch(tr.setMeta(key, show(tr, typing, formatted(typing))));
        });
      },
    },
  },
});

export const typingPlugins = [typedMarks, blockRules];

/** Backspace right after delimiters became formatting brings them back. */
export const undoTypedMarks: Command = (state, dispatch) => {
  const typing = key.getState(state);
  if (!typing?.reformatted || typing.to - typing.from === typing.literal.size) return false;
  const { tr } = state;
  show(tr, typing, typing.literal);
  dispatch?.(tr);
  return true;
};
