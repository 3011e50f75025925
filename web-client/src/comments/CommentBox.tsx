// The box in which a comment is written, answered or changed. Nothing leaves it until it is sent.
import { useLayoutEffect, useRef, type KeyboardEvent } from "react";
import { useTexts } from "../texts";
import { Button } from "../ui/buttons";
import { useDiscussion, useDraft } from "./discussion";
import { isTooLong } from "./standing";

interface CommentBoxProps {
  draftKey: string;
  label: string;
  placeholder?: string;
  sendLabel: string;
  /** Words that there is no point in sending. */
  unchanged?: string;
  /** Why nothing can be sent now. */
  hindrance?: string;
  onSend(): void;
  /** With it the buttons are always shown. Without it the box is one line until something is typed. */
  onCancel?(): void;
}

export function CommentBox(props: CommentBoxProps) {
  const { draftKey, label, placeholder, sendLabel, unchanged, onSend, onCancel } = props;
  const { t } = useTexts();
  const { drafts } = useDiscussion();
  const { text = "", busy } = useDraft(drafts, draftKey);
  const box = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, []);

  const words = text.trim();
  const hindrance = props.hindrance ?? (isTooLong(text) ? t("This is too long for one comment (4096 bytes).") : "");
  const ready = words !== "" && words !== unchanged && !hindrance && !busy;

  function send() {
    // The button is about to be disabled, which would drop the focus.
    box.current?.focus({ preventScroll: true });
    onSend();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    const sending = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (sending && ready) send();
    else if (unchanged !== undefined && (event.key === "Escape" || (sending && words === unchanged))) onCancel?.();
    else if (!sending) return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div className="pd-comment-box" onKeyDown={onKeyDown}>
      {/* The wrapper draws the same text unseen, and so gives the box its height. */}
      <div className="pd-comment-field" data-text={text}>
        <textarea
          ref={box}
          className="pd-input"
          rows={1}
          dir="auto"
          aria-label={label}
          placeholder={placeholder}
          value={text}
          readOnly={busy}
          onChange={(event) => drafts.set(draftKey, { text: event.target.value })}
        />
      </div>
      {hindrance && (
        <p className="pd-thread-warning" role="status">
          {hindrance}
        </p>
      )}
      {(onCancel || text) && (
        <div className="pd-actions">
          {onCancel && (
            <Button look="quiet" disabled={busy} onClick={onCancel}>
              {t("Cancel")}
            </Button>
          )}
          <Button look="primary" disabled={!ready} onClick={send}>
            {sendLabel}
          </Button>
        </div>
      )}
    </div>
  );
}

/** Why the last request of a box failed. */
export function Failure({ draftKey }: { draftKey: string }) {
  const { explain } = useTexts();
  const { failure } = useDraft(useDiscussion().drafts, draftKey);
  return failure === undefined ? null : (
    <p className="pd-thread-failure" role="alert">
      {explain(failure)}
    </p>
  );
}
