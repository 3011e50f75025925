// A thread with its comments, its box and its buttons: in the card on the page, and in the list.
import { Check, RotateCcw, TextSelect, Trash2, X } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import type { Thread } from "../../api/wire";
import { Button, IconButton } from "../../ui/buttons";
import { excerpt } from "../../ui/plain";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { AskState } from "./AskState";
import { Failure } from "./CommentBox";
import { CommentView } from "./CommentView";
import { useDiscussion, useDraft } from "./discussion";
import { ReplyBox } from "./ReplyBox";
import {
  hasOpenSuggestion,
  hasUserComment,
  isAcceptable,
  isDeletable,
  isLost,
  isOpen,
  mentionsAgent,
  visibleComments,
} from "./status";
import { Suggested, suggestionTitle } from "./Suggested";

/** A thread with more comments shows its first and its last until the rest are asked for. */
const SHOWN_WHOLE = 4;

interface ThreadViewProps {
  thread: Thread;
  /** Why the passage is not marked in the text. */
  remark?: string;
  /** Shows the passage, where the text can. */
  onShow?(): void;
  /** The person resolved, decided or deleted the thread. */
  onDone(): void;
  /** Called instead of `onDone` when the thread was closed with a comment for the agent: it has to stay in view. */
  onStay?(): void;
  /** Starts to put it on other words. */
  onMove?(): void;
}

export function ThreadView({ thread, remark, onShow, onDone, onStay, onMove }: ThreadViewProps) {
  const { t, tp } = useTexts();
  const { confirm } = usePortal().ui;
  const discussion = useDiscussion();
  const { drafts } = discussion;
  const { busy } = useDraft(drafts, thread.id);
  const root = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const { suggestion } = thread;
  const outdated = hasOpenSuggestion(thread) && !isAcceptable(thread);
  const warning = outdated && !thread.orphaned ? t("These words have changed since the suggestion was made.") : remark;
  const comments = visibleComments(thread);

  // Fixed when the thread mounts, so that nothing the person is reading folds away when an answer comes.
  const [folded, setFolded] = useState(() => {
    const middle = comments.length > SHOWN_WHOLE ? comments.slice(1, -1) : [];
    return new Set(middle.map(({ id }) => id).filter((id) => drafts.get(id).text === undefined));
  });
  const hidden = comments.filter(({ id }, index) => index > 0 && folded.has(id));

  const newest = comments.at(-1)?.id;
  useLayoutEffect(() => {
    // To its start, so that a long answer is read from there.
    const last = list.current?.querySelector<HTMLElement>(".pd-comment:last-child");
    if (last?.previousElementSibling) list.current?.scrollTo({ top: last.offsetTop });
  }, [newest]);

  /** For a button that is about to go: the focus stays in the thread. */
  const holdFocus = () => root.current?.focus({ preventScroll: true });

  async function finish(request: () => Promise<boolean>, done: boolean) {
    holdFocus();
    if ((await request()) && done) onDone();
  }

  /** For Resolve, Accept and Reject, which first send what is in the box. */
  async function close(request: () => Promise<boolean>) {
    const asks = mentionsAgent(drafts.words(thread.id));
    holdFocus();
    if (await request()) (asks ? onStay : onDone)?.();
  }

  async function remove() {
    const question = { title: t("Delete this thread?"), message: t("Its comments are deleted with it.") };
    const sure = await confirm({ ...question, confirmLabel: t("Delete"), danger: true, deletes: true });
    if (sure) await finish(() => discussion.remove(thread), true);
  }

  const quote = excerpt(thread.quote, 200);
  const view = (comment: Thread["comments"][number]) => (
    <CommentView key={comment.id} thread={thread} comment={comment} onRemoved={holdFocus} />
  );

  return (
    <div ref={root} className="pd-thread" tabIndex={-1}>
      <div className="pd-thread-head">
        {suggestion ? (
          <span className="pd-thread-kind">{suggestionTitle(t, suggestion)}</span>
        ) : onShow ? (
          <button type="button" className="pd-thread-quote" title={t("Show in the text")} onClick={onShow}>
            {quote}
          </button>
        ) : (
          <span className="pd-thread-quote">{quote}</span>
        )}
        {!isOpen(thread) && <span className="pd-thread-outcome">{outcomeOf(thread, t)}</span>}
        {isDeletable(thread) && (
          <IconButton icon={Trash2} label={t("Delete thread")} disabled={busy} onClick={remove} />
        )}
        {isOpen(thread) && !hasOpenSuggestion(thread) && (
          <IconButton
            icon={Check}
            label={t("Resolve")}
            disabled={busy}
            onClick={() => close(() => discussion.resolve(thread))}
          />
        )}
        {!isOpen(thread) && (
          <IconButton
            icon={RotateCcw}
            label={t("Reopen")}
            disabled={busy}
            onClick={() => finish(() => discussion.reopen(thread), false)}
          />
        )}
      </div>
      {thread.original !== undefined && !suggestion && (
        <p className="pd-thread-original" title={excerpt(thread.original, 1000)}>
          {t("Written on “{words}”", { words: excerpt(thread.original, 200) })}
        </p>
      )}
      {warning && <p className="pd-thread-warning">{warning}</p>}
      {onMove && isLost(thread) && (
        <Button icon={TextSelect} className="pd-thread-move" onClick={onMove}>
          {t("Put on other words")}
        </Button>
      )}
      {/* It may scroll, and then the keyboard must be able to reach it. */}
      <div ref={list} className="pd-thread-comments" tabIndex={!hasUserComment(thread) ? 0 : undefined}>
        {suggestion && <Suggested suggestion={suggestion} />}
        <ol>
          {comments.slice(0, 1).map(view)}
          {hidden.length > 0 && (
            <li className="pd-thread-more">
              <Button
                variant="quiet"
                onClick={() => {
                  holdFocus();
                  setFolded(new Set());
                }}
              >
                {tp(hidden.length, "Show {n} reply", "Show {n} replies")}
              </Button>
            </li>
          )}
          {comments
            .slice(1)
            .filter((comment) => !hidden.includes(comment))
            .map(view)}
        </ol>
      </div>
      {hasOpenSuggestion(thread) && (
        <div className="pd-actions pd-thread-verdict">
          {!outdated && (
            <Button
              variant="primary"
              icon={Check}
              disabled={busy}
              onClick={() => close(() => discussion.decide(thread, "accept"))}
            >
              {t("Accept")}
            </Button>
          )}
          <Button icon={X} disabled={busy} onClick={() => close(() => discussion.decide(thread, "reject"))}>
            {t("Reject")}
          </Button>
        </div>
      )}
      <AskState
        thread={thread}
        busy={busy}
        onAskAgain={() => finish(() => discussion.askAgain(thread), false)}
        onAcknowledge={() => finish(() => discussion.acknowledge(thread), !isOpen(thread) && !drafts.hasDraft(thread))}
      />
      <ReplyBox thread={thread} />
      <Failure draftKey={thread.id} />
    </div>
  );
}

function outcomeOf({ suggestion }: Thread, t: (text: string) => string): string {
  if (suggestion?.state === "accepted") return t("Accepted");
  return suggestion?.state === "rejected" ? t("Rejected") : t("Resolved");
}
