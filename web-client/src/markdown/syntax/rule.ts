import { InputRule } from "prosemirror-inputrules";
import type { Command } from "prosemirror-state";
import { inParagraph, insertBlock, placeBlock, typedLine } from "../edit/commands";
import type { Construct } from "../model/construct";
import { linesOf } from "../model/lines";
import type { Convention } from "../model/style";

export const rule = {
  nodes: {
    rule: {
      group: "block",
      parseDOM: [{ tag: "hr" }],
      toDOM: () => ["hr"],
      markdown: {
        kind: "leaf",
        read: { hr: (reader, token, type) => reader.leaf(type.create(), token) },
        textblocks: () => [],
        // After a bullet, dashes or stars would make the whole line a rule.
        write: (_, { item, style }) => [{ text: item ? "___" : style.of(usualRule) }],
      },
    },
  },
  editing({ nodes }) {
    const typedRule: Command = (state, dispatch) => {
      if (!/^(\*\*\*|___)$/.test(typedLine(state))) return false;
      const { $from } = state.selection;
      dispatch?.(placeBlock(state.tr.delete($from.start(), $from.end()), nodes.rule.create()));
      return true;
    };
    const dashes = new InputRule(/^---$/, ({ doc, tr }, _, start, end) =>
      doc.resolve(start).parent.content.size === end - start
        ? placeBlock(tr.delete(start, end), nodes.rule.create())
        : null,
    );
    return {
      commands: { rule: insertBlock(() => nodes.rule.create()) },
      keys: { Enter: typedRule },
      inputRules: [inParagraph(dashes)],
    };
  },
} satisfies Construct;

const usualRule: Convention<string> = (style) => {
  const nearest = style.nearest((span) => span.node.type.name === "rule");
  return nearest ? linesOf(nearest)[0]!.text.trim() : "---";
};
