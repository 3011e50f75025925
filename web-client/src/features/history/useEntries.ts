import { useEffect, useState } from "react";
import { useOpenDocument } from "../../session/open";
import { oldestOf, type Entry } from "./entries";
import { fetchEntries, PAGE, type Known } from "./paging";

/** The newest entries, newest first, and enough older ones to reach the revision `needed`. */
export function useEntries(needed: number | undefined) {
  const { api, saved } = useOpenDocument();
  // In a conflict the text on the page stays behind the document, and the history must not.
  const [heard, setHeard] = useState(0);
  const newest = Math.max(saved.revision, heard);
  const [floor, setFloor] = useState(newest - PAGE + 1);
  if (needed !== undefined && needed < floor) setFloor(needed);
  const [entries, setEntries] = useState<Entry[] | null>(null);
  const [failure, setFailure] = useState<unknown>(null);
  const [tries, setTries] = useState(0);
  const [known] = useState<Known>(new Map());

  useEffect(() => {
    const hear = ({ revision }: { revision: number }) => setHeard((earlier) => Math.max(earlier, revision));
    api.history({ limit: 1 }).then(hear, setFailure);
    return api.events.listen({ revision: hear });
  }, [api]);

  useEffect(() => {
    let wanted = true;
    fetchEntries(api.history, known, newest, floor).then(
      (fetched) => {
        if (!wanted) return;
        setEntries(fetched);
        setFailure(null);
      },
      (error: unknown) => wanted && setFailure(error),
    );
    return () => {
      wanted = false;
    };
  }, [api, known, newest, floor, tries]);

  const last = entries?.at(-1);
  const reached = last ? oldestOf(last).revision : 1;
  return {
    entries,
    newest,
    failure,
    retry: () => setTries(tries + 1),
    showOlder: reached > 1 ? () => setFloor(reached - PAGE) : null,
  };
}
