import { useEffect, useState } from "react";
import { activityIn, addressIn, PAGE_PATH, pathTo, pathToActivity, type Opening } from "../api/address";
import { Activity } from "../features/activity/Activity";
import { OtherAgents } from "../features/agents/OtherAgents";
import { FolderList } from "../features/list/FolderList";
import { QuickOpen } from "../features/quick-open/QuickOpen";
import { Search } from "../features/search/Search";
import { usePortal } from "../ui/services";
import { preload } from "./load";
import { Project } from "./Project";

const noLocation = () => undefined;

/** The list, or the document or the Activity that the address names. */
export function DocumentsPage() {
  const portal = usePortal();
  const useLocation = portal.useLocation ?? noLocation;
  const search = useLocation()?.search;
  const [{ opening, from }, setShown] = useState<{ opening: Opening | null; from?: string }>(() => ({
    opening: addressIn(location.search),
  }));

  const [activity, setActivity] = useState(() => activityIn(location.search));

  useEffect(() => {
    const follow = () => {
      if (location.pathname !== PAGE_PATH) return;
      setActivity(activityIn(location.search));
      const next = addressIn(location.search);
      setShown((old) => (pathTo(old.opening) === pathTo(next) ? old : { opening: next, from: old.opening?.id }));
    };
    follow();
    const listening = new AbortController();
    window.addEventListener("popstate", follow, listening);
    // An earlier portal tells nobody when its sidebar's link changes only the query.
    document.addEventListener("click", () => setTimeout(follow), listening);
    return () => listening.abort();
  }, [search]);

  useEffect(preload, []);

  function show(next: Opening | null) {
    setShown({ opening: next, from: opening?.id });
    setActivity(undefined);
    portal.navigate(pathTo(next));
  }

  function showActivity(folder: string) {
    setShown({ opening: null });
    setActivity(folder);
    portal.navigate(pathToActivity(folder));
  }

  return (
    <>
      {opening ? (
        <Project {...opening} onBack={() => show(null)} onOpen={show} onActivity={showActivity} />
      ) : activity ? (
        <Activity key={activity} folder={activity} onOpen={show} onBack={() => show(null)} />
      ) : (
        <FolderList foot={OtherAgents} search={Search} from={from} onOpen={show} onActivity={showActivity} />
      )}
      <QuickOpen current={opening} onOpen={show} />
    </>
  );
}
