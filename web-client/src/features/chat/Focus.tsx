// Tells the chat's agent which document is open beside it, and which words are selected.
import { useEffect, useRef } from "react";
import type { Api } from "../../api/routes";
import { useOpenDocument } from "../../session/open";
import { useApi } from "../../ui/services";
import { useLatest } from "../../ui/useLatest";

/** Less than it takes to select words and then send a message. */
const SETTLED_MS = 200;

const queues = new WeakMap<Api, Promise<unknown>>();

/** One request at a time, or one document's closing could overtake the next one's opening. */
function inOrder(api: Api, request: () => Promise<unknown>) {
  // Without a report the agent only knows less.
  queues.set(
    api,
    (queues.get(api) ?? Promise.resolve()).then(request).catch(() => {}),
  );
}

/** Drawn inside the panel's open document. `onReported` must keep its identity. */
export function ReportFocus({ chat, onReported }: { chat: string; onReported(): void }) {
  const api = useApi();
  const open = useOpenDocument();
  const { id, api: routes, onEditorUpdate, saved, unsaved, view } = open;
  const latest = useLatest(open);

  useEffect(() => {
    const close = () => inOrder(api, () => api.chat(chat).blur().then(onReported));
    addEventListener("pagehide", close);
    return () => {
      removeEventListener("pagehide", close);
      close();
    };
  }, [api, chat, id, onReported]);

  // The server maps a selection through later revisions, so a save alone is not reported.
  const reported = useRef<string | null>(null);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function report() {
      const { view, saved, unsaved } = latest.current;
      // Offsets in a text that is not saved yet would name other words.
      const { start, end } = view && !unsaved ? view.selection() : { start: 0, end: 0 };
      const selected = start < end ? { start, end } : {};
      const key = JSON.stringify(selected);
      if (key === reported.current) return;
      reported.current = key;
      inOrder(api, () =>
        api
          .chat(chat)
          .focus({ id, revision: saved.revision, ...selected })
          .then(onReported),
      );
    }
    function reportSoon() {
      clearTimeout(timer);
      timer = setTimeout(report, SETTLED_MS);
    }
    /** The server was restarted, or another tab has reported meanwhile. */
    function reportAgain() {
      reported.current = null;
      report();
    }
    report();
    const listening = new AbortController();
    addEventListener("focus", reportAgain, listening);
    view?.dom.addEventListener("blur", report, listening);
    const stops = [onEditorUpdate(reportSoon), routes.events.listen({ open: reportAgain })];
    return () => {
      clearTimeout(timer);
      listening.abort();
      stops.forEach((stop) => stop());
    };
  }, [api, chat, id, latest, onEditorUpdate, onReported, routes, saved, unsaved, view]);

  return null;
}
