// How many of a call's changes still wait for review. The cards hold no stream: the panel tells them when to ask again.
import { useEffect, useState } from "react";
import type { Api } from "../../api/routes";
import type { Changes, Run } from "../../api/wire";
import { Fetcher } from "../../lib/Fetcher";
import { useOpenDocument } from "../../session/open";
import { refetchRunsWith } from "../../session/runs";
import { useApi } from "../../ui/services";
import { leftChanges, type Details } from "./outcome";

/** All cards of one document share a request. */
const shared = new WeakMap<Api, Map<string, Fetcher<Changes>>>();

function fetchersOf(api: Api) {
  const fetchers = shared.get(api) ?? new Map<string, Fetcher<Changes>>();
  shared.set(api, fetchers);
  return fetchers;
}

/** Asks again whenever the call's `run` was fetched, as after its undo. */
export function useUnreviewed(details: Details, run: Run | null): number {
  const api = useApi();
  const { folder, id, revision } = details;
  const wanted = leftChanges(details);
  const [count, setCount] = useState(0);

  useEffect(() => {
    if (!wanted) return;
    const fetcher = fetchersOf(api).get(`${folder}/${id}`) ?? new Fetcher(api.document(folder, id).changes);
    fetchersOf(api).set(`${folder}/${id}`, fetcher);
    const stop = fetcher.changed.on(() => {
      const { answer, failure } = fetcher.snapshot();
      const own = failure || !answer ? [] : answer.changes.filter((change) => change.revision === revision);
      setCount(new Set(own.map(({ id, group }) => group ?? id)).size);
    });
    void fetcher.load();
    // The review may have gone on in another tab.
    addEventListener("focus", fetcher.load);
    return () => {
      stop();
      removeEventListener("focus", fetcher.load);
    };
  }, [api, folder, id, revision, run, wanted]);

  return count;
}

/** Drawn inside the panel's open document. */
export function ReportReview() {
  const api = useApi();
  const { folder, id, api: routes } = useOpenDocument();
  useEffect(() => {
    function refetch() {
      void fetchersOf(api).get(`${folder}/${id}`)?.load();
      refetchRunsWith(api, id);
    }
    return routes.events.listen({ changes: refetch, revision: refetch });
  }, [api, folder, id, routes]);
  return null;
}
