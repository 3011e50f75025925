import { useEffect, useState } from "react";
import { loadEditor } from "../document/loadEditor";
import type { Hunk } from "../wire";
import { differenceOf, withoutChanges, type Difference, type Words } from "./differences";
import type { Waiting } from "./useChanges";

/** Reads hunks as a reader sees them. A text that the editor cannot show is read as it is written. */
export async function readDifferences(earlier: string, later: string, hunks: readonly Hunk[]): Promise<Difference[]> {
  const wordsOf = (text: string): Promise<Words> =>
    loadEditor()
      .then((editor) => editor.wordsOf(text))
      .catch(() => (range) => text.slice(range.start, range.end));
  const [before, after] = await Promise.all([wordsOf(earlier), wordsOf(later)]);
  return hunks.map((hunk) => differenceOf(hunk, earlier, before, after));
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
