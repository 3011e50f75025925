// How many of a call's changes still wait for review. The cards hold no stream: the panel tells them when to ask again.
import { useEffect, useState } from "react";
import type { Api } from "../../api/routes";
import type { Changes } from "../../api/wire";
import { Fetcher } from "../../lib/Fetcher";
import { useOpenDocument } from "../../session/open";
import { useApi } from "../../ui/services";
import { leftChanges, type Details } from "./outcome";

/** All cards of one document share a request. */
const shared = new WeakMap<Api, Map<string, Fetcher<Changes>>>();

function fetchersOf(api: Api) {
  const fetchers = shared.get(api) ?? new Map<string, Fetcher<Changes>>();
  shared.set(api, fetchers);
  return fetchers;
}

export function useUnreviewed(details: Details): number {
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
      setCount(failure || !answer ? 0 : answer.changes.filter((change) => change.revision === revision).length);
    });
    void fetcher.load();
    // The review may have gone on in another tab.
    addEventListener("focus", fetcher.load);
    return () => {
      stop();
      removeEventListener("focus", fetcher.load);
    };
  }, [api, folder, id, revision, wanted]);

  return count;
}

/** Drawn inside the panel's open document. */
export function ReportReview() {
  const api = useApi();
  const { folder, id, api: routes } = useOpenDocument();
  useEffect(() => {
    const refetch = () => void fetchersOf(api).get(`${folder}/${id}`)?.load();
    return routes.events.listen({ changes: refetch, revision: refetch });
  }, [api, folder, id, routes]);
  return null;
}
