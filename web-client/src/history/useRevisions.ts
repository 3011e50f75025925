import { useEffect, useRef, useState } from "react";
import type { DocumentApi } from "../api";
import { useOpenDocument } from "../document/open";
import type { Rev } from "../wire";

const PAGE = 50;

/** Revisions never change, so only those from `newest` down to `oldest` that are not `known` are asked for. */
async function fill(api: DocumentApi, known: readonly Rev[], newest: number, oldest: number): Promise<Rev[]> {
  const byNumber = new Map(known.map((rev) => [rev.revision, rev]));
  for (let number = newest; number >= oldest; number--) {
    if (byNumber.has(number)) continue;
    let missing = 1;
    while (number - missing >= oldest && !byNumber.has(number - missing)) missing++;
    const { revisions } = await api.history({ before: number + 1, limit: missing, sizes: 1 });
    if (revisions.length === 0) break;
    for (const rev of revisions) byNumber.set(rev.revision, rev);
  }
  return [...byNumber.values()].sort((a, b) => b.revision - a.revision);
}

/** The newest revisions, newest first, and enough older ones to reach `needed`. */
export function useRevisions(needed: number | undefined) {
  const { api, saved } = useOpenDocument();
  // In a conflict the text on the page stays behind the document, and the history must not.
  const [heard, setHeard] = useState(0);
  const newest = Math.max(saved.revision, heard);
  const [floor, setFloor] = useState(newest - PAGE + 1);
  const oldest = Math.max(1, Math.min(floor, needed ?? floor));
  const [revisions, setRevisions] = useState<Rev[] | null>(null);
  const [failure, setFailure] = useState<unknown>(null);
  const [tries, setTries] = useState(0);
  const known = useRef<Rev[]>([]);

  useEffect(() => {
    const hear = ({ revision }: { revision: number }) => setHeard((earlier) => Math.max(earlier, revision));
    api.history({ limit: 1 }).then(hear, setFailure);
    return api.events.listen({ revision: hear });
  }, [api]);

  useEffect(() => {
    let wanted = true;
    fill(api, known.current, newest, oldest).then(
      (filled) => {
        if (!wanted) return;
        known.current = filled;
        setRevisions(filled);
        setFailure(null);
      },
      (error: unknown) => wanted && setFailure(error),
    );
    return () => {
      wanted = false;
    };
  }, [api, newest, oldest, tries]);

  const reached = revisions?.at(-1)?.revision ?? 1;
  return {
    revisions,
    newest,
    failure,
    retry: () => setTries(tries + 1),
    showOlder: reached > 1 ? () => setFloor(reached - PAGE) : null,
  };
}
