/** Seeded edits of the kinds that the keyboard and the toolbar make. */
import { joinBackward, joinForward } from "prosemirror-commands";
import type { Node } from "prosemirror-model";
import { commands } from "../../web-client/src/editor/commands";
import { keys } from "../../web-client/src/editor/keys";
import { setLink } from "../../web-client/src/markdown/syntax/link";
import { toggleTask } from "../../web-client/src/markdown/edit/lists";
import { tableCommands } from "../../web-client/src/markdown/syntax/table";
import type { Random } from "../support/random";
import { textblocks, type Session } from "./session";

const PASTED = [
  "plain words",
  "**bold** and [a link](https://example.com)",
  "# Title\n\nText\n",
  "- one\n- two\n  - deeper\n",
  "1. first\n2. second\n",
  "> quoted\n\n```js\nlet a;\n```\n",
  "| a | b |\n| - | - |\n| 1 | 2 |\n",
  "The **set** is $S = \\{ 1, 2 \\}$ with $a \\, b$.",
  "$$\nx_i *y*\n$$\n",
  "> [!tip]- Title\n> ==Marked== [[note|words]]\n",
];
const TYPED = [
  "*",
  "_",
  "`",
  "[",
  "]",
  "\\",
  "<b>",
  "&amp;",
  "|",
  "# ",
  "- ",
  "1. ",
  "> ",
  "~~",
  "!",
  " ",
  "  ",
  "---",
  "[ ] ",
  "é",
  "🌱",
  "word",
  "$",
  "$x_1$",
  "==",
  "[^1]",
  "[[",
  "{{",
  "%%",
];

const hasMark = (name: string) => (text: Node) => text.marks.some(({ type }) => type.name === name);
const inBlock = (name: string) => (_: Node, block: Node) => block.type.name === name;
const matching = (pattern: RegExp) => (text: Node, block: Node) => !block.type.spec.code && pattern.test(text.text!);

/** Tells the text of each construct beyond CommonMark. */
export const CONSTRUCTS: Record<string, (text: Node, block: Node) => boolean> = {
  formula: hasMark("math"),
  "formula block": inBlock("mathBlock"),
  footnote: matching(/\[\^\w+\]/),
  callout: matching(/^\[!\w+\]/),
  code: inBlock("codeBlock"),
  tag: hasMark("html"),
  "HTML block": inBlock("htmlBlock"),
  highlight: hasMark("highlight"),
  "wiki link": hasMark("wikiLink"),
  "CJK emphasis": (text) => text.marks.length > 0 && /[：。，]$/.test(text.text!),
  "other syntax": matching(/\{\{|\{%|%%|^:::/),
};

/** Every text of a construct, with its position. */
export function textsOf(doc: Node, construct: string): { from: number; size: number }[] {
  const found: { from: number; size: number }[] = [];
  doc.descendants((node, from, block) => {
    if (node.isText && CONSTRUCTS[construct]!(node, block!)) found.push({ from, size: node.nodeSize });
  });
  return found;
}

type Edit = (session: Session, random: Random) => unknown;

function atEdge(session: Session, random: Random, edge: "start" | "end"): Session {
  const { $from } = session.selectAnywhere(random).state.selection;
  return session.select($from[edge]());
}

/** Moves the caret into a block that passes `test`, if there is one. */
function within(
  session: Session,
  random: Random,
  test: (parent: string, attrs: Record<string, unknown>) => boolean,
): Session {
  const { doc } = session.state;
  const blocks = textblocks(doc).filter(({ start }) =>
    test(doc.resolve(start).node(-1).type.name, doc.resolve(start).node(-1).attrs),
  );
  return blocks.length ? session.select(random.pick(blocks).start) : session;
}

const inItem = (session: Session, random: Random) => within(session, random, (parent) => parent === "item");

export const EDITS: Record<string, Edit> = {
  delete: (session, random) =>
    session.selectAnywhere(random, 1 + random.below(random.pick([3, 30, 300]))).apply((tr) => tr.deleteSelection()),
  format: (session, random) =>
    session
      .selectAnywhere(random, 1 + random.below(40))
      .run(random.pick([commands.bold, commands.bold, commands.italic, commands.strike, commands.code])),
  link: (session, random) =>
    session
      .selectAnywhere(random, random.below(20))
      .run(random.pick([setLink("https://example.com/a_(b)"), commands.unlink])),
  enter: (session, random) => session.selectAnywhere(random).run(keys[random.pick(["Enter", "Enter", "Shift-Enter"])]!),
  "enter and type": (session, random) => session.selectAnywhere(random).run(keys.Enter!).type("new"),
  join: (session, random) =>
    random.below(2)
      ? atEdge(session, random, "start").run(joinBackward)
      : atEdge(session, random, "end").run(joinForward),
  backspace: (session, random) => atEdge(session, random, "start").run(keys.Backspace!),
  indent: (session, random) => inItem(session, random).run(keys[random.pick(["Tab", "Shift-Tab"])]!),
  move: (session, random) => inItem(session, random).run(random.pick([commands.moveUp, commands.moveDown])),
  tick: (session, random) => within(session, random, (_, attrs) => attrs.checked != null).run(toggleTask),
  list: (session, random) =>
    session
      .selectAnywhere(random, random.pick([0, 80]))
      .run(random.pick([commands.bulletList, commands.orderedList, commands.taskList])),
  block: (session, random) =>
    session
      .selectAnywhere(random)
      .run(
        random.pick([
          commands.quote,
          commands.heading2,
          commands.paragraph,
          commands.codeBlock,
          commands.rule,
          commands.table,
        ]),
      ),
  table: (session, random) =>
    within(session, random, (parent) => parent === "row").run(random.pick(Object.values(tableCommands))),
  construct: (session, random) =>
    session
      .selectAnywhere(random, random.pick([0, 12]))
      .run(
        random.pick([
          commands.mathInline,
          commands.mathBlock,
          commands.footnote,
          commands.callout,
          commands.details,
          commands.highlight,
        ]),
      ),
  markup: (session, random) => session.selectAnywhere(random).type(random.pick(TYPED)),
  paste: (session, random) => session.selectAnywhere(random).paste(random.pick(PASTED)),
};
