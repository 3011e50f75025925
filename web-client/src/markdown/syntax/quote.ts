import { wrapIn } from "prosemirror-commands";
import { wrappingInputRule } from "prosemirror-inputrules";
import type { Command, EditorState } from "prosemirror-state";
import { liftTarget } from "prosemirror-transform";
import { inParagraph, onSelectedText, selectedText } from "../edit/commands";
import type { Construct, WriteContext } from "../model/construct";
import { prefixIn, withoutPrefix, withPrefix } from "../model/lines";
import type { Draft, Line } from "../model/source";
import { dropsSpelling, writeBlock, writeChildren } from "../write/blocks";

export const quote = {
  nodes: {
    quote: {
      group: "block",
      content: "block+",
      defining: true,
      parseDOM: [{ tag: "blockquote" }],
      toDOM: () => ["blockquote", { dir: "auto" }, 0],
      markdown: {
        kind: "container",
        read: {
          blockquote_open: (reader, token, type) => reader.container(type, null, reader.children(token), ...token.map!),
        },
        stripPrefixes: (lines) =>
          lines.map((line) => withoutPrefix(line, /^[ \t]*>[ \t]?/.exec(line.text)?.[0].length ?? 0)),
        write,
      },
    },
  },
  editing: ({ nodes }) => ({
    commands: { quote: onSelectedText(toggleQuote) },
    active: { quote: (state) => !!quoteRange(state) },
    inputRules: [inParagraph(wrappingInputRule(/^> $/, nodes.quote, null, () => false))],
  }),
} satisfies Construct;

function write(draft: Draft, context: WriteContext): Line[] {
  const inside = { style: context.style, level: context.level };
  const origin = dropsSpelling(draft, context) ? undefined : draft.origin;
  return writeChildren(draft, inside, (child) => writeBlock(child, inside)).map((line) =>
    withPrefix(line, (origin && prefixIn(origin, line)) ?? (line.text ? "> " : ">")),
  );
}

function quoteRange(state: EditorState) {
  const { $from, $to } = selectedText(state);
  return $from.blockRange($to, (node) => node.type.name === "quote");
}

const toggleQuote: Command = (state, dispatch) => {
  const { nodes } = state.schema;
  const range = quoteRange(state);
  if (!range) {
    // An item or a cell cannot be quoted by itself, but its list or table can.
    const whole = state.selection.$from.blockRange(
      state.selection.$to,
      (node) => node.type.contentMatch.matchType(nodes.quote) !== null,
    );
    if (!whole || wrapIn(nodes.quote)(state)) return wrapIn(nodes.quote)(state, dispatch);
    dispatch?.(state.tr.wrap(whole, [{ type: nodes.quote }]));
    return true;
  }
  const target = liftTarget(range);
  if (target !== null) dispatch?.(state.tr.lift(range, target).scrollIntoView());
  return target !== null;
};
