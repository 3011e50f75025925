// Asks the editor for the visible text of each hunk.
import type { Hunk, Stretch } from "../api/wire";
import { loadEditor } from "../editor/load";
import { differenceOf, wordsOf, type Difference } from "./differences";

/** The words that each stretch of `markdown` shows. A text that the editor cannot show is read as it is written. */
async function wordsShown(markdown: string, stretches: readonly Stretch[]): Promise<string[]> {
  try {
    const { createEditor } = await loadEditor();
    const reader = createEditor(document.createElement("div"), { markdown, label: "", readOnly: true });
    const words = stretches.map((stretch) => wordsOf(stretch, (range) => reader.visibleText(range)));
    reader.destroy();
    return words;
  } catch {
    return stretches.map(({ text }) => text);
  }
}

export async function readDifferences(earlier: string, later: string, hunks: readonly Hunk[]): Promise<Difference[]> {
  const removed = await wordsShown(
    earlier,
    hunks.map(({ before }) => before),
  );
  const inserted = await wordsShown(
    later,
    hunks.map(({ after }) => after),
  );
  return hunks.map((hunk, index) => differenceOf(hunk, earlier, removed[index]!, inserted[index]!));
}
