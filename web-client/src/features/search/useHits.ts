import { useEffect, useState } from "react";
import type { Found } from "../../api/wire";
import { useApi } from "../../ui/services";

/** Short enough to feel immediate, long enough that a fast typist asks once a word. */
const TYPING_MS = 120;

type Outcome = { query: string; found: Found } | { query: string; failure: unknown };

/** The last answer stays until the next one comes, so the list does not blink. It follows changes to the documents. */
export function useHits(query: string, folder: string | undefined) {
  const api = useApi();
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const [round, setRound] = useState(0);
  const refetch = () => setRound((count) => count + 1);

  useEffect(() => api.listEvents.listen({ documents: refetch }), [api]);

  useEffect(() => {
    const asking = new AbortController();
    const timer = setTimeout(() => {
      api.find(query, folder, asking.signal).then(
        (found) => asking.signal.aborted || setOutcome({ query, found }),
        (failure: unknown) => asking.signal.aborted || setOutcome({ query, failure }),
      );
    }, TYPING_MS);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [api, query, folder, round]);

  return { outcome, refetch };
}
