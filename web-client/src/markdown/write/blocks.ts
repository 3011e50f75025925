/** Writes a block by copying what is unchanged and going into what is not. */
import { blockSyntaxOf, RewriteLevel, type WriteContext } from "../model/construct";
import { isUnclosed, linesOf } from "../model/lines";
import { isBlank } from "../model/schema";
import type { Draft, Line, Span } from "../model/source";
import { childrenOf } from "./draft";
import { lastPassed, writeGap } from "./gaps";

/** Whether the block is written as if it were new, without the indent and the other habits of its source. */
export const dropsSpelling = (draft: Draft, { level }: WriteContext) =>
  level >= (draft.unchanged ? RewriteLevel.All : RewriteLevel.Changed);

function endsUnclosed(span: Span): boolean {
  return isUnclosed(span) || (span.children.length > 0 && endsUnclosed(span.children.at(-1)!));
}

export function canCopy(draft: Draft, context: WriteContext): boolean {
  return (
    draft.unchanged &&
    !dropsSpelling(draft, context) &&
    !(context.level >= RewriteLevel.Separate && endsUnclosed(draft.origin!))
  );
}

export function writeBlock(draft: Draft, context: WriteContext): Line[] {
  return canCopy(draft, context) ? linesOf(draft.origin!) : blockSyntaxOf(draft.node).write(draft, context);
}

/** A container's children with the gaps between them. */
export function writeChildren(
  draft: Draft,
  context: WriteContext,
  write: (child: Draft, index: number) => Line[],
): Line[] {
  const parent = draft.origin;
  const tight = context.tight ?? false;
  const parts: Line[][] = [];
  let passed = -1;
  let before: Draft | undefined;
  [...childrenOf(draft).filter((child) => !isBlank(child.node)), undefined].forEach((after, index) => {
    const padded =
      context.level >= RewriteLevel.All ||
      (context.level >= RewriteLevel.Separate && !(before?.unchanged && after?.unchanged));
    parts.push(writeGap({ parent, passed, before, after, tight }, padded));
    if (!after) return;
    parts.push(write(after, index));
    passed = lastPassed(parent, passed, after);
    before = after;
  });
  const lines = parts.flat();
  return lines.length ? lines : [{ text: "", source: parent && linesOf(parent)[0]!.source }];
}
