// The card of a comment that has no thread yet.
import { useEffect, useState } from "react";
import type { Editor } from "../../editor/api";
import { useOpenDocument } from "../../session/open";
import { useTexts } from "../../ui/texts";
import { CommentBox, Failure } from "./CommentBox";
import { useDiscussion, useDraft } from "./discussion";
import { NEW } from "./drafts";
import { newCommentRange } from "./marks";

interface NewCommentProps {
  editor: Editor;
  onStarted(thread: string): void;
  onClose(): void;
}

export function NewComment({ editor, onStarted, onClose }: NewCommentProps) {
  const { t } = useTexts();
  const { saved } = useOpenDocument();
  const { drafts, start } = useDiscussion();
  const { passage } = useDraft(drafts, NEW);
  const [gone, setGone] = useState(false);
  useEffect(() => setGone(passage !== undefined && !newCommentRange(editor)), [editor, passage, saved]);

  return (
    <div className="pd-thread pd-thread-new">
      <CommentBox
        draftKey={NEW}
        label={t("Comment")}
        placeholder={t("Comment, or ask with @agent")}
        sendLabel={t("Send")}
        disabledReason={
          gone ? t("Its words are no longer in the text. Select others and press Comment to move it.") : undefined
        }
        onSend={() => void start().then((thread) => thread && onStarted(thread.id))}
        onCancel={() => {
          drafts.drop(NEW);
          onClose();
        }}
      />
      <Failure draftKey={NEW} />
    </div>
  );
}
