import { setBlockType } from "prosemirror-commands";
import type { Token } from "markdown-it";
import type { NodeType } from "prosemirror-model";
import type { Command } from "prosemirror-state";
import type { BlockReader, Construct, WriteContext } from "../model/construct";
import { joinLines, linesOf } from "../model/lines";
import { isBlank } from "../model/schema";
import type { Draft, Line, Span } from "../model/source";
import { indentOf, paddingStart } from "../model/spacing";
import { parsePart } from "../read/blocks";
import { keptSpelling, writeProse } from "../write/text-blocks";

export const paragraph = {
  nodes: {
    paragraph: {
      group: "block",
      content: "inline*",
      parseDOM: [{ tag: "p" }],
      toDOM: () => ["p", 0],
      markdown: {
        kind: "prose",
        read: { paragraph_open: read },
        inlineRange: (lines) => [indentOf(lines[0]?.text ?? "").length, joinLines(lines).length],
        write,
      },
    },
  },
  editing({ nodes }) {
    const paragraph = setBlockType(nodes.paragraph);
    /** At the start of a heading or code, takes that form off before anything is joined. */
    const unformat: Command = (state, dispatch) => {
      const { $from, empty } = state.selection;
      if (!empty || $from.parentOffset > 0 || !$from.parent.isTextblock) return false;
      return ($from.index(-1) === 0 || !$from.parent.content.size) && paragraph(state, dispatch);
    };
    return { commands: { paragraph }, keys: { "Mod-Alt-0": paragraph, Backspace: unformat } };
  },
} satisfies Construct;

function read(reader: BlockReader, token: Token, type: NodeType): Span {
  // Spaces at the end are shown, so that one just typed is still there after a save.
  const last = reader.source.lines[token.map![1] - 1]!.text;
  const text = reader.takeText();
  const node = type.create(null, reader.inline(text && text + last.slice(paddingStart(last))));
  // "&#32;" would look like an empty paragraph, and those are not written.
  return reader.leaf(text && isBlank(node) ? type.schema.node("htmlBlock", null, type.schema.text(text)) : node, token);
}

function write(draft: Draft, context: WriteContext): Line[] {
  const spelling = keptSpelling(draft, context);
  const old = spelling ? linesOf(draft.origin!) : [];
  // Some lines are text only because they are lazy or indented where they stand.
  const isContinued =
    old.length > 1 && !parsePart(joinLines(old), context.style.source).root.node.firstChild!.eq(draft.origin!.node);
  const indent = isContinued ? "    " : "";
  return writeProse(draft, context, { head: spelling?.head ?? "", tail: "", place: "paragraph", indent });
}
