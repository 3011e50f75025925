// Connects a saver to the document's stream, to the page's lifecycle events and to the toasts.
import { useEffect, useSyncExternalStore } from "react";
import type { DocumentApi } from "../api/routes";
import { useTexts, type Texts } from "../ui/texts";
import { useLatest } from "../ui/useLatest";
import type { OpenDocument } from "./open";
import type { Saver } from "./saving/Saver";
import type { Notice } from "./saving/state";
import { ownMoves } from "./useMove";

function describe({ t }: Texts, notice: Notice): string {
  if (notice.of === "rename") return t("This document was renamed to {name}.", notice);
  if (notice.of === "recreation")
    return t("This document's file had been deleted or renamed. It was made again from your text.");
  const { revision } = notice;
  const change =
    notice.author === "agent"
      ? t("The agent changed this document. It is now at revision {revision}.", { revision })
      : t("This document was changed from elsewhere. It is now at revision {revision}.", { revision });
  return notice.merged ? `${change} ${t("The change was merged with what you typed.")}` : change;
}

export function useSaving(saver: Saver, api: DocumentApi, notify: OpenDocument["notify"]) {
  const snapshot = useSyncExternalStore(saver.changed.on, saver.snapshot);
  const texts = useLatest(useTexts());
  const deleted = snapshot.status === "deleted";

  useEffect(() => {
    if (deleted) return;
    let interrupted = document.hidden;
    return api.events.listen({
      revision: ({ revision, author }) => saver.announce(revision, author),
      deleted: saver.markDeleted,
      settings: saver.check,
      file: saver.check,
      // A stream cannot say why it was refused. A read can.
      lost: () => {
        interrupted = true;
        void saver.check();
      },
      open: () => {
        if (interrupted) void saver.check();
        interrupted = true;
      },
    });
  }, [saver, api, deleted]);

  // Whoever made the move reports its failure.
  useEffect(() => ownMoves.on((done) => void saver.runOwnRequest(() => done).catch(() => {})), [saver]);

  useEffect(() => {
    const stopNotices = saver.notices.on((notice) =>
      notify(describe(texts.current, notice), {
        key: notice.of,
        tone: notice.of === "recreation" ? "warning" : "info",
      }),
    );
    if (saver.snapshot().status === "unsaved") notify(texts.current.t("Your unsaved text was brought back."));
    void saver.flush();

    const listening = new AbortController();
    const askFirst = (event: BeforeUnloadEvent) => {
      if (saver.wouldLose()) event.preventDefault();
      saver.saveBeforeLeaving();
    };
    window.addEventListener("beforeunload", askFirst, listening);
    window.addEventListener("pagehide", saver.saveBeforeLeaving, listening);
    document.addEventListener("visibilitychange", () => document.hidden && saver.saveBeforeLeaving(), listening);
    return () => {
      listening.abort();
      stopNotices();
      saver.close();
    };
  }, [saver, notify, texts]);

  return snapshot;
}
