import { useCallback, useEffect, useRef, useState } from "react";
import { useApi } from "../context";
import { retryWait } from "../streams";
import type { Gone } from "../wire";

export interface LiveList<Answer> {
  /** The last answer, which stays while a newer one cannot be fetched. */
  list?: Answer;
  gone: Gone[];
  error?: unknown;
  reload(): Promise<void>;
}

/** Fetches a list, and again whenever the stream says that it changed. `fetchList` must keep its identity. */
export function useLiveList<Answer extends { version?: string; folder?: { id: string } }>(
  fetchList: () => Promise<Answer>,
): LiveList<Answer> {
  const api = useApi();
  const [state, setState] = useState<Omit<LiveList<Answer>, "reload">>({ gone: [] });
  const load = useRef(async () => {});

  useEffect(() => {
    let stopped = false;
    let failures = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let shownVersion: string | undefined;
    let queue = Promise.resolve();
    let queued = false;

    async function fetchOnce() {
      clearTimeout(timer);
      try {
        const list = await fetchList();
        if (stopped) return;
        shownVersion = list.version;
        setState(({ gone }) => ({ list, gone }));
        const { documents } = await api.gone(list.folder?.id);
        if (!stopped) setState({ list, gone: documents });
        failures = 0;
      } catch (error) {
        if (stopped) return;
        setState((old) => ({ ...old, error }));
        timer = setTimeout(load.current, retryWait(failures++));
      }
    }

    // One request at a time, and at most one waiting behind it.
    let neededUnless: string | null = null;
    function enqueue(version: string | null) {
      neededUnless = queued && neededUnless === null ? null : version;
      if (queued) return queue;
      queued = true;
      return (queue = queue.then(() => {
        queued = false;
        if (!stopped && neededUnless !== shownVersion) return fetchOnce();
      }));
    }

    load.current = () => enqueue(null);
    void load.current();
    const stop = api.listEvents.listen({ documents: ({ version }) => void enqueue(version) });
    return () => {
      stopped = true;
      clearTimeout(timer);
      stop();
    };
  }, [api, fetchList]);

  return { ...state, reload: useCallback(() => load.current(), []) };
}
