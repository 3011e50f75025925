/**
 * A wrapped line's break shows as a space, so a comparison cannot tell on which
 * side of it words were typed or deleted. These rules keep each word on its line.
 */
import type { Hunk } from "../diff";

export interface Wrapping {
  /** Whether the file has a line break at this place of the earlier text. */
  breaksAt(index: number): boolean;
  /** Whether the space at this place of the later text was typed in front of another. */
  isTyped(index: number): boolean;
}

/** Moves each insertion and deletion to the left, where that shows the same and suits the lines better. */
export function keepOnTheirLines(hunks: Hunk[], before: string, after: string, wrapping: Wrapping): Hunk[] {
  return hunks.map((hunk, index) => {
    const { from, to, start, end } = hunk;
    const room = from - (hunks[index - 1]?.to ?? 0);
    const step =
      from === to
        ? towardsTyping(hunk, room, after, wrapping)
        : start === end
          ? sparingBreaks(hunk, room, before, wrapping)
          : 0;
    return { from: from - step, to: to - step, start: start - step, end: end - step };
  });
}

function towardsTyping({ start, end }: Hunk, room: number, text: string, { isTyped }: Wrapping): number {
  for (let step = 1; step <= room && text[start - step] === text[end - step]; step++)
    if (isTyped(start - step)) return step;
  return 0;
}

function sparingBreaks({ from, to }: Hunk, room: number, text: string, { breaksAt }: Wrapping): number {
  let [best, mostSpared, spared] = [0, 0, 0];
  for (let step = 1; step <= room && text[from - step] === text[to - step]; step++) {
    spared += Number(breaksAt(to - step)) - Number(breaksAt(from - step));
    if (spared > mostSpared) [best, mostSpared] = [step, spared];
  }
  return best;
}
