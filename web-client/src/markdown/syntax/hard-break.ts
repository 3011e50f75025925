import type { Node } from "prosemirror-model";
import type { Command } from "prosemirror-state";
import type { Construct } from "../model/construct";
import { isLineBreak, isParagraph } from "../model/schema";
import type { Convention } from "../model/style";

export const hardBreak = {
  nodes: {
    hardBreak: {
      group: "inline",
      inline: true,
      selectable: false,
      linebreakReplacement: true,
      leafText: () => "\n",
      parseDOM: [{ tag: "br" }],
      toDOM: () => ["br"],
      markdown: {
        kind: "inline",
        openers: "\\",
        read: {
          hardbreak: (reader, _, type) => reader.showNode(type.create(), reader.text.indexOf("\n", reader.at) + 1),
        },
        write: (_, style, inCell) => (inCell ? "<br>" : style.of(usualBreak)),
      },
    },
  },
  editing: () => ({ keys: { "Shift-Enter": insertBreak } }),
  normalise(tr, node, pos) {
    if (isLineBreak(node) && !holdsBreaks(tr.doc.resolve(pos).parent))
      tr.replaceWith(pos, pos + 1, node.type.schema.text(" "));
  },
} satisfies Construct;

const holdsBreaks = (block: Node) => isParagraph(block) || (block.isTextblock && !!block.type.spec.tableRole);

const usualBreak: Convention<string> = (style) =>
  style.count(/\S {2}\r?\n *\S/g) > style.count(/\\\r?\n/g) ? "  \n" : "\\\n";

const insertBreak: Command = (state, dispatch) => {
  if (!holdsBreaks(state.selection.$from.parent)) return false;
  dispatch?.(state.tr.replaceSelectionWith(state.schema.nodes.hardBreak.create()).scrollIntoView());
  return true;
};
