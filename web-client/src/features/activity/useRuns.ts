import { useEffect, useMemo, useSyncExternalStore } from "react";
import type { Run } from "../../api/wire";
import { Fetcher } from "../../lib/Fetcher";
import { useApi } from "../../ui/services";

const PAGE = 30;

/** A folder's newest runs, kept up to date. `showMore` adds a page of earlier ones. */
export function useRuns(folder: string) {
  const api = useApi();
  const { fetcher, showMore } = useMemo(() => {
    let pages = 1;
    const fetcher = new Fetcher(async () => {
      const runs: Run[] = [];
      for (let page = 1; ; page++) {
        const answer = await api.folder(folder).runs({ before: runs.at(-1)?.id, limit: PAGE });
        runs.push(...answer.runs);
        if (page >= pages || !answer.more) return { runs, more: answer.more };
      }
    });
    function showMore() {
      pages++;
      void fetcher.load();
    }
    return { fetcher, showMore };
  }, [api, folder]);

  useEffect(() => {
    void fetcher.load();
    return api.listEvents.listen({ documents: fetcher.load });
  }, [api, fetcher]);

  return { ...useSyncExternalStore(fetcher.changed.on, fetcher.snapshot), reload: fetcher.load, showMore };
}
