// The card of a comment that has no thread yet.
import { useEffect, useState } from "react";
import { useOpenDocument } from "../document/open";
import type { Editor } from "../editor/api";
import { useTexts } from "../texts";
import { CommentBox, Failure } from "./CommentBox";
import { useDiscussion, useDraft } from "./discussion";
import { NEW } from "./drafts";
import { beginning } from "./marks";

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
  useEffect(() => setGone(passage !== undefined && !beginning(editor)), [editor, passage, saved]);

  return (
    <div className="pd-thread pd-thread-new">
      <CommentBox
        draftKey={NEW}
        label={t("Comment")}
        placeholder={t("Comment, or ask with @agent")}
        sendLabel={t("Send")}
        hindrance={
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
