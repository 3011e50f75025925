import type { Token } from "markdown-it";
import { chainCommands, exitCode, newlineInCode, setBlockType } from "prosemirror-commands";
import { textblockTypeInputRule } from "prosemirror-inputrules";
import type { Attrs, NodeType } from "prosemirror-model";
import type { Command } from "prosemirror-state";
import { typedLine } from "../edit/commands";
import { RewriteLevel, type BlockReader, type Construct, type WriteContext } from "../model/construct";
import { isUnclosed, linesOf } from "../model/lines";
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
      toDOM: (node) => ["pre", { "data-info": node.attrs.info || null, spellcheck: "false" }, ["code", 0]],
      markdown: { kind: "leaf", read: { fence: read, code_block: read }, textblocks: verbatimSource, write },
    },
  },
  editing: ({ nodes }) => ({
    commands: { codeBlock: toCode },
    keys: { Enter: chainCommands(leaveCode, newlineInCode, typedFence), "Mod-Enter": exitCode },
    inputRules: [textblockTypeInputRule(/^```([\w+#-]*) $/, nodes.codeBlock, (match) => ({ info: match[1] }))],
  }),
} satisfies Construct;

function read(reader: BlockReader, token: Token, type: NodeType): Span {
  const code = token.content.replace(/\n$/, "");
  const node = type.create({ info: token.info.trim() }, code ? type.schema.text(code) : null);
  const rows = token.content ? code.split("\n").length : 0;
  return { ...reader.leaf(node, token), code: { fence: token.markup, rows } };
}

function pastedCode(dom: HTMLElement): Attrs {
  const language = /\blanguage-([\w+#-]+)/.exec(dom.querySelector("code")?.className ?? "")?.[1];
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

/** A third Enter at the end of code leaves it. */
const leaveCode: Command = (state, dispatch) => {
  const { $from, empty } = state.selection;
  if (!empty || !$from.parent.type.spec.code || $from.pos !== $from.end() || !$from.parent.textContent.endsWith("\n\n"))
    return false;
  return exitCode(state, dispatch && ((tr) => dispatch(tr.delete($from.pos - 2, $from.pos))));
};
