/** Footnotes are plain text: a mark `[^a]`, and a paragraph that begins with `[^a]:`. Both are drawn as their number. */
import { Fragment, Slice, type Mark, type Node } from "prosemirror-model";
import { Selection, TextSelection, type Command, type EditorState, type Transaction } from "prosemirror-state";
import { element } from "../edit/figures";
import { markSyntaxOf, type Construct, type Figure } from "../model/construct";
import { isLink, isVerbatim } from "../model/schema";

const LABEL = /\[\^([^\]\s]{1,200})\]/.source;
const DEFINITION = new RegExp(`${LABEL}:`, "y");
const DEFINITIONS = new RegExp(`^${LABEL}:`, "gm");
const MARK = new RegExp(`${LABEL}(:?)`, "g");
const PREVIEW_LENGTH = 400;

export const footnote = {
  // A definition is a paragraph of its own, and never a link definition, which would be hidden.
  tokenizer({ block: { ruler } }) {
    const paragraph = ruler.__rules__.at(-1)!.fn;
    const rule: typeof paragraph = (state, line, endLine, silent) => {
      DEFINITION.lastIndex = state.bMarks[line]! + state.tShift[line]!;
      return DEFINITION.test(state.src) && (silent || paragraph(state, line, endLine, false));
    };
    ruler.before("reference", "footnote", rule, { alt: ["paragraph", "reference"] });
  },
  ruleOpeners: { footnote: "[" },
  editing: () => ({
    commands: { footnote: insertNote },
    keys: { "Mod-Alt-f": insertNote, "Alt-Enter": jumpFromCaret },
  }),
  drawOn: (block, { doc }) =>
    marksIn(block).map((mark) => {
      const { from, to, label, note } = mark;
      const { number, mention, definition } = notesOf(doc).get(label)!;
      if (!mention || !definition) return { from, to, attrs: { class: "pd-footnote" }, isGlobal: true };
      const preview = note === undefined ? definition.note! : "";
      return { from, to, figure: numeral(mark, number, preview), key: `${number} ${preview}`, isGlobal: true };
    }),
} satisfies Construct;

interface NoteMark {
  from: number;
  to: number;
  label: string;
  /** Of a definition: how its text begins. */
  note?: string;
}

const found = new WeakMap<Node, NoteMark[]>();

/** From the start of the node's content. */
function marksIn(node: Node): NoteMark[] {
  let marks = found.get(node);
  if (marks) return marks;
  marks = [];
  node.forEach((child, offset) => {
    if (!child.isText) {
      for (const mark of child.isLeaf || child.type.spec.code ? [] : marksIn(child))
        marks.push({ ...mark, from: offset + 1 + mark.from, to: offset + 1 + mark.to });
    } else if (child.text!.includes("[^") && !child.marks.some(isVerbatim))
      for (const { 0: text, 1: label, 2: colon, index } of child.text!.matchAll(MARK)) {
        const from = offset + index;
        const note = colon && !from ? node.textContent.slice(text.length, PREVIEW_LENGTH).trim() : undefined;
        marks.push({
          from,
          to: from + text.length - (note === undefined ? colon!.length : 0),
          label: label!.toLowerCase(),
          note,
        });
      }
  });
  found.set(node, marks);
  return marks;
}

type Notes = Map<string, { number: number; mention?: NoteMark; definition?: NoteMark }>;
const notes = new WeakMap<Node, Notes>();

/** By label, numbered in the order of their first mention. */
function notesOf(doc: Node): Notes {
  if (notes.has(doc)) return notes.get(doc)!;
  const all: Notes = new Map();
  for (const mark of marksIn(doc)) {
    const note = all.get(mark.label) ?? all.set(mark.label, { number: 0 }).get(mark.label)!;
    note[mark.note === undefined ? "mention" : "definition"] ??= mark;
  }
  const whole = [...all.values()].filter(({ mention, definition }) => mention && definition);
  whole.sort((a, b) => a.mention!.from - b.mention!.from).forEach((note, index) => (note.number = index + 1));
  notes.set(doc, all);
  return all;
}

export const isNote = (block: Node) => block.isTextblock && marksIn(block)[0]?.note !== undefined;

type Target = Pick<EditorState, "doc" | "selection">;

