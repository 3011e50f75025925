// The card of a comment that has no thread yet.
import { useTexts } from "../../ui/texts";
import { CommentBox, Failure } from "./CommentBox";
import { useDiscussion } from "./discussion";
import { NEW } from "./drafts";
import type { CommentLayers } from "./layers";

interface NewCommentProps {
  layers: CommentLayers;
  /** Its words are no longer in the text. */
  gone: boolean;
  onStarted(thread: string): void;
  onClose(): void;
}

export function NewComment({ layers, gone, onStarted, onClose }: NewCommentProps) {
  const { t } = useTexts();
  const { drafts, start } = useDiscussion();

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
        onSend={() => void start(layers).then((thread) => thread && onStarted(thread.id))}
        onCancel={() => {
          drafts.drop(NEW);
          onClose();
        }}
      />
      <Failure draftKey={NEW} />
    </div>
  );
}
