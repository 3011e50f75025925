import { useEffect, useRef } from "react";
import type { OpenDocument } from "../session/open";
import { isSameDocument, readVisits, recordVisit } from "../session/visits";
import { usePortal } from "../ui/services";

const SETTLED_MS = 500;

/** Remembers where the person is in a document, and with `restore` opens it there. */
export function useLastPlace({ folder, id, view, scroller, covered, onEditorUpdate }: OpenDocument, restore: boolean) {
  const { local } = usePortal().ui.storage;
  const opened = useRef(false);

  useEffect(() => {
    if (!view || !scroller || covered) return;
    const topLine = () => scroller.getBoundingClientRect().top + 8;
    if (!opened.current) {
      opened.current = true;
      const last = readVisits(local).find((visit) => isSameDocument(visit, { folder, id }));
      recordVisit(local, last ?? { folder, id });
      if (restore && last?.caret) view.select({ start: last.caret, end: last.caret });
      if (restore && last?.top) view.scrollOffsetTo(last.top, topLine());
    }

    let timer: ReturnType<typeof setTimeout> | undefined;
    function record() {
      if (!timer) return;
      clearTimeout(timer);
      timer = undefined;
      const top = scroller!.scrollTop > 0 ? view!.offsetAt(topLine()) : undefined;
      recordVisit(local, { folder, id, top, caret: view!.selection().end });
    }
    function recordSoon() {
      clearTimeout(timer);
      timer = setTimeout(record, SETTLED_MS);
    }
    const listening = new AbortController();
    scroller.addEventListener("scroll", recordSoon, { passive: true, signal: listening.signal });
    // By the time this unmounts, the text is out of the page and cannot be measured.
    for (const type of ["pointerdown", "popstate", "pagehide"])
      addEventListener(type, record, { capture: true, signal: listening.signal });
    const stopUpdates = onEditorUpdate(recordSoon);
    return () => {
      clearTimeout(timer);
      listening.abort();
      stopUpdates();
    };
  }, [folder, id, view, scroller, covered, onEditorUpdate, restore, local]);
}
