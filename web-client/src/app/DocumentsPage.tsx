import { useEffect, useState } from "react";
import { addressIn, PAGE_PATH, pathTo, type Opening } from "../api/address";
import { FolderList } from "../features/list/FolderList";
import { QuickOpen } from "../features/quick-open/QuickOpen";
import { Search } from "../features/search/Search";
import { usePortal } from "../ui/services";
import { preload } from "./load";
import { Project } from "./Project";

const noLocation = () => undefined;

/** The list, or the document that the address names. */
export function DocumentsPage() {
  const portal = usePortal();
  const useLocation = portal.useLocation ?? noLocation;
  const search = useLocation()?.search;
  const [{ opening, from }, setShown] = useState<{ opening: Opening | null; from?: string }>(() => ({
    opening: addressIn(location.search),
  }));

  useEffect(() => {
    const follow = () => {
      if (location.pathname !== PAGE_PATH) return;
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
    portal.navigate(pathTo(next));
  }

  return (
    <>
      {opening ? (
        <Project {...opening} onBack={() => show(null)} onOpen={show} />
      ) : (
        <FolderList search={Search} from={from} onOpen={show} />
      )}
      <QuickOpen current={opening} onOpen={show} />
    </>
  );
}
