// A review's way from document to document: through a run, or on to whatever else waits in the folder.
import { useCallback, useEffect, useState } from "react";
import type { Opening, ReviewStart } from "../../api/address";
import { useOpenDocument } from "../../session/open";
import { useRun, waitingIn } from "../../session/runs";
import { useApi } from "../../ui/services";
import { useLatest } from "../../ui/useLatest";
import { nextInRun, onwardInFolder, previousInRun, type Onward } from "./onward";

export interface Navigation {
  /** The document was opened for a review. */
  review?: ReviewStart;
  onOpen(opening: Opening): void;
  onBack(): void;
  mayLeave(): Promise<boolean>;
}

export function useOnward({ review, onOpen, mayLeave }: Navigation) {
  const api = useApi();
  const { folder, id, root } = useOpenDocument();
  const { run, failure, fetcher } = useRun(folder, review?.run);
  const [onward, setOnward] = useState<Onward | null>(null);
  const latest = useLatest({ root, review, onOpen, mayLeave });

  useEffect(() => (fetcher ? api.listEvents.listen({ documents: fetcher.load }) : undefined), [api, fetcher]);

  async function go(to: Opening) {
    const { root, onOpen, mayLeave } = latest.current;
    if ((await mayLeave()) && root?.isConnected) onOpen(to);
  }

  /** Goes to the run's next or previous stop. False if there is none. */
  async function step(direction: "next" | "previous"): Promise<boolean> {
    await fetcher?.load();
    const now = fetcher?.snapshot().answer;
    if (!now || latest.current.review?.run !== now.id) return false;
    const stop = (direction === "next" ? nextInRun : previousInRun)(now, id);
    if (stop) await go({ folder, id: stop.id, review: { run: now.id, at: direction === "next" ? undefined : "last" } });
    return stop !== undefined;
  }

  /** Looks for what else waits in the folder, and offers it. Undefined if that could not be found out. */
  const lookOnward = useCallback(async (): Promise<Onward | null | undefined> => {
    const listed = await api
      .folder(folder)
      .documents()
      .catch(() => undefined);
    const found = listed && onwardInFolder(folder, listed.documents, id);
    setOnward(found ?? null);
    return found;
  }, [api, folder, id]);

  const isRunDone = run !== null && waitingIn(run.documents) === 0 && !nextInRun(run, id);
  useEffect(() => (isRunDone ? void lookOnward() : setOnward(null)), [isRunDone, lookOnward]);

  return { run, failure, onward, go, step, lookOnward, forgetOnward: () => setOnward(null) };
}
