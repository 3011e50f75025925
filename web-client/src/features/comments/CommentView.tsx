// One comment of a thread: who wrote it and when, its words, and for the person's own Edit and Delete.
import { Pencil, Trash2 } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import type { Comment, Thread } from "../../api/wire";
import { IconButton } from "../../ui/buttons";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { Writer } from "../../ui/Writer";
import { CommentBox, Failure } from "./CommentBox";
import { CommentText } from "./CommentText";
import { useDiscussion, useDraft } from "./discussion";

/** The time of day for today, else the day. The tooltip has both. */
function briefly(moment: string, language: string): string {
  const then = new Date(moment);
  const now = new Date();
  if (then.toDateString() === now.toDateString()) return then.toLocaleTimeString(language, { timeStyle: "short" });
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return then.toLocaleDateString(language, { day: "numeric", month: "short", year });
}

interface CommentViewProps {
  thread: Thread;
  comment: Comment;
  /** Takes the focus when this comment goes. */
  onRemoved(): void;
}

export function CommentView({ thread, comment, onRemoved }: CommentViewProps) {
  const { t, when, language } = useTexts();
  const { confirm } = usePortal().ui;
  const { drafts, editComment, removeComment } = useDiscussion();
  const editing = useDraft(drafts, comment.id).text !== undefined;
  const item = useRef<HTMLLIElement>(null);
  const deletable = comment.author === "user";
  const focus = (selector: string) =>
    item.current?.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });

  function edit() {
    flushSync(() => drafts.set(comment.id, { text: comment.body }));
    focus("textarea");
  }

  function stopEditing() {
    flushSync(() => drafts.drop(comment.id));
    focus("button");
  }

  async function remove() {
    const question = { title: t("Delete this comment?"), confirmLabel: t("Delete"), danger: true, deletes: true };
    if ((await confirm(question)) && (await removeComment(thread, comment.id))) onRemoved();
  }

  return (
    <li ref={item} className="pd-comment">
      <div className="pd-comment-head">
        <Writer of={comment} />
        <time dateTime={comment.at} title={when(comment.at)}>
          {briefly(comment.at, language)}
        </time>
        {comment.edited && (
          <time dateTime={comment.edited} title={when(comment.edited)}>
            {t("edited")}
          </time>
        )}
        {deletable && !editing && (
          <span className="pd-comment-tools">
            {!comment.name && <IconButton icon={Pencil} label={t("Edit")} onClick={edit} />}
            {thread.comments.length > 1 && <IconButton icon={Trash2} label={t("Delete")} onClick={remove} />}
          </span>
        )}
      </div>
      {editing ? (
        <CommentBox
          draftKey={comment.id}
          label={t("Edit comment")}
          sendLabel={t("Save")}
          unchanged={comment.body}
          onSend={() => void editComment(thread, comment.id).then((saved) => saved && stopEditing())}
          onCancel={stopEditing}
        />
      ) : (
        <CommentText body={comment.body} />
      )}
      <Failure draftKey={comment.id} />
    </li>
  );
}
