import { useEffect, useState } from "react";
import { withoutChanges, type Difference } from "../../redline/differences";
import { readDifferences } from "../../redline/reading";
import type { Waiting } from "./useChanges";

/** By change id. An id holds while its words do, so the texts are parsed for new changes and not for every save. */
export function useDifferences(waiting: Waiting | null): ReadonlyMap<string, Difference> {
  const [differences, setDifferences] = useState<ReadonlyMap<string, Difference>>(new Map());
  useEffect(() => {
    // A change of format reads the same before and after, and can have thousands of parts.
    const changes = waiting?.changes.filter(({ kind }) => kind !== "format") ?? [];
    if (!waiting || changes.every((change) => differences.has(change.id))) return;
    let wanted = true;
    const { earlier, hunks } = withoutChanges(waiting.text, changes);
    void readDifferences(earlier, waiting.text, hunks).then((read) => {
      if (wanted) setDifferences(new Map(changes.map((change, index) => [change.id, read[index]!])));
    });
    return () => {
      wanted = false;
    };
  }, [waiting, differences]);
  return differences;
}