/** Gives the notes of a text to be pasted other labels, where the document has notes of those labels too. */
function relabeller(text: string, { doc, selection }: Target): (part: string) => string {
  const labelsOf = (pattern: RegExp) => [...text.matchAll(pattern)].map(([, label]) => label!.toLowerCase());
  const taken = new Set([...notesOf(doc).keys(), ...labelsOf(MARK)]);
  const renamed = new Map<string, string>();
  for (const label of labelsOf(DEFINITIONS)) {
    const own = notesOf(doc).get(label)?.definition;
    if (!own || (selection.from <= own.from && own.to <= selection.to)) continue;
    let number = 2;
    while (taken.has(`${label}-${number}`)) number++;
    renamed.set(label, `${label}-${number}`);
  }
  return (part) =>
    part.replace(MARK, (mark, label: string, colon) =>
      renamed.has(label.toLowerCase()) ? `[^${renamed.get(label.toLowerCase())}]${colon}` : mark,
    );
}

export const withFreeLabels = (markdown: string, target: Target) => relabeller(markdown, target)(markdown);

export function sliceWithFreeLabels({ content, openStart, openEnd }: Slice, target: Target): Slice {
  const relabel = relabeller(content.textBetween(0, content.size, "\n"), target);
  function inNode(node: Node): Node {
    if (node.type.spec.code || node.marks.some(isVerbatim)) return node;
    return node.isText ? node.type.schema.text(relabel(node.text!), node.marks) : node.copy(inFragment(node.content));
  }
  const inFragment = (fragment: Fragment) => Fragment.from(fragment.content.map(inNode));
  return new Slice(inFragment(content), openStart, openEnd);
}

/** Where the last jump to a note came from. */
let leftAt = -1;

/** From a mark to its note, and from a note back to the mark that led there, or else its first. `start` is that of its block. */
function jump({ doc, tr }: EditorState, { label, note, from }: NoteMark, start: number): Transaction | undefined {
  const { mention, definition } = notesOf(doc).get(label) ?? {};
  if (note === undefined) leftAt = start + from;
  const left = marksIn(doc).find((it) => it.from === leftAt && it.label === label);
  const target = note === undefined ? definition : (left ?? mention);
  if (!target) return undefined;
  const isBeforeSpace = target === definition && doc.resolve(target.to).nodeAfter?.text?.startsWith(" ");
  return tr.setSelection(TextSelection.create(doc, target.to + (isBeforeSpace ? 1 : 0))).scrollIntoView();
}

const leadsAway = (mark: Mark) => isLink(mark) || !!markSyntaxOf(mark).isAddress;

const jumpFromCaret: Command = (state, dispatch) => {
  const { parent, parentOffset } = state.selection.$head;
  const marks = parent.isTextblock ? marksIn(parent) : [];
  const touched = marks.find(({ from, to }) => from <= parentOffset && parentOffset <= to);
  // Anywhere in a note leads back, except in a link, which is followed.
  const { nodeBefore, nodeAfter } = state.selection.$head;
  const isInLink = [nodeBefore, nodeAfter].every((node) => node?.marks.some(leadsAway));
  const mark = touched ?? marks.find(({ note }) => note !== undefined && !isInLink);
  const tr = mark && jump(state, mark, state.selection.$head.start());
  if (tr) dispatch?.(tr);
  return !!tr;
};

const numeral =
  (mark: NoteMark, number: number, preview: string): Figure =>
  (_, context) => {
    const isNote = mark.note !== undefined;
    const figure = element(
      isNote ? "span" : "sup",
      { className: "pd-note-number", title: preview },
      isNote ? `${number}.` : `${number}`,
    );
    figure.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const { view } = context;
      const tr = jump(view.state, mark, view.state.doc.resolve(view.posAtDOM(figure, 0)).start());
      view.focus();
      if (tr) view.dispatch(tr);
    });
    return figure;
  };

/** A mark at the caret and its note at the end, where the caret goes. */
const insertNote: Command = (state, dispatch) => {
  const { $to } = state.selection;
  if (!$to.parent.isTextblock || $to.parent.type.spec.code) return false;
  if (!dispatch) return true;
  let label = 1;
  while (notesOf(state.doc).has(String(label))) label++;
  const tr = state.tr.insert($to.pos, state.schema.text(`[^${label}]`));
  tr.insert(tr.doc.content.size, state.schema.node("paragraph", null, state.schema.text(`[^${label}]: `)));
  dispatch(tr.setSelection(Selection.atEnd(tr.doc)).scrollIntoView());
  return true;
};
