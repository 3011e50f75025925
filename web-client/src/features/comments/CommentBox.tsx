// The box in which a comment is written, answered or changed. Nothing leaves it until it is sent.
import { useLayoutEffect, useRef, type KeyboardEvent, type ReactNode } from "react";
import { COMMENT_BYTES } from "../../api/limits";
import { Button } from "../../ui/buttons";
import { isComposing } from "../../ui/keys";
import { useTexts } from "../../ui/texts";
import { useDiscussion, useDraft } from "./discussion";

const BOX_CHARACTERS = 4000;

const isTooLong = (words: string) => new TextEncoder().encode(words).length > COMMENT_BYTES;

interface CommentBoxProps {
  draftKey: string;
  label: string;
  placeholder?: string;
  sendLabel: string;
  /** Words that there is no point in sending. */
  unchanged?: string;
  /** Why nothing can be sent now. */
  disabledReason?: string;
  /** Enter sends, and Shift+Enter starts a line. */
  enterSends?: boolean;
  onSend(): void;
  /** With it the buttons are always shown. Without it the box is one line until something is typed. */
  onCancel?(): void;
  /** Drawn before the buttons. */
  children?: ReactNode;
}

export function CommentBox(props: CommentBoxProps) {
  const { draftKey, label, placeholder, sendLabel, unchanged, onSend, onCancel, children } = props;
  const { t } = useTexts();
  const { drafts } = useDiscussion();
  const { text = "", busy } = useDraft(drafts, draftKey);
  const box = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, []);

  const words = text.trim();
  const disabledReason =
    props.disabledReason ?? (isTooLong(words) ? t("This is too long for one comment (4096 bytes).") : "");
  // The browser truncates a paste silently.
  const warning = disabledReason || (text.length >= BOX_CHARACTERS && t("The box is full: it takes 4000 characters."));
  const ready = words !== "" && words !== unchanged && !disabledReason && !busy;

  function send() {
    // The button is about to be disabled, which would drop the focus.
    box.current?.focus({ preventScroll: true });
    onSend();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    const sending = event.key === "Enter" && (event.ctrlKey || event.metaKey || (props.enterSends && !event.shiftKey));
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
          maxLength={BOX_CHARACTERS}
          value={text}
          readOnly={busy}
          onChange={(event) => drafts.set(draftKey, { text: event.target.value })}
        />
      </div>
      {warning && (
        <p className="pd-thread-warning" role="status">
          {warning}
        </p>
      )}
      {(onCancel || text) && (
        <div className="pd-actions">
          {children}
          {onCancel && (
            <Button variant="quiet" disabled={busy} onClick={onCancel}>
              {t("Cancel")}
            </Button>
          )}
          <Button variant="primary" disabled={!ready} onClick={send}>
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
