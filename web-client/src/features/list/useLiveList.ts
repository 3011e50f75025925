import { useEffect, useMemo, useRef, useSyncExternalStore } from "react";
import { backoffMs } from "../../api/retry";
import type { Gone } from "../../api/wire";
import { Fetcher } from "../../lib/Fetcher";
import { scanDrafts } from "../../session/saving/drafts";
import { useApi, useUnsent } from "../../ui/services";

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
  const { list, gone, reload } = useMemo(() => {
    const list = new Fetcher(fetchList);
    const gone = new Fetcher(() => api.gone(list.snapshot().answer?.folder?.id));
    async function reload() {
      await list.load();
      if (!list.snapshot().failure) await gone.load();
    }
    return { list, gone, reload };
  }, [api, fetchList]);
  const listed = useSyncExternalStore(list.changed.on, list.snapshot);
  const listedGone = useSyncExternalStore(gone.changed.on, gone.snapshot);

  useEffect(() => {
    void reload();
    return api.listEvents.listen({
      documents: ({ version }) =>
        void list.settled().then(() => (version === list.snapshot().answer?.version ? undefined : reload())),
    });
  }, [api, list, reload]);

  const unsent = useUnsent();
  useEffect(() => void scanDrafts(api, unsent), [api, unsent]);

  const error = listed.failure ?? listedGone.failure;
  const failures = useRef(0);
  useEffect(() => {
    if (!error) return void (failures.current = 0);
    const timer = setTimeout(reload, backoffMs(failures.current++));
    return () => clearTimeout(timer);
  }, [error, reload]);

  return { list: listed.answer ?? undefined, gone: listedGone.answer?.documents ?? [], error, reload };
}
