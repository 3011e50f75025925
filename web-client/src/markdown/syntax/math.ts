/**
 * Formulas: `$…$`, `$$…$$`, `\(…\)`, `\[…\]` and a `math` fence. The document holds their
 * source with its delimiters, so it is typed, found and saved like any text, and KaTeX draws it.
 */
import type { StateBlock, StateInline } from "markdown-it";
import { chainCommands, exitCode } from "prosemirror-commands";
import type { Node } from "prosemirror-model";
import { TextSelection, type Command, type EditorState, type Transaction } from "prosemirror-state";
import { insertSource } from "../edit/commands";
import { drawLater, element, errorNote, lazily } from "../edit/figures";
import type { Construct, Figure } from "../model/construct";
import { ATOM, charsOf, isVerbatim, textOutsideCode } from "../model/schema";
import { verbatimSource } from "../read/spelling";
import { writeRaw } from "../write/text-blocks";
import { showSource } from "./html";

/** What tells TeX from the words between two escaped brackets, as in `\[1\]`. */
const TEX = /\\[a-z]|[=^]| \+ |\b[a-z]_|(?<!\\)\{/i;
const FORMULA = [
  String.raw`\$\$(?!\s*\$)(?:\\[^]|[^\\$]|\$(?!\$))+?\$\$`,
  // Pandoc's rules, by which "$5 and $10" is no formula.
  String.raw`\$(?![\s$])(?:\\[^]|[^\\$${"`"}]){1,2000}(?<!\s)\$(?!\d)`,
  String.raw`\\\((?:\\[^(]|[^\\])+?\\\)`,
  String.raw`\\\[(?:\\[^[]|[^\\])+?\\\]`,
].join("|");
const HERE = new RegExp(FORMULA, "y");
/** Passes over what cannot open a formula, as the tokenizer does. */
const ANYWHERE = new RegExp(String.raw`(${FORMULA})|\$\$|\\[^]`, "g");
const isFormula = (source: string) =>
  !source.includes(ATOM) && (!source.startsWith("\\[") || TEX.test(source.slice(2, -2)));

/** KaTeX stops a macro that expands without end by itself. These stop what is merely huge. */
const MAX_LENGTH = 10_000;
export const KATEX_OPTIONS = { strict: "ignore", maxSize: 50 } as const;

export const math = {
  tokenizer(md) {
    md.inline.ruler.before("escape", "math", inlineRule);
    md.block.ruler.before("table", "math", blockRule, { alt: ["paragraph", "reference", "blockquote", "list"] });
  },
  ruleOpeners: { math: "$\\" },
  unfinished: /(?:\$(?!\s)|\\\[)(?=[^$]*[\\^{])|\\\(/,
  nodes: {
    mathBlock: {
      group: "block",
      content: "text*",
      marks: "",
      code: true,
      defining: true,
      parseDOM: [{ tag: "pre.pd-math", priority: 60, preserveWhitespace: "full" }],
      toDOM: () => ["pre", { class: "pd-math", spellcheck: "false" }, 0],
      markdown: {
        kind: "raw",
        read: {
          math_block: (reader, token, type) => reader.leaf(type.create(null, type.schema.text(token.content)), token),
        },
        textblocks: verbatimSource,
        write: writeRaw,
      },
    },
  },
  marks: {
    math: {
      inclusive: false,
      code: true,
      excludes: "math code",
      parseDOM: [{ tag: "span.pd-math" }],
      toDOM: () => ["span", { class: "pd-math", spellcheck: "false" }, 0],
      markdown: {
        kind: "notation",
        openers: "$",
        read: { math_inline: (reader, token, type) => showSource(reader, reader.at + token.content.length, type) },
        delimiters: () => ["", ""],
      },
    },
  },
  editing({ nodes }) {
    const mathBlock = insertSource(nodes.mathBlock, "$$\n", "\n$$");
    const typed = (open: string, close: string) =>
      insertSource(nodes.mathBlock, `${open}\n`, `\n${close}`, undefined, open);
    const enter = chainCommands(typed("$$", "$$"), typed("\\[", "\\]"), leaveBlock, dropEmptyBlock, leaveInline);
    return {
      commands: { mathBlock, mathInline },
      keys: {
        Enter: enter,
        $: leaveInline,
        Backspace: chainCommands(dropEmptyBlock, dropInline),
        "Shift-Mod-e": mathInline,
      },
    };
  },
  figureOf: ({ type, attrs }) =>
    type.name === "mathBlock" ? drawBlock : /^math\b/.test(attrs.info ?? "") ? drawFence : undefined,
  drawOn(block) {
    const type = block.type.schema.marks.math;
    const drawn: { from: number; to: number; figure: Figure }[] = [];
    block.forEach((child, offset) => {
      for (const { from, to } of type.isInSet(child.marks) ? formulasIn(child.text ?? "") : [])
        drawn.push({ from: offset + from, to: offset + to, figure: drawInline });
    });
    return drawn;
  },
  transformPasted: takeTeX,
  normalise,
} satisfies Construct;

// Reading

function inlineRule(state: StateInline, silent: boolean): boolean {
  const { src, pos } = state;
  HERE.lastIndex = pos;
  const source = HERE.exec(src)?.[0];
  if (source && HERE.lastIndex <= state.posMax && isFormula(source)) {
    if (!silent) state.push("math_inline", "", 0).content = source;
    state.pos += source.length;
  } else if (src.startsWith("$$", pos)) {
    if (!silent) state.pending += "$$";
    state.pos += 2;
  }
  return state.pos > pos;
}

/** Opens a line and closes one. It holds an empty line only if it opens on a line of its own. */
function blockRule(state: StateBlock, first: number, endLine: number, silent: boolean): boolean {
  const lineAt = (row: number) => state.src.slice(state.bMarks[row]! + state.tShift[row]!, state.eMarks[row]).trimEnd();
  const opener = lineAt(first).slice(0, 2);
  if ((opener !== "$$" && opener !== "\\[") || state.sCount[first]! - state.blkIndent >= 4) return false;
  const closer = opener === "$$" ? "$$" : "\\]";
  const isAlone = lineAt(first) === opener;
  let [last, line] = [first, lineAt(first).slice(2)];
  while (!line.includes(closer)) {
    if (++last >= endLine) return false;
    line = lineAt(last);
    if (line ? state.sCount[last]! < state.blkIndent || line.startsWith("\\[") : !isAlone) return false;
  }
  if (line.indexOf(closer) !== line.length - 2) return false;
  const content = state.getLines(first, last + 1, state.blkIndent, false);
  if (isAlone ? last === first : !isFormula(content.trim()) || content.trim().length === 4) return false;
  // These dollars close a formula that the paragraph above has opened.
  if (silent) return opener !== "$$" || state.parentType !== "paragraph" || !endsInFormula(state, first);
  state.line = last + 1;
  Object.assign(state.push("math_block", "", 0), { content, map: [first, state.line] });
  return true;
}

function endsInFormula(state: StateBlock, row: number): boolean {
  const marks = state.src.slice(state.bMarks[state.line], state.bMarks[row]).match(/`[^`]*`|\\.|\$\$/g) ?? [];
  return marks.filter((mark) => mark === "$$").length % 2 === 1;
}

function formulasIn(text: string): { from: number; to: number }[] {
  return Array.from(text.matchAll(ANYWHERE)).flatMap(({ 1: source, index }) =>
    source && isFormula(source) ? { from: index, to: index + source.length } : [],
  );
}

// Editing

/** Marks what an edit at its delimiters made a formula, and unmarks what no longer is one. */
function normalise(tr: Transaction, node: Node, pos: number, edited: { from: number; to: number }): void {
  const type = node.type.schema.marks.math;
  if (!node.isTextblock || !node.type.allowsMarkType(type)) return;
  if (!node.children.some((child) => /[$\\]/.test(child.text ?? "") || type.isInSet(child.marks))) return;
  const isOpen = (child: Node) => child.isText && !type.removeFromSet(child.marks).some(isVerbatim);
  const text = tr.doc
    .nodeAt(pos)!
    .children.map((child) => (isOpen(child) ? charsOf(child) : ATOM.repeat(child.nodeSize)))
    .join("");
  const unmark = (from: number, to: number) => from < to && tr.removeMark(from, to, type);
  const isEditedAt = (at: number) => edited.from <= at + 1 && at - 1 <= edited.to;
  const edit = { from: edited.from + 1, to: edited.to - 1 };
  // An edit beside a formula does not make it one, unless it deletes what touches it, or parts it from a digit.
  const reach = edit.from < edit.to ? 0 : 1;
  const isBeside = (from: number, to: number) =>
    edit.to + reach <= from || (edit.from - reach >= to && !/\d/.test(text.charAt(edit.to - pos - 1)));
  let end = pos + 1;
  for (const formula of formulasIn(text)) {
    const [from, to] = [pos + 1 + formula.from, pos + 1 + formula.to];
    const parts = tr.doc.slice(from, to).content.content;
    const formats = new Set(parts.map(({ marks }) => JSON.stringify(type.removeFromSet(marks))));
    // What the file has escaped stays plain text, until its delimiters are typed anew.
    const isTyped = (isEditedAt(from) || isEditedAt(to)) && !isBeside(from, to);
    if (formats.size > 1 || !(isTyped || tr.doc.rangeHasMark(from, to, type))) continue;
    unmark(end, from);
    tr.addMark(from, to, type.create());
    end = to;
  }
  unmark(end, pos + node.nodeSize - 1);
}

/** Makes the selected words a formula, or starts one whose `x` is selected. */
const mathInline: Command = (state, dispatch) => {
  const { $from, $to, from, to } = state.selection;
  if (!$from.sameParent($to) || !$from.parent.type.allowsMarkType(state.schema.marks.math)) return false;
  const source = state.doc.textBetween(from, to).trim() || "x";
  const tr = state.tr.insertText(`$${source}$`);
  dispatch?.(tr.setSelection(TextSelection.create(tr.doc, from + 1, from + 1 + source.length)).scrollIntoView());
  return true;
};

/** The source of the formula that the selection ends, which is no formula yet while it is empty or ends in a space. */
function formulaBeforeCaret({ selection: { $from, $to, empty } }: EditorState): string | undefined {
  const { parent, parentOffset } = $to;
  if (!$from.sameParent($to) || !parent.isTextblock || parent.type.spec.code) return;
  if (!$to.nodeAfter?.text?.startsWith("$")) return;
  const text = textOutsideCode(parent).replace(/\\[^]/g, "__");
  const [before, after] = [text.slice(0, parentOffset).split("$"), text.slice(parentOffset)];
  // Otherwise the next dollar may open a formula, or be a price's.
  const isClosing = before.length % 2 === 0 && after.split("$").length % 2 === 0 && /^\$(?![\p{L}\p{N}$])/u.test(after);
  const source = before.at(-1)!;
  return isClosing && !/^\s/.test(source) && (empty || $to.pos - $from.pos === source.length) ? source : undefined;
}

/** Steps over the closing dollar, which takes the place of the spaces before it. */
const leaveInline: Command = (state, dispatch) => {
  const source = formulaBeforeCaret(state);
  if (!source) return false;
  const { to } = state.selection;
  const end = to - (source.length - source.trimEnd().length);
  const tr = state.tr.delete(end, to);
  dispatch?.(tr.setSelection(TextSelection.create(tr.doc, end + 1)));
  return true;
};

/** Deleting the last of a formula takes its dollars too. */
const dropInline: Command = (state, dispatch) => {
  const { from, to, empty } = state.selection;
  const source = formulaBeforeCaret(state);
  if (source === undefined || (empty && source) || state.selection.$from.parent.textContent.split("$$").length > 2)
    return false;
  dispatch?.(state.tr.delete(from - 1, to + 1));
  return true;
};

/** The source of a block before the caret, and after it. */
function aroundCaret({ selection: { $from, empty } }: EditorState): string[] {
  if (!empty || $from.parent.type.name !== "mathBlock") return ["", ""];
  const text = $from.parent.textContent;
  return [text.slice(0, $from.parentOffset), text.slice($from.parentOffset)];
}

const LAST_LINE = /^\n(\$\$|\\\])$/;

/**
 * Enter leaves the block on an empty last line, or after the closing delimiter. One that was typed though it was there
 * already counts once.
 */
const leaveBlock: Command = (state, dispatch) => {
  const [before = "", after = ""] = aroundCaret(state);
  const { pos } = state.selection.$from;
  const exit = (from: number, to: number) => exitCode(state, dispatch && ((tr) => dispatch(tr.delete(from, to))));
  if (/^[^]{2,}(\$\$|\\\])$/.test(before) && (!after || after === `\n${before.slice(-2)}`))
    return exit(pos, pos + after.length);
  return /^[^]{2,}\S\n$/.test(before) && LAST_LINE.test(after) && exit(pos - 1, pos);
};

/** A block that holds nothing yet goes with both its delimiters. */
const dropEmptyBlock: Command = (state, dispatch) => {
  const [before = "", after = ""] = aroundCaret(state);
  if (!/^..\n$/.test(before) || !LAST_LINE.test(after)) return false;
  const { $from } = state.selection;
  const { paragraph } = state.schema.nodes;
  dispatch?.(state.tr.delete($from.start(), $from.end()).setBlockType($from.start(), $from.start(), paragraph));
  return true;
};

/** A page that drew a formula with KaTeX keeps its source in the MathML, beside two drawings of it. */
function takeTeX(html: DocumentFragment): void {
  for (const formula of html.querySelectorAll(".katex")) {
    const tex = formula.querySelector("annotation[encoding='application/x-tex']")?.textContent!.trim();
    const display = formula.closest(".katex-display");
    if (tex && display) display.replaceWith(element("pre", { className: "pd-math" }, `$$\n${tex}\n$$`));
    else if (tex) formula.replaceWith(element("span", { className: "pd-math" }, `$${tex.replace(/\s+/g, " ")}$`));
  }
}

// Drawing

const katex = lazily(async () => (await import("../edit/katex")).loadKatex());

function drawing(parse: (source: string) => { tex: string; displayMode: boolean }, isBlock: boolean): Figure {
  return (source, context) => {
    const { tex, displayMode } = parse(source);
    // A block shows its own source until its figure has something in it.
    const figure = element("span", { className: "pd-formula" }, ...(isBlock ? [] : [source]));
    return drawLater(figure, katex, context, ({ render }) => {
      try {
        if (tex.length > MAX_LENGTH)
          throw new Error(
            context.say({
              en: "The formula is too long to draw.",
              de: "Die Formel ist zu lang, um gezeichnet zu werden.",
            }),
          );
        if (tex.trim()) render(tex, figure, { ...KATEX_OPTIONS, displayMode });
      } catch (error) {
        figure.replaceChildren(...(isBlock ? [] : [element("code", {}, source)]), errorNote(error));
      }
    });
  };
}

export function texOf(source: string) {
  const text = source.trim();
  const length = /^\$(?!\$)/.test(text) ? 1 : 2;
  return { tex: text.slice(length, -length), displayMode: /^(\$\$|\\\[)/.test(text) };
}

const drawInline = drawing(texOf, false);
const drawBlock = drawing(texOf, true);
const drawFence = drawing((tex) => ({ tex, displayMode: true }), true);
