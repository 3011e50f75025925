// The card of a comment that has no thread yet.
import { Button } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";
import { CommentBox, Failure } from "./CommentBox";
import { useDiscussion, useDraft } from "./discussion";
import { NEW } from "./drafts";
import type { CommentLayers } from "./layers";
import { mentionsAgent } from "./status";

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
  const { asks, text, busy } = useDraft(drafts, NEW);
  const readyAsks = [
    [t("Shorten"), t("Make this shorter, and keep what it says.")],
    [t("Make clearer"), t("Make this clearer.")],
    [t("Fix mistakes"), t("Fix the spelling and grammar here, and change nothing else.")],
    [t("Explain"), t("Explain this in a reply, and change nothing.")],
  ] as const;

  function send(words = drafts.words(NEW)) {
    if (asks) drafts.set(NEW, { text: mentionsAgent(words) ? words : `@agent ${words}` });
    void start(layers).then((thread) => thread && onStarted(thread.id));
  }

  function cancel() {
    drafts.drop(NEW);
    onClose();
  }

  return (
    <div className="pd-thread pd-thread-new">
      <CommentBox
        draftKey={NEW}
        label={asks ? t("Ask the agent") : t("Comment")}
        placeholder={asks ? t("What should the agent do with these words?") : t("Comment, or ask with @agent")}
        enterSends={asks}
        sendLabel={t("Send")}
        disabledReason={
          gone ? t("Its words are no longer in the text. Select others and press Comment to move it.") : undefined
        }
        onSend={() => send()}
        onCancel={asks && !text ? undefined : cancel}
      />
      {asks && !text && !gone && (
        <div className="pd-actions pd-ready-asks">
          {readyAsks.map(([name, words]) => (
            <Button key={name} title={words} disabled={busy} onClick={() => send(words)}>
              {name}
            </Button>
          ))}
        </div>
      )}
      <Failure draftKey={NEW} />
    </div>
  );
}
