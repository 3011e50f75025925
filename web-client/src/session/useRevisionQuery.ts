import { useCallback, useEffect, useRef, useState } from "react";
import { backoffMs } from "../api/retry";
import { useOpenDocument } from "./open";

interface RevisionAnswer<Answer> {
  answer: Answer;
  /** The text that the answer's offsets count in. */
  text: string;
}

/**
 * Fetches data about the saved revision, and again for each new one. An answer for another revision is dropped, since
 * the page is about to load that revision. While `ask` is null nothing is asked or kept.
 */
export function useRevisionQuery<Answer extends { revision: number }>(ask: (() => Promise<Answer>) | null) {
  const { saved, deleted } = useOpenDocument();
  const [known, setKnown] = useState<RevisionAnswer<Answer> | null>(null);
  const [failure, setFailure] = useState<unknown>(null);
  const [round, setRound] = useState(0);
  const failures = useRef(0);
  const refetch = useCallback(() => setRound((count) => count + 1), []);
  const asked = deleted ? null : ask;

  useEffect(() => {
    if (!asked) return;
    let wanted = true;
    let retry: ReturnType<typeof setTimeout> | undefined;
    asked().then(
      (answer) => {
        if (!wanted) return;
        failures.current = 0;
        setFailure(null);
        if (answer.revision === saved.revision) setKnown({ answer, text: saved.text });
      },
      (error: unknown) => {
        if (!wanted) return;
        setFailure(error);
        retry = setTimeout(refetch, backoffMs(failures.current++));
      },
    );
    return () => {
      wanted = false;
      clearTimeout(retry);
    };
  }, [asked, saved, round, refetch]);

  return { known: asked ? known : null, failure: asked ? failure : null, refetch };
}
