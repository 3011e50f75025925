import type { Token } from "markdown-it";
import { chainCommands, exitCode, newlineInCode, setBlockType } from "prosemirror-commands";
import { textblockTypeInputRule } from "prosemirror-inputrules";
import type { Attrs, NodeType } from "prosemirror-model";
import type { Command } from "prosemirror-state";
import { typedLine } from "../edit/commands";
import { RewriteLevel, type BlockReader, type Construct, type WriteContext } from "../model/construct";
import { isUnclosed, linesOf } from "../model/lines";
import { isRaw } from "../model/schema";
import type { Draft, Line, Span } from "../model/source";
import { indentOf } from "../model/spacing";
import type { Convention } from "../model/style";
import { verbatimSource } from "../read/spelling";
import { dropsSpelling } from "../write/blocks";
import { writeVerbatim } from "../write/text-blocks";
import { pictureSource } from "./picture";

export const codeBlock = {
  nodes: {
    codeBlock: {
      group: "block",
      content: "text*",
      marks: "",
      code: true,
      defining: true,
      attrs: { info: { default: "" } },
      parseDOM: [{ tag: "pre", preserveWhitespace: "full", getAttrs: pastedCode }],
      toDOM: (node) => [
        "pre",
        { class: "pd-code", "data-info": node.attrs.info || null, spellcheck: "false" },
        ["code", 0],
      ],
      markdown: { kind: "leaf", read: { fence: read, code_block: read }, textblocks: verbatimSource, write },
    },
  },
  editing: ({ nodes }) => ({
    commands: { codeBlock: toCode },
    keys: {
      Enter: chainCommands(leaveCode, newlineInCode, typedFence),
      "Mod-Enter": exitCode,
      Tab: indentLines(1),
      "Shift-Tab": indentLines(-1),
    },
    inputRules: [textblockTypeInputRule(/^```([\w+#-]*) $/, nodes.codeBlock, (match) => ({ info: match[1] }))],
  }),
  transformPasted: (html) => html.querySelectorAll<HTMLElement>("pre:not(pre pre, [class^=pd-])").forEach(flattenCode),
} satisfies Construct;

function read(reader: BlockReader, token: Token, type: NodeType): Span {
  const code = token.content.replace(/\n$/, "");
  const node = type.create({ info: token.info.trim() }, code ? type.schema.text(code) : null);
  const rows = token.content ? code.split("\n").length : 0;
  return { ...reader.leaf(node, token), code: { fence: token.markup, rows } };
}

function languageOf(pre: Element): string | undefined {
  const classes = [pre.querySelector("code"), pre, pre.parentElement].map((element) => element?.className).join(" ");
  return /\b(?:language|lang|highlight-source)-([\w+#-]+)/.exec(classes)?.[1];
}

const BUTTON = "button, [role=button]";

/** What may be the header of some code: whatever stands before it in its `pre`, and right before that or its wrapper. */
function headersOf(pre: Element): Element[] {
  const code = [...pre.querySelectorAll("code")].at(-1);
  const headers = code ? [] : [...pre.querySelectorAll(`div:has(${BUTTON})`)];
  for (let inner: Element | null | undefined = code; inner && inner !== pre; inner = inner.parentElement)
    for (let before = inner.previousElementSibling; before; before = before.previousElementSibling)
      headers.push(before);
  let outer = pre;
  while (outer.parentElement?.childElementCount === 1) outer = outer.parentElement;
  return outer.previousElementSibling ? [...headers, outer.previousElementSibling] : headers;
}

/** Chat pages put a language's name and a Copy button above their code. */
function dropHeaders(pre: HTMLElement): void {
  for (const header of headersOf(pre)) {
    const words = header.cloneNode(true) as Element;
    for (const button of words.querySelectorAll(BUTTON)) button.remove();
    const name = words.textContent!.trim().toLowerCase();
    const isHeader = pre.contains(header) || !!header.querySelector(BUTTON) || name === languageOf(pre);
    if (!isHeader || !header.matches("div:not(:has(code, pre))") || !/^[\w+#-]{0,20}$/.test(name)) continue;
    if (name) pre.dataset.info = languageOf(pre) ?? name;
    header.remove();
  }
  for (const button of pre.querySelectorAll(BUTTON)) button.remove();
}

/** Leaves a `pre` its code alone, as text. */
function flattenCode(pre: HTMLElement): void {
  dropHeaders(pre);
  pre.dataset.info ??= languageOf(pre) ?? "";
  for (const line of pre.querySelectorAll("br")) line.replaceWith("\n");
  for (const line of pre.querySelectorAll("div:not(:has(div, code))"))
    if (!line.textContent!.endsWith("\n") && !line.nextSibling?.textContent!.startsWith("\n")) line.append("\n");
  const code = pre.querySelector("code")?.textContent;
  // The spacing between its elements is no code.
  const text = code && code.trim() === pre.textContent!.trim() ? code : pre.textContent!;
  pre.replaceChildren(Object.assign(document.createElement("code"), { textContent: text.replace(/\n$/, "") }));
}

function pastedCode(dom: HTMLElement): Attrs {
  const language = languageOf(dom);
  return { info: (dom.dataset.info ?? language ?? "").replace(/[`\r\n]/g, "").trim() };
}

const usualFence: Convention<string> = (style) =>
  style.nearest((span) => span.code?.fence)?.code!.fence.slice(0, 3) ?? "```";

function write(draft: Draft, context: WriteContext): Line[] {
  const { node } = draft;
  const origin = dropsSpelling(draft, context) ? undefined : draft.origin;
  const code = node.textContent;
  const { info } = node.attrs;
  const canIndent = !info && /\S/.test(code.split("\n", 1)[0]!) && /\S/.test(code.slice(code.lastIndexOf("\n") + 1));
  if (origin && !origin.code!.fence && canIndent) {
    const first = linesOf(origin)[0]!.text;
    return writeVerbatim(node, origin, first.startsWith("\t") ? "\t" : "    ");
  }

  const fenced = origin?.code!.fence ? origin : undefined;
  const oldFence = draft.origin?.code!.fence || (info.includes("`") ? "~~~" : context.style.of(usualFence));
  const closers = code.match(new RegExp(`^[ \\t]*${oldFence[0]}{3,}(?=[ \\t]*$)`, "gm")) ?? [];
  const blocking = closers.filter((closer) => !fenced || !/^( {4}|\t)/.test(closer));
  const fence = oldFence[0]!.repeat(
    blocking.reduce((length, closer) => Math.max(length, closer.trim().length + 1), oldFence.length),
  );
  const old = fenced ? linesOf(fenced) : [];
  const indent = indentOf(old[0]?.text ?? "");
  const sameOpening = fenced && fence === oldFence && info === fenced.node.attrs.info;
  const opening = sameOpening ? old[0]! : { text: indent + fence + info, source: old[0]?.source };
  const body = code || fenced?.node.eq(node) ? writeVerbatim(node, fenced, indent) : [];
  if (fenced && isUnclosed(fenced) && context.level < RewriteLevel.Separate) return [opening, ...body];
  const closing = fenced && !isUnclosed(fenced) && fence === oldFence ? old.at(-1)! : { text: indent + fence };
  return [opening, ...body, closing];
}

/** Code holds only text, so a picture goes in as its Markdown. */
const toCode: Command = (state, dispatch) => {
  if (!setBlockType(state.schema.nodes.codeBlock)(state)) return false;
  const {
    tr,
    selection: { $from, $to },
  } = state;
  const [from, to] = [
    $from.parent.isTextblock ? $from.start() : $from.pos,
    $to.parent.isTextblock ? $to.end() : $to.pos,
  ];
  state.doc.nodesBetween(from, to, (node, pos) => {
    if (node.type === state.schema.nodes.picture)
      tr.insertText(pictureSource(node), tr.mapping.map(pos), tr.mapping.map(pos + 1));
    return node.type !== state.schema.nodes.table;
  });
  dispatch?.(tr.setBlockType(from, tr.mapping.map(to), state.schema.nodes.codeBlock).scrollIntoView());
  return true;
};

const typedFence: Command = (state, dispatch) => {
  const info = /^(?:```|~~~)([\w+#-]*)$/.exec(typedLine(state))?.[1];
  if (info === undefined) return false;
  const [from, to] = [state.selection.$from.start(), state.selection.$from.end()];
  dispatch?.(state.tr.delete(from, to).setBlockType(from, from, state.schema.nodes.codeBlock, { info }));
  return true;
};

/** Indents as the code does already. Tab with a caret only inserts that, wherever it stands. */
function indentLines(direction: 1 | -1): Command {
  return (state, dispatch) => {
    const { $from, $to, empty } = state.selection;
    if (!$from.parent.type.spec.code || !$from.sameParent($to)) return false;
    const code = $from.parent.textContent;
    const unit = /^(\t| {2,4})(?= *\S)/m.exec(code)?.[0] ?? "    ";
    const { tr } = state;
    const starts = [code.slice(0, $from.parentOffset).lastIndexOf("\n") + 1];
    for (let at; (at = code.indexOf("\n", starts.at(-1)) + 1) && at < $to.parentOffset;) starts.push(at);
    // Indented, the first line of HTML or a formula would be code.
    if (isRaw($from.parent) && !starts[0]) return true;
    if (empty && direction > 0) tr.insertText(unit);
    else
      for (const start of starts.reverse()) {
        const at = $from.start() + start;
        if (direction > 0) tr.insert(at, state.schema.text(unit));
        else
          tr.delete(
            at,
            at +
              (code[start] === "\t" ? 1 : /^ */.exec(code.slice(start, start + Math.max(2, unit.length)))![0].length),
          );
      }
    dispatch?.(tr.scrollIntoView());
    return true;
  };
}

/** A third Enter at the end of code leaves it. */
const leaveCode: Command = (state, dispatch) => {
  const { $from, empty } = state.selection;
  if (!empty || !$from.parent.type.spec.code || $from.pos !== $from.end() || !$from.parent.textContent.endsWith("\n\n"))
    return false;
  return exitCode(state, dispatch && ((tr) => dispatch(tr.delete($from.pos - 2, $from.pos))));
};
