// A document that the agent is writing, until it is made.
import { ArrowLeft } from "lucide-react";
import { useEffect, useState } from "react";
import type { DocumentAddress } from "../../api/address";
import { ReadOnlyText } from "../../session/ReadOnlyText";
import { IconButton } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { isInProgress, useCall } from "./calls";
import { draftDocument } from "./draft";
import { detailsOf, reasonOf } from "./outcome";
import { useAutoScroll } from "./useAutoScroll";

interface NewDraftProps {
  chat: string;
  callId: string;
  onMade(address: DocumentAddress): void;
  onBack(): void;
}

export function NewDraft({ chat, callId, onMade, onBack }: NewDraftProps) {
  const { t } = useTexts();
  const api = useApi();
  const { progress, input, call } = useCall(chat, callId);
  const markdown = draftDocument(input);
  const title = (typeof input.title === "string" && input.title.trim()) || t("New document");

  const { folder: madeIn, id: made } = detailsOf(call) ?? {};
  useEffect(() => void (madeIn && made && onMade({ folder: madeIn, id: made })), [made, madeIn, onMade]);

  // Only pictures need the folder, so the draft is drawn without it.
  const [folder, setFolder] = useState("");
  useEffect(() => {
    api.chatDocuments(chat).then(
      (listed) => setFolder(listed.folder.id),
      () => {},
    );
  }, [api, chat]);

  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const following = useAutoScroll(scroller);
  useEffect(() => {
    if (!scroller?.firstElementChild) return;
    const growth = new ResizeObserver(() => following.current && scroller.scrollTo({ top: scroller.scrollHeight }));
    growth.observe(scroller.firstElementChild);
    return () => growth.disconnect();
  }, [following, scroller]);

  return (
    <div className="pd-root pd-document pd-new-draft">
      <div className="pd-bar">
        <IconButton icon={ArrowLeft} label={t("All documents")} onClick={onBack} />
        <span className="pd-new-draft-title">{title}</span>
        {isInProgress(progress) && (
          <span className="pd-writing" role="status">
            {t("The agent is writing…")}
          </span>
        )}
      </div>
      {progress === "error" && (
        <Note tone="error">
          {t("The agent could not make this document.")} <span className="pd-muted">{reasonOf(call)}</span>
        </Note>
      )}
      {progress === "stopped" && <Note tone="warning">{t("The agent stopped before it made this document.")}</Note>}
      <div ref={setScroller} className="pd-new-draft-scroller" role="group" aria-label={title} tabIndex={0}>
        <div className="pd-column">
          {markdown && <ReadOnlyText folder={folder} markdown={markdown} label={t("The agent’s draft")} />}
        </div>
      </div>
    </div>
  );
}
