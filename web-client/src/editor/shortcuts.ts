/** Markdown typed into the text becomes what it stands for. Backspace right after takes that back. */
import { InputRule, inputRules, textblockTypeInputRule, wrappingInputRule } from "prosemirror-inputrules";
import type { Mark } from "prosemirror-model";
import { marks, nodes } from "../markdown/schema";
import { placeBlock } from "./commands";

/** The pattern's first group is the opening delimiter, its second the words. */
function markRule(pattern: RegExp, markOf: (match: RegExpMatchArray) => Mark): InputRule {
  return new InputRule(
    pattern,
    (state, match, start, end) => {
      const from = start + match[1]!.length;
      const to = from + match[2]!.length;
      // Several characters can come at once; the words have to be in the document already.
      if (to > end || state.doc.rangeHasMark(start, from, marks.code)) return null;
      const mark = markOf(match);
      return state.tr.addMark(from, to, mark).delete(to, end).delete(start, from).removeStoredMark(mark);
    },
    { inCodeMark: false },
  );
}

const task = new InputRule(/^\[([ xX]?)\] $/, (state, match, start, end) => {
  const $start = state.doc.resolve(start);
  if ($start.parent.type !== nodes.paragraph) return null;
  const attrs = { checked: /x/i.test(match[1]!) };
  const tr = state.tr.delete(start, end);
  if ($start.node(-1).type === nodes.item && $start.index(-1) === 0)
    return tr.setNodeMarkup($start.before(-1), null, attrs);
  return tr.wrap(tr.doc.resolve(start).blockRange()!, [{ type: nodes.bulletList }, { type: nodes.item, attrs }]);
});

const rule = new InputRule(/^---$/, (state, _, start, end) => {
  const { parent } = state.doc.resolve(start);
  const isAlone = parent.type === nodes.paragraph && parent.content.size === end - start;
  return isAlone ? placeBlock(state.tr.delete(start, end), nodes.rule.create()) : null;
});

/** "1. " at the start of a heading is its number, not a list. */
function inParagraph(rule: InputRule): InputRule {
  const { match, handler } = rule as InputRule & {
    match: RegExp;
    handler: Exclude<ConstructorParameters<typeof InputRule>[1], string>;
  };
  return new InputRule(match, (state, ...rest) =>
    state.selection.$from.parent.type === nodes.paragraph ? handler(state, ...rest) : null,
  );
}

export const shortcuts = inputRules({
  rules: [
    textblockTypeInputRule(/^(#{1,6}) $/, nodes.heading, (match) => ({ level: match[1]!.length })),
    textblockTypeInputRule(/^```([\w+#-]*) $/, nodes.codeBlock, (match) => ({ info: match[1] })),
    inParagraph(wrappingInputRule(/^> $/, nodes.quote, null, () => false)),
    inParagraph(wrappingInputRule(/^[-+*] $/, nodes.bulletList)),
    inParagraph(wrappingInputRule(/^(\d{1,9})[.)] $/, nodes.orderedList, (match) => ({ start: Number(match[1]) }))),
    task,
    rule,
    markRule(/(?<![`\\])(`)([^`]+)`$/, () => marks.code.create()),
    markRule(/(?<![*\\`])(\*\*)([^\s*](?:[^*]*[^\s*])?)\*\*$/, () => marks.bold.create()),
    markRule(/(?<![\p{L}\p{N}_\\`])(__)([^\s_](?:[^_]*[^\s_])?)__$/u, () => marks.bold.create()),
    markRule(/(?<![\p{L}\p{N}*\\`])(\*)([^\s*](?:[^*]*[^\s*])?)\*$/u, () => marks.italic.create()),
    markRule(/(?<![\p{L}\p{N}_\\`])(_)([^\s_](?:[^_]*[^\s_])?)_$/u, () => marks.italic.create()),
    markRule(/(?<![~\\`])(~~)([^\s~](?:[^~]*[^\s~])?)~~$/, () => marks.strike.create()),
    markRule(/(?<![!\\])(\[)([^[\]]+)\]\(([^\s()]+)\)$/, (match) => marks.link.create({ href: match[3] })),
  ],
});
