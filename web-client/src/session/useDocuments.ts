import { useEffect, useMemo, useSyncExternalStore } from "react";
import { Fetcher } from "../lib/Fetcher";
import { useApi } from "../ui/services";

/** Every save changes the list, so a long one is fetched again less often: each second, or each 6 for 10,000 documents. */
const refetchGapMs = (documents: number) => 1000 + documents / 2;

/** A folder's documents, kept up to date. */
export function useDocuments(folder: string) {
  const api = useApi();
  const fetcher = useMemo(() => new Fetcher(api.folder(folder).documents), [api, folder]);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let [heard, fetchedAt] = ["", Date.now()];
    function load() {
      [timer, fetchedAt] = [undefined, Date.now()];
      void fetcher.load();
    }
    load();
    const stop = api.listEvents.listen({
      documents({ version }) {
        const { answer, failure } = fetcher.snapshot();
        if (version === heard && !failure) return;
        heard = version;
        timer ??= setTimeout(load, fetchedAt + refetchGapMs(answer?.documents.length ?? 0) - Date.now());
      },
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [api, fetcher]);

  return { ...useSyncExternalStore(fetcher.changed.on, fetcher.snapshot), reload: fetcher.load };
}
