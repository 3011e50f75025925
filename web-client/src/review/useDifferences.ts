import { useEffect, useState } from "react";
import { loadEditor } from "../document/loadEditor";
import type { Hunk, Stretch } from "../wire";
import { differenceOf, withoutChanges, wordsOf, type Difference } from "./differences";
import type { Waiting } from "./useChanges";

/** The words that each stretch of `markdown` shows. A text that the editor cannot show is read as it is written. */
async function wordsIn(markdown: string, stretches: readonly Stretch[]): Promise<string[]> {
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
  const removed = await wordsIn(
    earlier,
    hunks.map(({ before }) => before),
  );
  const inserted = await wordsIn(
    later,
    hunks.map(({ after }) => after),
  );
  return hunks.map((hunk, index) => differenceOf(hunk, earlier, removed[index]!, inserted[index]!));
}

/** By change id. An id holds while its words do, so the texts are parsed for new changes and not for every save. */
export function useDifferences(waiting: Waiting | null): ReadonlyMap<string, Difference> {
  const [differences, setDifferences] = useState<ReadonlyMap<string, Difference>>(new Map());
  useEffect(() => {
    if (!waiting || waiting.changes.every((change) => differences.has(change.id))) return;
    let wanted = true;
    const { earlier, hunks } = withoutChanges(waiting.text, waiting.changes);
    void readDifferences(earlier, waiting.text, hunks).then((read) => {
      if (wanted) setDifferences(new Map(waiting.changes.map((change, index) => [change.id, read[index]!])));
    });
    return () => {
      wanted = false;
    };
  }, [waiting, differences]);
  return differences;
}
